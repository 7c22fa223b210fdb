package frond.routing.classes;

import frond.plan.Costs;
import frond.plan.PortSet;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Chooses the routes to one destination so that they fit some orders. One for each thread.
 *
 * <p>A route fits if it can take its pools in rising {@link PoolOrders#positionBefore positions}.
 * Dijkstra's algorithm grows the tree from the destination, and keeps for each node the latest
 * position in which its route can start: the later, the more neighbours can send through it.
 */
final class RouteChooser {
  /** What a search minimises. */
  private enum Goal {
    SHORTEST,
    SHORTEST_THAT_FITS,
    LATEST_START
  }

  private final Costs costs;
  private final PoolOrders orders;
  private final PoolModel pools;
  private final Topology topology;
  private final Reachability reachability;
  private final long[] lengths;
  private final long[] starts;
  private final long[] deadlines; // a node's route must start after this position, for others' sake
  private final int[] channels;
  private final long[] keys;
  private final LongHeapIndirectPriorityQueue queue;
  private final boolean[] settled;
  private final int[] nearestFirst;
  private int reached;

  RouteChooser(Costs costs, PoolOrders orders, Reachability reachability) {
    this.costs = costs;
    this.orders = orders;
    this.reachability = reachability;
    pools = orders.pools();
    topology = pools.topology();
    int nodes = topology.nodeCount();
    lengths = new long[nodes];
    starts = new long[nodes];
    deadlines = new long[nodes];
    channels = new int[nodes];
    keys = new long[nodes];
    queue = new LongHeapIndirectPriorityQueue(keys);
    settled = new boolean[nodes];
    nearestFirst = new int[nodes];
  }

  /** Finds shortest routes, and counts the sources that have none that fits. */
  int shortest(int destination) {
    Arrays.fill(deadlines, PoolOrders.NO_POSITION);
    search(destination, Goal.SHORTEST);
    int misfits = 0;
    for (int rank = 1; rank < reached; rank++) {
      int node = nearestFirst[rank];
      misfits += topology.isEndpoint(node) && starts[node] == PoolOrders.NO_POSITION ? 1 : 0;
    }
    return misfits;
  }

  /** Finds short routes that all fit; false if some source has no route that does. */
  boolean fitting(int destination) {
    IntPredicate connected = reachability.towards(destination);
    Arrays.fill(deadlines, PoolOrders.NO_POSITION);
    search(destination, Goal.SHORTEST_THAT_FITS);
    int[] stranded = stranded(connected);
    if (stranded.length == 0) {
      return true;
    }
    // By taking their shortest routes, some nodes left others none. The routes that start latest
    // strand nobody, so the nodes along those must start later, until all are served.
    long[] tooEarly = starts.clone();
    search(destination, Goal.LATEST_START);
    if (stranded(connected).length > 0) {
      return false;
    }
    int[] escapes = channels.clone();
    long[] latest = starts.clone();
    while (stranded.length > 0) {
      clearTheWay(latestOf(stranded, latest), escapes, tooEarly);
      search(destination, Goal.SHORTEST_THAT_FITS);
      tooEarly = starts.clone();
      stranded = stranded(connected);
    }
    return true;
  }

  private int[] stranded(IntPredicate connected) {
    return reached == settled.length
        ? new int[0]
        : Arrays.stream(topology.endpoints())
            .filter(node -> !settled[node] && connected.test(node))
            .toArray();
  }

  /** Serving this one first often serves those behind it too. */
  private static int latestOf(int[] nodes, long[] positions) {
    return Arrays.stream(nodes).reduce((a, b) -> positions[b] > positions[a] ? b : a).orElseThrow();
  }

  /** Sets deadlines along a node's escape, up to where the present routes start late enough. */
  private void clearTheWay(int stranded, int[] escapes, long[] present) {
    for (int node = stranded; ; ) {
      long position = orders.positionAfter(pools.left(node, escapes[node]), deadlines[node]);
      node = topology.head(escapes[node]);
      deadlines[node] = Math.max(deadlines[node], position);
      if (present[node] > deadlines[node]) {
        return;
      }
    }
  }

  private void search(int destination, Goal goal) {
    Arrays.fill(lengths, Costs.UNREACHABLE);
    Arrays.fill(starts, PoolOrders.NO_POSITION);
    Arrays.fill(settled, false);
    lengths[destination] = 0;
    starts[destination] = orders.positionBefore(pools.at(destination), Long.MAX_VALUE);
    keys[destination] = 0;
    queue.enqueue(destination);
    reached = 0;
    while (!queue.isEmpty()) {
      int node = queue.dequeue();
      settled[node] = true;
      nearestFirst[reached++] = node;
      int ports = node == destination || !topology.isHost(node) ? topology.degree(node) : 0;
      for (int port = 0; port < ports; port++) {
        int sender = topology.neighbour(node, port);
        int channel = topology.reverse(topology.channel(node, port));
        if (!settled[sender] && topology.carries(channel)) {
          offer(sender, channel, node, goal);
        }
      }
    }
  }

  private void offer(int node, int channel, int next, Goal goal) {
    long length = lengths[next] + costs.length(channel);
    if (length > lengths[node] && goal != Goal.LATEST_START) {
      return;
    }
    long start = orders.positionBefore(pools.left(node, channel), starts[next]);
    boolean better =
        start > starts[node]
            || (length < lengths[node] && (start == starts[node] || goal != Goal.LATEST_START));
    if (better && (start > deadlines[node] || goal == Goal.SHORTEST)) {
      boolean queued = lengths[node] != Costs.UNREACHABLE;
      lengths[node] = length;
      starts[node] = start;
      channels[node] = channel;
      keys[node] = goal == Goal.LATEST_START ? -start : length;
      if (queued) {
        queue.changed(node);
      } else {
        queue.enqueue(node);
      }
    }
  }

  /** The length of a node's route in the last tree, or {@link Costs#UNREACHABLE}. */
  long length(int node) {
    return lengths[node];
  }

  /** Picks a node's ports, given which of them cost neither length nor fit, and one such. */
  @FunctionalInterface
  interface Picker {
    PortSet pick(int node, IntPredicate serves, int sure);
  }

  /** Lets each node that has a route in the last tree pick its ports, the farthest node first. */
  void offerPorts(Picker picker) {
    Arrays.fill(deadlines, PoolOrders.NO_POSITION);
    for (int rank = reached - 1; rank > 0; rank--) {
      int node = nearestFirst[rank];
      PortSet ports =
          picker.pick(
              node,
              port -> serves(node, topology.channel(node, port)),
              topology.portOut(channels[node]));
      for (int at = 0; at < ports.size() && starts[node] != PoolOrders.NO_POSITION; at++) {
        int channel = topology.channel(node, ports.port(at));
        long position = orders.positionAfter(pools.left(node, channel), deadlines[node]);
        deadlines[topology.head(channel)] = Math.max(deadlines[topology.head(channel)], position);
      }
    }
  }

  private boolean serves(int node, int channel) {
    if (!topology.carries(channel)) {
      return false;
    }
    int next = topology.head(channel);
    return lengths[next] + costs.length(channel) == lengths[node]
        && (next == nearestFirst[0] || !topology.isHost(next))
        && (starts[node] == PoolOrders.NO_POSITION
            || orders.positionBefore(pools.left(node, channel), starts[next]) > deadlines[node]);
  }
}
