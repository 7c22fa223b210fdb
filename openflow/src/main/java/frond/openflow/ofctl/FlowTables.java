package frond.openflow.ofctl;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One switch's rules. A look-up costs one probe for each different mask, however many rules. */
final class FlowTables {
  private final Map<Integer, Map<Destination, Map<Destination, List<FlowRule>>>>
      byTableMaskAndValue = new HashMap<>();

  void add(FlowRule rule) {
    byTableMaskAndValue
        .computeIfAbsent(rule.table(), table -> new LinkedHashMap<>())
        .computeIfAbsent(rule.mask(), mask -> new HashMap<>())
        .computeIfAbsent(rule.value(), value -> new ArrayList<>(1))
        .add(rule);
  }

  /** The rules that a packet meets, table by table. The last decides, unless it leads to a miss. */
  List<FlowRule> walk(Destination packet) {
    List<FlowRule> met = new ArrayList<>();
    Optional<FlowRule> rule = best(0, packet);
    while (rule.isPresent()) {
      met.add(rule.get());
      rule =
          rule.get().action() instanceof FlowRule.GoTo next
              ? best(next.table(), packet)
              : Optional.empty();
    }
    return met;
  }

  private Optional<FlowRule> best(int table, Destination packet) {
    List<FlowRule> matching = new ArrayList<>();
    byTableMaskAndValue
        .getOrDefault(table, Map.of())
        .forEach((mask, rules) -> matching.addAll(rules.getOrDefault(packet.and(mask), List.of())));
    Optional<FlowRule> best = matching.stream().max(Comparator.comparingInt(FlowRule::priority));
    best.ifPresent(rule -> requireNoRival(rule, matching));
    return best;
  }

  /** OpenFlow leaves open which of two matching rules of one priority applies. */
  private static void requireNoRival(FlowRule best, List<FlowRule> matching) {
    for (FlowRule rival : matching) {
      if (rival.priority() == best.priority() && !rival.action().equals(best.action())) {
        throw rival.refusal(
            "it overlaps the rule on line " + best.place().line() + " at the same priority");
      }
    }
  }
}
