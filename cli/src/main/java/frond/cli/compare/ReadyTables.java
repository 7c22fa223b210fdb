package frond.cli.compare;

import frond.plan.Backups;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.compare.Comparison;
import frond.routing.planner.Planner;
import frond.topologies.model.Demands;
import frond.topologies.support.Progress;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a plan file or of another tool, which get a row beside the schemes.
 *
 * @param name the row's, which is no scheme's
 */
record ReadyTables(String name, Plan plan) {
  /** What the verifier says of the tables as they stand, with the classes that they came with. */
  record Standing(
      String scheme, String madeBy, boolean delivers, boolean deadlockFree, int classes) {}

  static ReadyTables stored(Plan plan) {
    return new ReadyTables("plan", plan);
  }

  Standing standing(Progress progress) {
    Verification verdict = Verifier.verify(plan, progress);
    return new Standing(
        name, plan.scheme(), verdict.delivers(), verdict.deadlockFree(), plan.laneCount());
  }

  /**
   * Adds the row. Its classes are, like the others', those that keep it from deadlocking: its own
   * if they do and no others are asked for. Its routes never change for them.
   */
  Comparison addTo(
      Comparison schemes,
      Standing standing,
      Optional<ClassRequest> asked,
      @Nullable Demands demands,
      Progress progress) {
    Plan measured = plan;
    boolean affordable = schemes.rows().stream().anyMatch(row -> row.classes().isPresent());
    OptionalInt classes = OptionalInt.empty();
    if (standing.deadlockFree() && asked.isEmpty()) {
      classes = OptionalInt.of(standing.classes());
    } else if (standing.delivers() && affordable) {
      ClassRequest request =
          asked.orElse(ClassRequest.DEFAULT).withMaxClasses(ClassRequest.NO_LIMIT);
      Plan reclassed = Planner.reclassed(plan, request, progress);
      measured = reclassed.isProtected() ? reclassed : plan.withBackups(Backups.NONE);
      classes = OptionalInt.of(reclassed.laneCount());
    }
    Plan named =
        new Plan(
            name, measured.request(), measured.routes(), measured.classes(), measured.backups());
    return schemes.with(named, classes, demands, progress);
  }
}
