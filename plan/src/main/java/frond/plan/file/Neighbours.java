package frond.plan.file;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/** One node's ports, found by the neighbour that they lead to. */
final class Neighbours {
  static final int NONE = -1;
  static final int SEVERAL = -2;

  private final Int2IntOpenHashMap ports;

  Neighbours(Topology topology, int node) {
    ports = new Int2IntOpenHashMap(topology.degree(node));
    for (int port = 0; port < topology.degree(node); port++) {
      ports.mergeInt(topology.neighbour(node, port), port, (first, second) -> SEVERAL);
    }
  }

  /** The only port to that node, or {@link #NONE}, or {@link #SEVERAL} for parallel links. */
  int portTo(int neighbour) {
    return ports.getOrDefault(neighbour, NONE);
  }
}
