package frond.cli.web.data;

import frond.cli.console.Text;
import frond.plan.Plan;
import frond.plan.verify.BackupVerdict;
import frond.plan.verify.Delivery;
import frond.plan.verify.Verification;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.List;

/**
 * What the verifier says of one plan.
 *
 * @param pairs the ordered pairs of endpoints that the network connects
 * @param cutOffPairs the other ordered pairs
 */
public record VerdictData(
    long pairs,
    long undelivered,
    long cutOffPairs,
    boolean deadlockFree,
    int classes,
    String buffers) {

  public static VerdictData of(Plan plan, Verification verification) {
    Delivery delivery = verification.delivery();
    return new VerdictData(
        delivery.pairs(),
        delivery.undelivered(),
        delivery.cutOff().pairs(),
        verification.deadlockFree(),
        plan.laneCount(),
        Spelling.of(plan.buffers()));
  }

  /** All that a reader must know before trusting any figure of the plan. */
  public static List<String> warnings(Plan plan, Verification verification) {
    List<String> warnings = new ArrayList<>();
    Delivery delivery = verification.delivery();
    delivery.cutOff().statement().ifPresent(warnings::add);
    if (!delivery.complete()) {
      warnings.add(
          "The tables of %s lose the packets of %s; frond verify shows where."
              .formatted(plan.scheme(), Text.count(delivery.undelivered(), "pair")));
    }
    if (!verification.deadlockFree()) {
      warnings.add("The tables of %s can deadlock with these classes.".formatted(plan.scheme()));
    }
    BackupVerdict backups = verification.backups();
    if (!backups.unserved().isEmpty()) {
      warnings.add(
          "For %s, the backups lose packets."
              .formatted(Text.count(backups.unserved().size(), "link")));
    }
    if (!backups.cyclic().isEmpty()) {
      warnings.add(
          "For %s, the backups can deadlock."
              .formatted(Text.count(backups.cyclic().size(), "link")));
    }
    return warnings;
  }
}
