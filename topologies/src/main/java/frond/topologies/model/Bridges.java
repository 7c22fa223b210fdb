package frond.topologies.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/** Finds the links that lie on no cycle of links that are up, by low points (Tarjan, 1974). */
public final class Bridges {
  private Bridges() {}

  /** Their indexes. Direction is ignored. */
  public static BitSet of(Topology topology) {
    int nodes = topology.nodeCount();
    int[] reached = new int[nodes]; // the order of the search, from 1
    int[] low = new int[nodes];
    int[] nextPort = new int[nodes];
    int[] linkIn = new int[nodes];
    int count = 0;
    BitSet bridges = new BitSet();
    IntArrayList path = new IntArrayList();
    for (int root = 0; root < nodes; root++) {
      if (reached[root] == 0) {
        reached[root] = ++count;
        low[root] = count;
        linkIn[root] = -1;
        path.push(root);
      }
      while (!path.isEmpty()) {
        int node = path.topInt();
        if (nextPort[node] < topology.degree(node)) {
          int channel = topology.channel(node, nextPort[node]++);
          int next = topology.head(channel);
          if (!topology.isWorking(channel) || topology.linkOf(channel) == linkIn[node]) {
            continue;
          }
          if (reached[next] == 0) {
            reached[next] = ++count;
            low[next] = count;
            linkIn[next] = topology.linkOf(channel);
            path.push(next);
          }
          low[node] = Math.min(low[node], reached[next]);
        } else if (path.popInt() != root) {
          low[path.topInt()] = Math.min(low[path.topInt()], low[node]);
          bridges.set(linkIn[node], low[node] == reached[node]);
        }
      }
    }
    return bridges;
  }
}
