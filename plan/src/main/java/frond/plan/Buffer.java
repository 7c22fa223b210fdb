package frond.plan;

import frond.topologies.model.Topology;
import java.util.OptionalInt;

/**
 * The buffers of one lane in one pool.
 *
 * @param port the port whose incoming link feeds the pool, or {@link #NODE_POOL}
 */
public record Buffer(int node, int port, int lane) {
  public static final int NODE_POOL = -1;

  /** The neighbour whose link feeds the pool; empty for a node pool. */
  public OptionalInt from(Topology topology) {
    return port == NODE_POOL ? OptionalInt.empty() : OptionalInt.of(topology.neighbour(node, port));
  }
}
