package frond.routing.scheme.tree;

import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Spanning trees, one for each component, numbered in preorder by a depth-first search that keeps
 * its own stack. Hosts are leaves, and links that go one way are left out.
 */
final class Forest {
  static final int NONE = -1;

  private final Topology topology;
  private final int[] labels;
  private final int[] ends; // the first label past each node's subtree
  private final int[] parents;
  private final int[] roots;
  private int nextLabel;

  /**
   * Searches from each of {@code starts} that no earlier search has reached.
   *
   * @param starts every node at least once
   * @param channelOrder the channels, each node's own being in the order in which it tries them
   * @param usableLink which links the trees may take
   */
  Forest(Topology topology, int[] starts, int[] channelOrder, IntPredicate usableLink) {
    this.topology = topology;
    labels = new int[topology.nodeCount()];
    ends = new int[labels.length];
    parents = new int[labels.length];
    roots = new int[labels.length];
    Arrays.fill(labels, NONE);
    int[] tried = new int[labels.length];
    for (int start : starts) {
      if (labels[start] == NONE) {
        search(start, channelOrder, usableLink, tried);
      }
    }
  }

  private void search(int root, int[] channelOrder, IntPredicate usableLink, int[] tried) {
    visit(root, NONE, root);
    int node = root;
    while (node != NONE) {
      boolean mayBranch = !topology.isHost(node) || (node == root && nextLabel == labels[root] + 1);
      if (!mayBranch || tried[node] == topology.degree(node)) {
        ends[node] = nextLabel;
        node = parents[node];
        continue;
      }
      int channel = channelOrder[topology.channel(node, tried[node]++)];
      int next = topology.head(channel);
      if (labels[next] == NONE
          && isTwoWay(topology, channel)
          && usableLink.test(topology.linkOf(channel))) {
        visit(next, node, root);
        node = next;
      }
    }
  }

  private void visit(int node, int parent, int root) {
    labels[node] = nextLabel++;
    parents[node] = parent;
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
    return parents[node];
  }

  int root(int node) {
    return roots[node];
  }
}
