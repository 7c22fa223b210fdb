package frond.routing.scheme.tree;

import frond.plan.ChannelRule;
import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives channels their labels: those of a tree by Santoro and Khatib's rules, and with fronds by
 * van Leeuwen and Tan's. Each component's labels form a circle of their own.
 *
 * <p>The subtree of node u holds the labels from l(u) up to k(u). The channel to a child w, or over
 * a frond to w, gets l(w). That to the parent gets k(u) modulo the number of nodes, or the parent's
 * own label if u's subtree ends the circle and u has a frond to the root. Of parallel links, the
 * cheapest takes the label.
 */
final class ChannelLabelling {
  private final Costs costs;
  private final Topology topology;
  private final Forest forest;
  private final boolean withFronds;
  private final @Nullable ChannelRule[] rules;
  private final int[] channelTo; // scratch, by neighbour: the best of a node's parallel channels

  private ChannelLabelling(Costs costs, Forest forest, boolean withFronds) {
    this.costs = costs;
    this.forest = forest;
    this.withFronds = withFronds;
    topology = costs.topology();
    rules = new ChannelRule[topology.channelCount()];
    channelTo = new int[topology.nodeCount()];
    Arrays.fill(channelTo, Forest.NONE);
  }

  static Routes ofTree(Costs costs, Forest forest) {
    return new ChannelLabelling(costs, forest, false).routes();
  }

  /** The forest must be a depth-first one, so that each frond joins a node and an ancestor. */
  static Routes withFronds(Costs costs, Forest forest) {
    return new ChannelLabelling(costs, forest, true).routes();
  }

  private Routes routes() {
    List<IntervalTable> tables = new ArrayList<>(topology.nodeCount());
    for (int node = 0; node < topology.nodeCount(); node++) {
      tables.add(table(node));
    }
    return new Routes(topology, forest.labels(), tables, rules);
  }

  private IntervalTable table(int node) {
    int count = chooseChannels(node);
    int root = forest.root(node);
    boolean frondToRoot = channelTo[root] != Forest.NONE && forest.parent(node) != root;
    long[] labelsAndPorts = new long[count];
    int filled = 0;
    for (int port = 0; port < topology.degree(node); port++) {
      int channel = topology.channel(node, port);
      int neighbour = topology.head(channel);
      if (channelTo[neighbour] == channel) {
        channelTo[neighbour] = Forest.NONE;
        ChannelRule rule = rule(node, neighbour, frondToRoot);
        rules[channel] = rule;
        int label = rule == ChannelRule.PARENT ? pastSubtree(node) : forest.label(neighbour);
        labelsAndPorts[filled++] = ((long) label << Integer.SIZE) | port;
      }
    }
    Arrays.sort(labelsAndPorts);
    int[] starts = new int[count];
    int[] ports = new int[count];
    for (int at = 0; at < count; at++) {
      starts[at] = (int) (labelsAndPorts[at] >> Integer.SIZE);
      ports[at] = (int) labelsAndPorts[at];
    }
    return IntervalTable.cutAt(starts, ports);
  }

  /** Notes the shortest channel to each neighbour that gets a label, and counts them. */
  private int chooseChannels(int node) {
    int count = 0;
    for (int port = 0; port < topology.degree(node); port++) {
      int channel = topology.channel(node, port);
      int neighbour = topology.head(channel);
      if (!getsLabel(node, neighbour, channel)) {
        continue;
      }
      int chosen = channelTo[neighbour];
      count += chosen == Forest.NONE ? 1 : 0;
      if (chosen == Forest.NONE || costs.length(channel) < costs.length(chosen)) {
        channelTo[neighbour] = channel;
      }
    }
    return count;
  }

  private boolean getsLabel(int node, int neighbour, int channel) {
    if (forest.parent(node) == neighbour || forest.parent(neighbour) == node) {
      return topology.carries(channel);
    }
    return withFronds
        && Forest.isTwoWay(topology, channel)
        && !topology.isHost(node)
        && !topology.isHost(neighbour);
  }

  private ChannelRule rule(int node, int neighbour, boolean frondToRoot) {
    if (forest.parent(node) != neighbour) {
      return forest.parent(neighbour) == node ? ChannelRule.CHILD : ChannelRule.FROND;
    }
    boolean clashes = frondToRoot && forest.end(node) == forest.end(forest.root(node));
    return clashes ? ChannelRule.PARENT_OWN_LABEL : ChannelRule.PARENT;
  }

  private int pastSubtree(int node) {
    int root = forest.root(node);
    return forest.end(node) == forest.end(root) ? forest.label(root) : forest.end(node);
  }
}
