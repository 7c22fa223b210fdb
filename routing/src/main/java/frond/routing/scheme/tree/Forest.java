package frond.routing.scheme.tree;

import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Spanning trees, one for each component, numbered in preorder by a depth-first search that keeps
 * its own stack. Hosts are leaves, and links that go one way are left out.
 */
final class Forest {
  static final int NONE = -1;

  private final Topology topology;
  private final int[] labels;
  private final int[] ends; // the first label past each node's subtree
  private final int[] channelsUp;
  private final int[] roots;
  private int nextLabel;

  /**
   * Searches from each of {@code starts} that no earlier search has reached.
   *
   * @param starts nodes from which all others are reached
   * @param channelOrder permutes each node's channels into the order in which it tries them
   * @param usableLink which links the trees may take
   */
  Forest(Topology topology, int[] starts, IntUnaryOperator channelOrder, IntPredicate usableLink) {
    this.topology = topology;
    labels = new int[topology.nodeCount()];
    ends = new int[labels.length];
    channelsUp = new int[labels.length];
    roots = new int[labels.length];
    Arrays.fill(labels, NONE);
    int[] tried = new int[labels.length];
    for (int start : starts) {
      if (labels[start] == NONE) {
        search(start, channelOrder, usableLink, tried);
      }
    }
  }

  private void search(
      int root, IntUnaryOperator channelOrder, IntPredicate usableLink, int[] tried) {
    visit(root, NONE, root);
    int node = root;
    while (node != NONE) {
      boolean mayBranch = !topology.isHost(node) || (node == root && nextLabel == labels[root] + 1);
      if (!mayBranch || tried[node] == topology.degree(node)) {
        ends[node] = nextLabel;
        node = parent(node);
        continue;
      }
      int channel = channelOrder.applyAsInt(topology.channel(node, tried[node]++));
      int next = topology.head(channel);
      if (labels[next] == NONE
          && isTwoWay(topology, channel)
          && usableLink.test(topology.linkOf(channel))) {
        visit(next, topology.reverse(channel), root);
        node = next;
      }
    }
  }

  private void visit(int node, int channelUp, int root) {
    labels[node] = nextLabel++;
    channelsUp[node] = channelUp;
    roots[node] = root;
  }

  static boolean isTwoWay(Topology topology, int channel) {
    return topology.carries(channel) && topology.carries(topology.reverse(channel));
  }

  int[] labels() {
    return labels.clone();
  }

  int label(int node) {
    return labels[node];
  }

  /** The first label past the node's subtree. */
  int end(int node) {
    return ends[node];
  }

  /** The parent, or {@link #NONE} for a root. */
  int parent(int node) {
    return channelsUp[node] == NONE ? NONE : topology.head(channelsUp[node]);
  }

  /** The channel to the parent, or {@link #NONE} for a root. */
  int channelUp(int node) {
    return channelsUp[node];
  }

  /** Whether two depth-first searches of all links met the nodes in the same order. */
  boolean sameAs(Forest other) {
    return Arrays.equals(labels, other.labels);
  }

  int root(int node) {
    return roots[node];
  }
}
