package frond.routing.classes;

import frond.routing.plan.TableSweep;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import java.util.function.IntPredicate;

/** The nodes through which packets reach one destination. One instance serves many in turn. */
final class RouteTree {
  private final Topology topology;
  private final Reachability reachability;
  private final int[] endpoints;
  private final int[] nodes; // the destination first, and each node after its parent
  private final int[] parents;
  private final int[] seen; // the visit in which a node joined the tree, or ~ that if it did not
  private final int[] path;
  private int visit;
  private int size;

  RouteTree(Topology topology, Reachability reachability) {
    this.topology = topology;
    this.reachability = reachability;
    endpoints = topology.endpoints();
    nodes = new int[topology.nodeCount()];
    parents = new int[nodes.length];
    seen = new int[nodes.length];
    path = new int[nodes.length];
  }

  /** Routes that do not arrive, as in another tool's faulty tables, are left out. */
  void grow(int destination, int[] next) {
    seen[destination] = ++visit;
    nodes[0] = destination;
    size = 1;
    IntPredicate connected = reachability.towards(destination);
    for (int source : endpoints) {
      if (seen[source] != visit && connected.test(source)) {
        attach(source, next);
      }
    }
  }

  private void attach(int source, int[] next) {
    int length = 0;
    int node = source;
    while (seen[node] != visit) {
      if (seen[node] == ~visit || next[node] == TableSweep.NO_CHANNEL) {
        return;
      }
      seen[node] = ~visit;
      path[length++] = node;
      parents[node] = topology.head(next[node]);
      node = parents[node];
      if (topology.isHost(node) && node != nodes[0]) {
        return;
      }
    }
    while (length > 0) {
      nodes[size++] = path[--length];
      seen[path[length]] = visit;
    }
  }

  int size() {
    return size;
  }

  /** The destination is at 0, and every node comes after its parent. */
  int node(int at) {
    return nodes[at];
  }

  int parent(int node) {
    return parents[node];
  }
}
