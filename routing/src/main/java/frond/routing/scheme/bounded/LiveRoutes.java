package frond.routing.scheme.bounded;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.routing.path.Batches;
import frond.routing.path.Destinations;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortMatrix;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Routes in which one node's port for one label can be changed at a time, and which know at once
 * what that would do: whether it makes a loop or too long a route, and how much stretch it adds.
 */
final class LiveRoutes {
  static final int BYTES_PER_PAIR = PortMatrix.BYTES_PER_PAIR + Long.BYTES + 3 * Float.BYTES;

  /** The price of a port that must not be taken. */
  static final double FORBIDDEN = Double.POSITIVE_INFINITY;

  /** Columns are stored so many at a time, since each row is then visited once for them all. */
  private static final int BLOCK = 32;

  private record Sums(double excess, long pairs) {}

  private final Costs costs;
  private final LengthGraph graph;

  private final double maxStretch;
  private final PortMatrix ports;
  private final int[] upstream;

  // The arrays of all columns, by node and label: a node's choice reads its neighbours' rows.
  private final long[][] lengths;
  private final float[][] leastCosts;
  private final float[][] weights;
  private final float[][] rooms;

  private double excess;
  private final long pairs;

  /** Takes the routes, shortened wherever they exceed {@code maxStretch}, which may be infinite. */
  LiveRoutes(Distances distances, Routes start, double maxStretch, Progress progress) {
    costs = distances.costs();
    graph = distances.graph();

    this.maxStretch = maxStretch;
    Topology topology = costs.topology();
    int nodes = topology.nodeCount();
    ports = new PortMatrix(topology, IntStream.range(0, nodes).map(start::label).toArray());
    upstream = new int[nodes];
    lengths = new long[nodes][nodes];
    leastCosts = new float[nodes][nodes];
    weights = new float[nodes][nodes];
    rooms = new float[nodes][nodes];
    int[] destinations =
        IntStream.range(0, nodes).map(start::nodeWithLabel).filter(topology::isEndpoint).toArray();
    int blocks = (destinations.length + BLOCK - 1) / BLOCK;
    List<Sums> sums =
        new Batches(
                "weighing the routes",
                blocks,
                4L * BLOCK * Destinations.stepsEach(topology),
                progress)
            .map(
                (from, to) ->
                    load(
                        new Shortcuts(distances, maxStretch),
                        start,
                        Arrays.copyOfRange(
                            destinations,
                            from * BLOCK,
                            Math.min(destinations.length, to * BLOCK))));
    excess = sums.stream().mapToDouble(Sums::excess).sum();
    pairs = sums.stream().mapToLong(Sums::pairs).sum();
  }

  private Sums load(Shortcuts shortcuts, Routes start, int[] destinations) {

    Sums sums = new Sums(0, 0);
    for (int first = 0; first < destinations.length; first += BLOCK) {
      Column[] columns = new Column[Math.min(BLOCK, destinations.length - first)];
      int[] labels = new int[columns.length];
      for (int at = 0; at < columns.length; at++) {
        shortcuts.mend(start, destinations[first + at]);
        columns[at] = new Column(costs, graph, shortcuts, maxStretch);
        labels[at] = start.label(destinations[first + at]);
        sums = new Sums(sums.excess() + columns[at].excess, sums.pairs() + columns[at].pairs);
      }
      store(labels, columns);
    }
    return sums;
  }

  private void store(int[] labels, Column[] columns) {
    for (int node = 0; node < lengths.length; node++) {
      for (int at = 0; at < labels.length; at++) {
        ports.set(node, labels[at], columns[at].ports[node]);
        lengths[node][labels[at]] = columns[at].lengths[node];
        leastCosts[node][labels[at]] = columns[at].leastCosts[node];
        weights[node][labels[at]] = columns[at].weights[node];
        rooms[node][labels[at]] = columns[at].rooms[node];
      }
    }
  }

  private float roomPast(int node, int label, long hop) {
    return Column.roomPast(rooms[node][label], costs.costOf(hop));
  }

  double meanStretch() {
    return 1 + excess / Math.max(1, pairs);
  }

  long pairs() {
    return pairs;
  }

  PortMatrix ports() {
    return ports;
  }

  /** The stretch that a port adds to the sum over all routes, or {@link #FORBIDDEN}. */
  double price(int node, int port, int label) {
    int channel = graph.firstChannel(node) + port;
    int next = graph.head(channel);
    long beyond = lengths[next][label];
    long hop = graph.length(channel);
    if (beyond == Costs.UNREACHABLE
        || hop == Costs.UNREACHABLE
        || (beyond > 0 && !graph.forwards(next))) {
      return FORBIDDEN;
    }
    long now = lengths[node][label];
    long cost = costs.costOf(beyond) + costs.costOf(hop);
    long added = cost - costs.costOf(now);
    if (added > 0 && cost > (double) rooms[node][label]) {
      return FORBIDDEN;
    }
    // Lengths fall along a route, so one that is shorter than the node's can no longer pass it.
    while (lengths[next][label] > now) {
      next = graph.neighbour(next, ports.port(next, label));
    }
    return next == node ? FORBIDDEN : added * (double) Math.max(0, weights[node][label]);
  }

  /** Changes a port to one that is not forbidden. */
  void take(int node, int port, int label) {
    int oldChannel = graph.firstChannel(node) + ports.port(node, label);
    int oldNext = graph.head(oldChannel);
    int newNext = graph.neighbour(node, port);
    ports.set(node, label, port);
    long length = lengths[newNext][label] + graph.length(graph.firstChannel(node) + port);
    if (length != lengths[node][label]) {
      lengthenUpstream(node, label, length - lengths[node][label]);
    }
    moveWeight(oldNext, newNext, label, weights[node][label]);
    if (Double.isFinite(maxStretch)) {
      renewRooms(oldNext, label, roomPast(node, label, graph.length(oldChannel)));
      tightenRooms(node, label);
    }
  }

  private void lengthenUpstream(int from, int label, long added) {
    upstream[0] = from;
    int count = 1;
    for (int at = 0; at < count; at++) {
      int node = upstream[at];
      long before = costs.costOf(lengths[node][label]);
      lengths[node][label] += added;
      if (leastCosts[node][label] != Column.NO_SOURCE) {
        excess +=
            (costs.costOf(lengths[node][label]) - before) / Math.max(1.0, leastCosts[node][label]);
      }
      for (int channel = graph.firstChannel(node);
          channel < graph.firstChannel(node + 1);
          channel++) {
        if (feeds(channel, label)) {
          upstream[count++] = graph.head(channel);
        }
      }
    }
  }

  /** Whether the far end of a channel sends back along it. */
  private boolean feeds(int channel, int label) {
    return ports.port(graph.head(channel), label) == costs.topology().portIn(channel);
  }

  private void moveWeight(int from, int to, int label, float weight) {
    int onOld = from;
    int onNew = to;
    while (onOld != onNew) {
      if (lengths[onOld][label] >= lengths[onNew][label]) {
        weights[onOld][label] -= weight;
        onOld = graph.neighbour(onOld, ports.port(onOld, label));
      } else {
        weights[onNew][label] += weight;
        onNew = graph.neighbour(onNew, ports.port(onNew, label));
      }
    }
  }

  /** Works the rooms out again along a route that has lost sources with the room {@code lost}. */
  private void renewRooms(int from, int label, float lost) {
    int node = from;
    float gone = lost;
    while (lengths[node][label] > 0 && gone <= rooms[node][label]) {
      float old = rooms[node][label];
      float room = Column.room(leastCosts[node][label], maxStretch);
      int end = graph.firstChannel(node + 1);
      for (int channel = graph.firstChannel(node); channel < end && room > old; channel++) {
        if (feeds(channel, label)) {
          room = Math.min(room, roomPast(graph.head(channel), label, graph.lengthBack(channel)));
        }
      }
      if (room == old) {
        return;
      }
      int onward = graph.firstChannel(node) + ports.port(node, label);
      gone = roomPast(node, label, graph.length(onward));
      rooms[node][label] = room;
      node = graph.head(onward);
    }
  }

  private void tightenRooms(int from, int label) {
    for (int node = from; lengths[node][label] > 0; ) {
      int channel = graph.firstChannel(node) + ports.port(node, label);
      float room = roomPast(node, label, graph.length(channel));
      node = graph.head(channel);
      if (room >= rooms[node][label]) {
        return;
      }
      rooms[node][label] = room;
    }
  }
}
