package frond.protocols.setup;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The order in which a depth-first search, trying ports in order, first meets the nodes. */
public final class Preorder {
  private Preorder() {}

  /** The nodes that a search from {@code root} reaches over the accepted channels. */
  public static List<Integer> from(int root, Topology topology, IntPredicate usable) {
    IntArrayList order = IntArrayList.of(root);
    IntArrayList path = IntArrayList.of(root);
    boolean[] met = new boolean[topology.nodeCount()];
    int[] tried = new int[met.length];
    met[root] = true;
    while (!path.isEmpty()) {
      int node = path.topInt();
      if (tried[node] == topology.degree(node)) {
        path.popInt();
        continue;
      }
      int channel = topology.channel(node, tried[node]++);
      int next = topology.head(channel);
      if (!met[next] && usable.test(channel)) {
        met[next] = true;
        order.add(next);
        path.add(next);
      }
    }
    return order;
  }

  /**
   * A virtual ring over a connected network. If the network is a ring, this is that ring, taken the
   * way its one-way links go or else the way of the first node's first link.
   */
  public static List<Integer> ring(Topology topology) {
    List<Integer> withTheLinks = from(0, topology, topology::carries);
    return withTheLinks.size() == topology.nodeCount()
        ? withTheLinks
        : from(0, topology, channel -> true);
  }

  public static List<String> ringOfNames(Topology topology) {
    return ring(topology).stream().map(topology::nodeName).toList();
  }
}
