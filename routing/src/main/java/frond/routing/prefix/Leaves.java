package frond.routing.prefix;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.topologies.model.Components;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The endpoints in the order of their labels, and what each node's table does with them. */
final class Leaves {
  private static final int AS_TABLE = Integer.MIN_VALUE;

  private final Routes routes;
  private final Topology topology;
  private final int[] nodes;
  private final int[] leavesBefore; // by label
  private final Reachability reachability;
  private final Components components;
  private final Runs[] dropsByComponent;

  Leaves(Routes routes) {
    this.routes = routes;
    topology = routes.topology();
    int labels = topology.nodeCount();
    nodes =
        IntStream.range(0, labels)
            .map(routes::nodeWithLabel)
            .filter(topology::isEndpoint)
            .toArray();
    leavesBefore = new int[labels + 1];
    for (int label = 0; label < labels; label++) {
      boolean isLeaf = topology.isEndpoint(routes.nodeWithLabel(label));
      leavesBefore[label + 1] = leavesBefore[label] + (isLeaf ? 1 : 0);
    }
    reachability = new Reachability(topology);
    components = new Components(topology);
    dropsByComponent = new Runs[components.count()];
    Arrays.setAll(dropsByComponent, component -> allDropped());
    for (int leaf = 0; leaf < nodes.length; leaf++) {
      Runs drops = dropsByComponent[components.of(nodes[leaf])];
      drops.add(leaf, AS_TABLE);
      drops.add(leaf + 1, PrefixRule.DROP);
    }
  }

  private static Runs allDropped() {
    Runs runs = new Runs();
    runs.add(0, PrefixRule.DROP);
    return runs;
  }

  int node(int leaf) {
    return nodes[leaf];
  }

  int count() {
    return nodes.length;
  }

  /** An endpoint's leaf. */
  int of(int node) {
    return leavesBefore[routes.label(node)];
  }

  /** A node's actions. An interval may span what the node cannot reach, which must be dropped. */
  Runs runs(int node) {
    Runs runs = tableRuns(routes.table(node)).overlaid(drops(node), AS_TABLE);
    if (!topology.isEndpoint(node)) {
      return runs;
    }
    Runs own = new Runs();
    own.add(0, AS_TABLE);
    own.add(of(node), PrefixRule.LOCAL);
    own.add(of(node) + 1, AS_TABLE);
    return runs.overlaid(own, AS_TABLE);
  }

  Runs tableRuns(IntervalTable table) {
    Runs runs = new Runs();
    runs.add(0, PrefixRule.actionFor(table.lookup(0)));
    List<IntervalTable.Entry> entries = table.entries();
    if (!entries.isEmpty()) {
      IntervalTable.Entry last = entries.get(entries.size() - 1);
      if (0 < last.to() && last.to() < last.from()) {
        runs.add(leavesBefore[last.to()], PrefixRule.DROP);
      }
    }
    for (IntervalTable.Entry entry : entries) {
      runs.add(leavesBefore[entry.from()], PrefixRule.actionFor(table.lookup(entry.from())));
      if (entry.from() < entry.to()) {
        runs.add(leavesBefore[entry.to()], PrefixRule.DROP);
      }
    }
    return runs;
  }

  private Runs drops(int node) {
    if (reachability.followsComponents()) {
      return dropsByComponent[components.of(node)];
    }
    IntPredicate reached = reachability.from(node);
    Runs drops = allDropped();
    for (int leaf = 0; leaf < nodes.length; leaf++) {
      drops.add(leaf, reached.test(nodes[leaf]) ? AS_TABLE : PrefixRule.DROP);
    }
    return drops;
  }
}
