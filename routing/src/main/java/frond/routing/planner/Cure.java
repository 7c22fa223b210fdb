package frond.routing.planner;

import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Protection;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.judge.Judge;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Buffers and classes with which a plan that can deadlock has passed the verifier.
 *
 * @param meanStretch of the cured plan's routes, which a limit on classes may have changed
 */
public record Cure(ClassRequest request, int classes, double meanStretch) {
  /** What is worth trying on a plan, from the least change to the most. */
  public static List<ClassRequest> candidates(Plan plan) {
    ClassRequest fewest = ClassRequest.DEFAULT.withBuffers(plan.buffers());
    List<ClassRequest> requests = new ArrayList<>(List.of(fewest));
    if (plan.buffers() == BufferModel.NODE) {
      requests.add(fewest.withMaxClasses(2));
    }
    requests.add(ClassRequest.DEFAULT.withMaxClasses(1));
    requests.add(fewest.withScheme(ClassScheme.STRUCTURED));
    Protection protection = plan.request().classes().protection();
    return requests.stream().map(request -> request.withProtection(protection)).toList();
  }

  /** Tries each of the {@link #candidates} that {@code replan} accepts, and keeps what works. */
  public static List<Cure> find(Plan plan, Function<ClassRequest, Plan> replan, Progress progress) {
    List<Cure> cures = new ArrayList<>();
    ClassRequest linkQueues =
        ClassRequest.DEFAULT
            .withScheme(ClassScheme.NONE)
            .withProtection(plan.request().classes().protection());
    if (plan.buffers() == BufferModel.NODE) {
      tried(linkQueues, replan, progress).ifPresent(cures::add);
    }
    for (ClassRequest request : candidates(plan)) {
      boolean keptAlready = cures.stream().anyMatch(cure -> cure.keepsTo(request));
      if (!keptAlready) {
        tried(request, replan, progress).ifPresent(cures::add);
      }
    }
    return cures;
  }

  private boolean keepsTo(ClassRequest other) {
    return other.maxClasses() != ClassRequest.NO_LIMIT
        && other.buffers() == request.buffers()
        && classes <= other.maxClasses();
  }

  private static Optional<Cure> tried(
      ClassRequest request, Function<ClassRequest, Plan> replan, Progress progress) {
    Plan cured;
    try {
      cured = replan.apply(request);
    } catch (BadInputException impossible) {
      return Optional.empty();
    }
    Verification verification = Verifier.verify(cured, progress);
    if (!verification.deadlockFree() || !verification.backups().cyclic().isEmpty()) {
      return Optional.empty();
    }
    double stretch = Judge.judge(cured, progress).stretch().mean();
    return Optional.of(new Cure(request, cured.laneCount(), stretch));
  }
}
