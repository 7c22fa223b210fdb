package frond.cli.web.data;

import frond.cli.console.Text;
import frond.plan.Plan;
import frond.plan.verify.BackupVerdict;
import frond.plan.verify.Delivery;
import frond.plan.verify.Verification;
import frond.topologies.model.Components;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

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

  private static final int MOST_NAMES = 20;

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
    if (delivery.cutOff().disconnected() > 0) {
      warnings.add(apart(plan.topology()));
    }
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

  /** Names the endpoints outside the component that has most. */
  private static String apart(Topology topology) {
    Components components = new Components(topology);
    int[] sizes = new int[components.count()];
    Arrays.stream(topology.endpoints()).forEach(node -> sizes[components.of(node)]++);
    int largest = IntStream.range(0, sizes.length).reduce(0, (a, b) -> sizes[b] > sizes[a] ? b : a);
    List<String> names =
        Arrays.stream(topology.endpoints())
            .filter(node -> components.of(node) != largest)
            .mapToObj(node -> Text.printable(topology.nodeName(node)))
            .toList();
    return names.size() <= MOST_NAMES
        ? "Cut off from the largest part: " + String.join(", ", names) + "."
        : Text.count(names.size(), "endpoint") + " are cut off from the largest part.";
  }
}
