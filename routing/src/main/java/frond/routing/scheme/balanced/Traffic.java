package frond.routing.scheme.balanced;

import frond.routing.path.CoreLinks;
import frond.routing.path.DemandColumns;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortMatrix;
import frond.topologies.model.Topology;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/**
 * Shortest routes and the load that they put on each channel. A channel costs a power of its load,
 * and a node takes another of its equal ports where that lowers the total; the higher the power,
 * the more the busiest channel alone counts.
 */
final class Traffic {
  /** The trial flow, as a share of the busiest load, by which an idle node finds its best port. */
  private static final double TRICKLE = 1e-6;

  private static final double LEAST_GAIN = 1e-12;

  private final Topology topology;
  private final LengthGraph graph;
  private final DemandColumns demands;
  private final PortMatrix ports;
  private final IntFunction<long[]> solver;
  private final boolean[] counts;
  private final double[] loads;

  // The destination in hand: each node's least length, its channel, and all that it sends.
  private long[] lengths = {};
  private final int[] nearestFirst;
  private int reached;
  private final int[] next;
  private final double[] flows;

  private double perBusiest = 1;
  private int squarings;
  private boolean metTies;

  /** Takes over {@code ports}, which must give shortest routes. */
  Traffic(Distances distances, DemandColumns demands, PortMatrix ports) {
    topology = distances.costs().topology();
    graph = distances.graph();
    this.demands = demands;
    this.ports = ports;
    solver = distances.solver();
    nearestFirst = new int[graph.nodeCount()];
    loads = new double[graph.channelCount()];
    counts = new boolean[loads.length];
    IntPredicate core = CoreLinks.channels(topology);
    for (int channel = 0; channel < counts.length; channel++) {
      counts[channel] = core.test(channel);
    }
    next = new int[graph.nodeCount()];
    flows = new double[graph.nodeCount()];
    for (int destination : topology.endpoints()) {
      takeUp(destination);
      for (int rank = 1; rank < reached; rank++) {
        loads[next[nearestFirst[rank]]] += flows[nearestFirst[rank]];
      }
    }
  }

  double busiest() {
    double most = 0;
    for (int channel = 0; channel < loads.length; channel++) {
      most = counts[channel] ? Math.max(most, loads[channel]) : most;
    }
    return most;
  }

  /** Whether any sweep has come upon a node with a choice. */
  boolean metTies() {
    return metTies;
  }

  /**
   * Reviews every tie once, at the power 2 to the {@code newSquarings}. With {@code noise} above 0,
   * a change may also cost up to that share more than it saves.
   */
  void sweep(int newSquarings, double noise, SplittableRandom random) {
    squarings = newSquarings;
    perBusiest = 1 / busiest();

    for (int destination : topology.endpoints()) {
      takeUp(destination);
      for (int rank = 1; rank < reached; rank++) {
        review(nearestFirst[rank], destination, noise, random);
      }
    }
  }

  /** Goes back to the ports of {@code plain} wherever no load then exceeds the busiest. */
  void restore(PortMatrix plain) {
    double ceiling = busiest();
    for (int destination : topology.endpoints()) {
      takeUp(destination);
      int label = ports.label(destination);
      for (int rank = 1; rank < reached; rank++) {
        int node = nearestFirst[rank];
        int old = next[node];
        int channel = graph.firstChannel(node) + plain.port(node, label);
        if (channel != old && divert(node, channel, label) > ceiling) {
          divert(node, old, label);
        }
      }
    }
  }

  private void takeUp(int destination) {
    lengths = solver.apply(destination);
    reached = graph.nearestFirst(destination, lengths, nearestFirst);
    demands.towards(destination, flows);
    int label = ports.label(destination);
    for (int rank = reached - 1; rank > 0; rank--) {
      int node = nearestFirst[rank];
      next[node] = graph.firstChannel(node) + ports.port(node, label);
      flows[graph.head(next[node])] += flows[node];
    }
  }

  private void review(int node, int destination, double noise, SplittableRandom random) {

    for (int channel = graph.firstChannel(node);
        channel < graph.firstChannel(node + 1);
        channel++) {
      if (channel != next[node] && graph.startsShortestRoute(node, channel, destination, lengths)) {
        metTies = true;
        double blur = noise > 0 ? 1 + noise * random.nextDouble() : 1 - LEAST_GAIN;
        if (pays(next[node], channel, Math.max(flows[node], TRICKLE / perBusiest), blur)) {
          divert(node, channel, ports.label(destination));
        }
      }
    }
  }

  /** Whether the new way, as far as it differs, costs less than {@code blur} times the old. */
  private boolean pays(int oldChannel, int newChannel, double flow, double blur) {
    double saved = -added(oldChannel, -flow);
    double spent = added(newChannel, flow);
    int onOld = graph.head(oldChannel);
    int onNew = graph.head(newChannel);
    while (onOld != onNew) {
      if (lengths[onOld] >= lengths[onNew]) {
        saved -= added(next[onOld], -flow);
        onOld = graph.head(next[onOld]);
      } else {
        spent += added(next[onNew], flow);
        onNew = graph.head(next[onNew]);
      }
    }
    return spent < blur * saved;
  }

  /** Moves all that a node sends to another channel, and returns the most load on its new way. */
  private double divert(int node, int channel, int label) {
    double flow = flows[node];
    int onOld = carry(next[node], -flow);
    int onNew = carry(channel, flow);
    double most = counts[channel] ? loads[channel] : 0;
    while (onOld != onNew) {
      if (lengths[onOld] >= lengths[onNew]) {
        onOld = carry(next[onOld], -flow);
      } else {
        int onward = next[onNew];
        onNew = carry(onward, flow);
        most = Math.max(most, counts[onward] ? loads[onward] : 0);
      }
    }
    next[node] = channel;
    ports.set(node, label, channel - graph.firstChannel(node));
    return most;
  }

  private int carry(int channel, double flow) {
    loads[channel] += flow;
    flows[graph.head(channel)] += flow;
    return graph.head(channel);
  }

  private double added(int channel, double flow) {
    return counts[channel] ? cost(loads[channel] + flow) - cost(loads[channel]) : 0;
  }

  private double cost(double load) {
    double power = load * perBusiest;
    for (int step = 0; step < squarings; step++) {
      power *= power;
    }
    return power;
  }
}
