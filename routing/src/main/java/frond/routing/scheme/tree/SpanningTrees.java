package frond.routing.scheme.tree;

import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A forest that can be changed link by link, and always spans the same parts. */
final class SpanningTrees {
  private final Topology topology;
  private final Forest original;
  private final int[] up; // by node: the channel to its parent, or NONE
  private final int[] seenAt;
  private int searches;

  /** The trees of a forest whose roots are switches wherever they have any. */
  SpanningTrees(Topology topology, Forest forest) {
    this.topology = topology;
    original = forest;
    up = new int[topology.nodeCount()];
    Arrays.setAll(up, forest::channelUp);
    seenAt = new int[up.length];
  }

  SpanningTrees copy() {
    SpanningTrees copy = new SpanningTrees(topology, original);
    System.arraycopy(up, 0, copy.up, 0, up.length);
    return copy;
  }

  Forest numbered() {
    BitSet links = new BitSet();
    Arrays.stream(up).filter(c -> c != Forest.NONE).forEach(c -> links.set(topology.linkOf(c)));
    int[] roots = IntStream.range(0, up.length).filter(node -> up[node] == Forest.NONE).toArray();
    return new Forest(topology, roots, channel -> channel, links::get);
  }

  /** Each node's number of links in the trees. */
  int[] degrees() {
    int[] degrees = new int[up.length];
    for (int node = 0; node < up.length; node++) {
      if (up[node] != Forest.NONE) {
        degrees[node]++;
        degrees[topology.head(up[node])]++;
      }
    }
    return degrees;
  }

  /**
   * Makes the tree that holds a switch one of shortest paths to it, unless those need one-way
   * links. Of equal parents the best connected wins, which keeps more routes off the root.
   */
  void pointAt(int root, LengthGraph graph) {
    long[] lengths = new LeastLengths(graph).towards(root);
    int[] chosen = up.clone();
    for (int node = 0; node < up.length; node++) {
      if (original.root(node) == original.root(root)) {
        chosen[node] = bestParent(node, root, graph, lengths);
        if (chosen[node] == Forest.NONE && node != root) {
          return;
        }
      }
    }
    System.arraycopy(chosen, 0, up, 0, up.length);
  }

  private int bestParent(int node, int root, LengthGraph graph, long[] lengths) {
    int best = Forest.NONE;
    for (int channel = graph.firstChannel(node);
        channel < graph.firstChannel(node + 1);
        channel++) {
      if (graph.startsShortestRoute(node, channel, root, lengths)
          && canJoin(channel)
          && (best == Forest.NONE
              || topology.workingDegree(graph.head(channel))
                  > topology.workingDegree(graph.head(best)))) {
        best = channel;
      }
    }
    return best;
  }

  private boolean canJoin(int channel) {
    return Forest.isTwoWay(topology, channel)
        && !topology.isHost(topology.head(channel))
        && original.root(topology.tail(channel)) == original.root(topology.head(channel));
  }

  /**
   * The channels that can leave if this one becomes its tail's way up: those from its tail to the
   * top of the cycle that it closes. None if it cannot join.
   */
  IntArrayList replaceableBy(int channel) {
    IntArrayList channels = new IntArrayList();
    int tail = topology.tail(channel);
    if (!canJoin(channel) || up[tail] == channel) {
      return channels;
    }
    searches++;
    int above = topology.head(channel);
    seenAt[above] = searches;
    while (up[above] != Forest.NONE) {
      above = topology.head(up[above]);
      seenAt[above] = searches;
    }
    for (int node = tail; seenAt[node] != searches; node = topology.head(up[node])) {
      channels.add(up[node]);
      if (topology.isHost(node)) {
        break;
      }
    }
    return channels;
  }

  /** Takes in a channel, and drops one of those that it can replace. */
  void swap(int joining, int leaving) {
    int channel = joining;
    while (true) {
      int old = up[topology.tail(channel)];
      up[topology.tail(channel)] = channel;
      if (old == leaving) {
        return;
      }
      channel = topology.reverse(old);
    }
  }
}
