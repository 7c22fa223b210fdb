package frond.routing.scheme.tree;

import frond.routing.plan.Costs;
import frond.routing.plan.Routes;
import frond.topologies.model.Topology;
import java.util.stream.IntStream;

/** The schemes {@code tree} and {@code ils}. */
public final class TreeSchemes {
  private final Costs costs;
  private final Topology topology;

  public TreeSchemes(Costs costs) {
    this.costs = costs;
    topology = costs.topology();
  }

  /** Along the tree of a depth-first search from the root, with neighbours in file order. */
  public Routes tree(int root) {
    return ChannelLabelling.ofTree(costs, inFileOrder(root));
  }

  /** The same tree, with its fronds. */
  public Routes ils(int root) {
    return ChannelLabelling.withFronds(costs, inFileOrder(root));
  }

  private Forest inFileOrder(int root) {
    int nodes = topology.nodeCount();
    IntStream switches = IntStream.range(0, nodes).filter(node -> !topology.isHost(node));
    IntStream others = IntStream.concat(switches, IntStream.range(0, nodes));
    int[] starts = IntStream.concat(IntStream.of(root).limit(nodes), others).toArray();
    int[] channels = IntStream.range(0, topology.channelCount()).toArray();
    Forest forest = new Forest(topology, starts, channels, link -> true);
    Spanning.require(topology, forest);
    return forest;
  }
}
