package frond.routing.path;

import frond.routing.plan.Costs;
import frond.routing.plan.IntervalTable;
import frond.routing.plan.Routes;
import java.util.Arrays;

/**
 * All nodes' routes to one destination, as any tables give them, found with one look-up a node.
 * Nodes whose packets loop or get lost are not in the tree. One for each thread.
 */
public final class RouteTree {
  private static final long UNSEEN = -1;

  private final LengthGraph graph;
  private final int[] channels;
  private final long[] lengths;
  private final int[] downstreamFirst;
  private final int[] pending;
  private int size;

  public RouteTree(LengthGraph graph) {
    this.graph = graph;
    channels = new int[graph.nodeCount()];
    lengths = new long[graph.nodeCount()];
    downstreamFirst = new int[graph.nodeCount()];
    pending = new int[graph.nodeCount()];
  }

  /** Replaces the tree with that of another destination. */
  public void follow(Routes routes, int destination) {
    Arrays.fill(lengths, UNSEEN);
    lengths[destination] = 0;
    downstreamFirst[0] = destination;
    size = 1;
    for (int source = 0; source < lengths.length; source++) {
      if (lengths[source] == UNSEEN) {
        walk(routes, source, destination);
      }
    }
  }

  private void walk(Routes routes, int source, int destination) {
    int count = 0;
    int node = source;
    while (lengths[node] == UNSEEN) {
      lengths[node] = Costs.UNREACHABLE; // so a loop ends here too
      int port = routes.port(node, destination);
      int channel = graph.firstChannel(node) + port;
      if (port == IntervalTable.NO_PORT || graph.length(channel) == Costs.UNREACHABLE) {
        return;
      }
      channels[node] = channel;
      pending[count++] = node;
      node = graph.head(channel);
      if (node != destination && !graph.forwards(node)) {
        return;
      }
    }
    long length = lengths[node];
    while (length != Costs.UNREACHABLE && count > 0) {
      node = pending[--count];
      length += graph.length(channels[node]);
      lengths[node] = length;
      downstreamFirst[size++] = node;
    }
  }

  /** How many nodes deliver, the destination included. */
  public int size() {
    return size;
  }

  /** Those nodes, each after its next hop; rank 0 is the destination. */
  public int node(int rank) {
    return downstreamFirst[rank];
  }

  /** The channel by which a node of the tree sends. */
  public int channel(int node) {
    return channels[node];
  }

  /** The length of a node's route, or {@link Costs#UNREACHABLE} if it does not deliver. */
  public long length(int node) {
    return lengths[node];
  }
}
