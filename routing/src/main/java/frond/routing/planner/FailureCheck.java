package frond.routing.planner;

import frond.plan.Backups;
import frond.plan.Plan;
import frond.plan.verify.Changeover;
import frond.plan.verify.Delivery;
import frond.plan.verify.RepairProof;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.plan.verify.Wait;
import frond.topologies.model.CutOff;
import frond.topologies.model.Reachability;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Takes each case of {@link Failures}, and verifies the repair and the changeover to it from the
 * intact plan. A {@link RepairProof} settles most cases, and the whole verifier the rest, so every
 * finding is the verifier's. A repair's own backups are for a later failure, and are left out.
 *
 * <p>For a pair of failures in a protected plan, the changeover takes each lost link's backups as
 * if no other link were down. The backups of two links can close a cycle together, and such a pair
 * is a finding.
 */
public final class FailureCheck {
  /** What follows from one case. */
  public sealed interface Outcome {
    /** The case's number among the {@link Failures}. */
    int number();

    boolean passed();
  }

  /**
   * There is a new plan.
   *
   * @param delivery among the pairs that are still connected
   * @param cycle a shortest one of the new plan alone; empty if it has none
   * @param changeoverCycle the same while the old plan's packets drain
   */
  public record Repaired(
      int number,
      int classes,
      Delivery delivery,
      List<Wait> cycle,
      List<Changeover.Step> changeoverCycle)
      implements Outcome {
    @Override
    public boolean passed() {
      return delivery.complete() && cycle.isEmpty() && changeoverCycle.isEmpty();
    }
  }

  /** What was asked of the plan, such as a bound on entries, can no longer be kept. */
  public record Unplannable(int number, String cause) implements Outcome {
    @Override
    public boolean passed() {
      return false;
    }
  }

  private final Plan plan;
  private final Failures failures;
  private final Replanner replanner;
  private final Optional<RepairProof> proof;

  private FailureCheck(Plan plan, Failures failures, Progress progress) {
    this.plan = plan;
    this.failures = failures;
    replanner = new Replanner(plan);
    proof = replanner.usedMoves(progress).map(used -> new RepairProof(plan, used));
  }

  /** One outcome for each link that is up, in their order. */
  public static List<Outcome> ofEachLink(Plan plan, Progress progress) {
    return of(plan, new Failures(plan.topology(), Failures.Scope.EACH_LINK), any -> true, progress);
  }

  /** One outcome for each case whose number is accepted, in their order. It uses all cores. */
  public static List<Outcome> of(
      Plan plan, Failures failures, IntPredicate accepted, Progress progress) {
    int[] numbers = failures.numbers(accepted);
    FailureCheck check = new FailureCheck(plan, failures, progress);
    Outcome[] outcomes = new Outcome[numbers.length];
    AtomicInteger taken = new AtomicInteger();
    AtomicInteger done = new AtomicInteger();
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            thread -> {
              for (int at; (at = taken.getAndIncrement()) < numbers.length; ) {
                outcomes[at] = check.outcome(numbers[at]);
                progress.report("checking failures", done.incrementAndGet(), numbers.length);
              }
            });
    return Arrays.asList(outcomes);
  }

  private Outcome outcome(int number) {
    Replanner.Repair repair;
    try {
      repair = replanner.repair(failures.down(number)::get, Progress.NONE);
    } catch (BadInputException refusal) {
      return new Unplannable(number, String.valueOf(refusal.getMessage()));
    }
    Plan next = repair.plan();
    if (proof.filter(found -> found.holdsFor(next)).isPresent()) {
      CutOff cutOff = new Reachability(next.topology()).cutOff();
      long endpoints = next.topology().endpoints().length;
      return new Repaired(
          number,
          next.laneCount(),
          new Delivery(endpoints * (endpoints - 1) - cutOff.pairs(), cutOff, List.of()),
          List.of(),
          plan.isProtected() ? changeoverCycle(repair) : List.of());
    }
    Verification verification = Verifier.verify(next.withBackups(Backups.NONE), Progress.NONE);
    return new Repaired(
        number,
        next.laneCount(),
        verification.delivery(),
        verification.cycle(),
        changeoverCycle(repair));
  }

  private List<Changeover.Step> changeoverCycle(Replanner.Repair repair) {
    return repair.overlapIsSafe() || Changeover.isSafe(List.of(plan), repair.plan(), Progress.NONE)
        ? List.of()
        : Changeover.cycle(plan, repair.plan(), Progress.NONE);
  }
}
