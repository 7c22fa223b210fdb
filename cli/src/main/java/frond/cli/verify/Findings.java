package frond.cli.verify;

import frond.plan.Plan;
import frond.plan.verify.Verification;
import frond.routing.planner.Cure;
import frond.routing.planner.FailureCheck;
import java.util.List;
import java.util.Optional;

/**
 * All that one run of {@code frond verify} found.
 *
 * @param classesAdded whether the tables are imported, and the classes are not
 * @param subnet present for InfiniBand's tables
 * @param cures empty if none were tried
 * @param failures empty if no links were failed
 */
record Findings(
    Plan plan,
    Verification verification,
    boolean classesAdded,
    Optional<SubnetFindings> subnet,
    Optional<List<Cure>> cures,
    Optional<List<FailureCheck.Outcome>> failures) {
  boolean passed() {
    return verification.passed()
        && failures.orElse(List.of()).stream().allMatch(FailureCheck.Outcome::passed);
  }

  /** The pairs that the network no longer connects once a link has failed. */
  long newlyCutOff(FailureCheck.Repaired repaired) {
    return verification.delivery().pairs() - repaired.delivery().pairs();
  }
}
