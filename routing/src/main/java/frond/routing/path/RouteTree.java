package frond.routing.path;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import java.util.Arrays;

/**
 * All nodes' routes to one destination, as any tables give them, found with one look-up a node.
 * Nodes whose packets loop or get lost are not in the tree. One for each thread.
 */
public final class RouteTree {
  public static final int NO_CHANNEL = -1;

  private static final long UNSEEN = -1;

  private final LengthGraph graph;
  private final int[] channels;
  private final long[] lengths;
  private final int[] downstreamFirst;
  private final int[] pending;
  private final int[] lastIntervals;
  private int size;

  public RouteTree(LengthGraph graph) {
    this.graph = graph;
    channels = new int[graph.nodeCount()];
    lengths = new long[graph.nodeCount()];
    downstreamFirst = new int[graph.nodeCount()];
    pending = new int[graph.nodeCount()];
    lastIntervals = new int[graph.nodeCount()];
  }

  /** Replaces the tree with another destination's; quickest if they come in the order of labels. */
  public void follow(Routes routes, int destination) {
    int label = routes.label(destination);
    for (int node = 0; node < channels.length; node++) {
      IntervalTable table = routes.table(node);
      lastIntervals[node] = table.intervalOf(label, lastIntervals[node]);
      int port = table.hopOf(lastIntervals[node]);
      channels[node] = port == IntervalTable.NO_PORT ? NO_CHANNEL : graph.firstChannel(node) + port;
    }
    build(destination);
  }

  /** The same, given the channel by which each node sends, or {@link #NO_CHANNEL}. */
  public void follow(int destination, int[] next) {
    System.arraycopy(next, 0, channels, 0, channels.length);
    build(destination);
  }

  private void build(int destination) {
    Arrays.fill(lengths, UNSEEN);
    lengths[destination] = 0;
    downstreamFirst[0] = destination;
    size = 1;
    for (int source = 0; source < lengths.length; source++) {
      if (lengths[source] == UNSEEN) {
        walk(source, destination);
      }
    }
  }

  private void walk(int source, int destination) {
    int count = 0;
    int node = source;
    while (lengths[node] == UNSEEN) {
      lengths[node] = Costs.UNREACHABLE; // so a loop ends here too
      int channel = channels[node];
      if (channel == NO_CHANNEL || graph.length(channel) == Costs.UNREACHABLE) {
        return;
      }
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
