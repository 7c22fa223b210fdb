package frond.routing.distributed;

import frond.plan.ChannelRule;
import frond.plan.IntervalTable;
import frond.protocols.wave.DepthFirstSearch;
import frond.protocols.wave.TreeNode;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** One node's channel labels, from nothing but what the depth-first token told it. */
final class TreeTable {
  private final SortedMap<Integer, Integer> portByChannelLabel = new TreeMap<>();
  private final Map<Integer, ChannelRule> ruleByPort = new TreeMap<>();

  /**
   * Applies the rules.
   *
   * @param labels how many the component has
   * @param weights by port; of parallel links the lightest takes the label
   * @param mayBeFrond accepts the ports that get a label even outside the tree
   */
  TreeTable(DepthFirstSearch place, int labels, long[] weights, IntPredicate mayBeFrond) {
    boolean isRoot = place.parentPort() == TreeNode.NO_PARENT;
    int parent = isRoot ? DepthFirstSearch.NO_LABEL : place.neighbourLabel(place.parentPort());
    Set<Integer> children = new HashSet<>();
    for (int port = 0; port < weights.length; port++) {
      if (place.leadsToChild(port)) {
        children.add(place.neighbourLabel(port));
      }
    }
    Map<Integer, Integer> portByNeighbour = new TreeMap<>();
    for (int port = 0; port < weights.length; port++) {
      int neighbour = place.neighbourLabel(port);
      if (neighbour != DepthFirstSearch.NO_LABEL
          && (neighbour == parent || children.contains(neighbour) || mayBeFrond.test(port))) {
        portByNeighbour.merge(neighbour, port, (a, b) -> weights[b] < weights[a] ? b : a);
      }
    }
    boolean clashes = place.subtreeEnd() == labels && parent != 0 && portByNeighbour.containsKey(0);
    portByNeighbour.forEach(
        (neighbour, port) -> {
          ChannelRule rule = children.contains(neighbour) ? ChannelRule.CHILD : ChannelRule.FROND;
          if (neighbour == parent) {
            rule = clashes ? ChannelRule.PARENT_OWN_LABEL : ChannelRule.PARENT;
          }
          ruleByPort.put(port, rule);
          portByChannelLabel.put(
              rule == ChannelRule.PARENT ? place.subtreeEnd() % labels : neighbour, port);
        });
  }

  /** The table, with all labels shifted by {@code offset}. */
  IntervalTable table(int offset) {
    return IntervalTable.cutAt(
        portByChannelLabel.keySet().stream().mapToInt(label -> offset + label).toArray(),
        portByChannelLabel.values().stream().mapToInt(Integer::intValue).toArray());
  }

  Map<Integer, ChannelRule> ruleByPort() {
    return ruleByPort;
  }
}
