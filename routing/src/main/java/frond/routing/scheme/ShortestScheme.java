package frond.routing.scheme;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.distributed.ChandyMisraLengths;
import frond.routing.path.AllPairs;
import frond.routing.path.Batches;
import frond.routing.path.Destinations;
import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortMatrix;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Labels in file order, and for each destination an entry with the first shortest port. */
final class ShortestScheme {
  /** About 1,100 nodes of degree 4. */
  private static final long MOST_DISTRIBUTED_STEPS = 6_000_000;

  /**
   * Destinations are stored so many at a time, since each row is then visited once for them all.
   */
  private static final int BLOCK = 32;

  private ShortestScheme() {}

  /** Lengths come from Chandy–Misra on the message-passing runtime, unless the network is large. */
  static Routes route(Costs costs, int[] labels, Progress progress) {
    Topology topology = costs.topology();
    long steps = topology.endpoints().length * Destinations.stepsEach(topology);
    return steps <= MOST_DISTRIBUTED_STEPS
        ? distributed(costs, labels, progress)
        : central(costs, labels, progress);
  }

  static Routes distributed(Costs costs, int[] labels, Progress progress) {
    Supplier<IntFunction<long[]>> solvers =
        () -> {
          ChandyMisraLengths protocol = new ChandyMisraLengths(costs);
          long[] lengths = new long[labels.length];
          return destination -> {
            protocol.towards(destination, lengths);
            return lengths;
          };
        };
    return route(costs.topology(), labels, LengthGraph.of(costs), solvers, progress);
  }

  static Routes central(Costs costs, int[] labels, Progress progress) {
    LengthGraph graph = LengthGraph.of(costs);
    return route(costs.topology(), labels, graph, () -> new LeastLengths(graph)::towards, progress);
  }

  private static Routes route(
      Topology topology,
      int[] labels,
      LengthGraph graph,
      Supplier<IntFunction<long[]>> solvers,
      Progress progress) {
    int nodes = topology.nodeCount();
    AllPairs.requireRoom(topology, "the shortest scheme", nodes, PortMatrix.BYTES_PER_PAIR + 1);

    PortMatrix matrix = new PortMatrix(topology, labels);
    int[] endpoints = topology.endpoints();
    new Batches(
            "finding shortest paths", endpoints.length, Destinations.stepsEach(topology), progress)
        .forEach(
            (from, to) -> {
              IntFunction<long[]> solver = solvers.get();
              for (int first = from; first < to; first += BLOCK) {
                int[] block = Arrays.copyOfRange(endpoints, first, Math.min(to, first + BLOCK));
                fill(matrix, block, graph, solver);
              }
            });
    return matrix.toRoutesByLabel();
  }

  private static void fill(
      PortMatrix matrix, int[] destinations, LengthGraph graph, IntFunction<long[]> solver) {
    int[][] columns = new int[destinations.length][];
    Arrays.setAll(
        columns, at -> firstPorts(graph, destinations[at], solver.apply(destinations[at])));
    for (int node = 0; node < graph.nodeCount(); node++) {
      for (int at = 0; at < destinations.length; at++) {
        matrix.set(node, matrix.label(destinations[at]), columns[at][node]);
      }
    }
  }

  private static int[] firstPorts(LengthGraph graph, int destination, long[] lengths) {
    int[] ports = new int[lengths.length];
    for (int node = 0; node < lengths.length; node++) {
      int first = graph.firstChannel(node);
      int port = 0;
      while (port < graph.degree(node)
          && !graph.startsShortestRoute(node, first + port, destination, lengths)) {
        port++;
      }
      ports[node] = port < graph.degree(node) ? port : IntervalTable.NO_PORT;
    }
    return ports;
  }
}
