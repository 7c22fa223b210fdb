package frond.routing.scheme;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.path.AllPairs;
import frond.routing.path.Batches;
import frond.routing.path.Destinations;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortMatrix;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Labels in file order, and for each destination an entry with the first shortest port. */
final class ShortestScheme {

  /**
   * Destinations are stored so many at a time, since each row is then visited once for them all.
   */
  private static final int BLOCK = 32;

  private ShortestScheme() {}

  static Routes route(Distances distances, int[] labels, Progress progress) {
    Topology topology = distances.costs().topology();
    int nodes = topology.nodeCount();
    AllPairs.requireRoom(topology, "the shortest scheme", nodes, PortMatrix.BYTES_PER_PAIR + 1);

    PortMatrix matrix = new PortMatrix(topology, labels);
    int[] endpoints = topology.endpoints();
    LengthGraph graph = distances.find().graph();
    new Batches(
            "finding shortest paths", endpoints.length, Destinations.stepsEach(topology), progress)
        .forEach(
            (from, to) -> {
              IntFunction<long[]> solver = distances.solver();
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
