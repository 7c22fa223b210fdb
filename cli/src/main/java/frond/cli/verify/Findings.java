package frond.cli.verify;

import frond.plan.Plan;
import frond.plan.verify.Verification;
import frond.routing.planner.Cure;
import java.util.List;
import java.util.Optional;

/**
 * All that one run of {@code frond verify} found.
 *
 * @param classesAdded whether the tables are imported, and the classes are not
 * @param subnet present for InfiniBand's tables
 * @param cures empty if none were tried
 * @param failures empty if nothing was failed
 */
record Findings(
    Plan plan,
    Verification verification,
    boolean classesAdded,
    Optional<SubnetFindings> subnet,
    Optional<List<Cure>> cures,
    Optional<CheckedFailures> failures) {
  boolean passed() {
    return verification.passed() && failures.map(CheckedFailures::passed).orElse(true);
  }
}
