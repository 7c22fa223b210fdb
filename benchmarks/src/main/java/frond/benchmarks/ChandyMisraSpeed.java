package frond.benchmarks;

import frond.plan.Costs;
import frond.routing.path.ChandyMisraLengths;
import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.jgrapht.Graph;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.alg.shortestpath.IntVertexDijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;

/** All pairs by Chandy–Misra, with every message simulated, against JGraphT's Dijkstra. */
public final class ChandyMisraSpeed {
  private static final int NODES = 1_000;
  private static final int GREATEST_WEIGHT = 100;
  private static final int ROUNDS = 8;

  private ChandyMisraSpeed() {}

  public static void main(String[] args) {
    Topology shape = Topologies.get("random-regular:" + NODES + ",4,1");
    Graph<Integer, DefaultWeightedEdge> graph =
        new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
    for (int node = 0; node < NODES; node++) {
      graph.addVertex(node);
    }
    Random random = new Random(1);
    List<Link> links = new ArrayList<>();
    for (Link link : shape.links()) {
      double weight = 1 + random.nextInt(GREATEST_WEIGHT);
      links.add(new Link(link.a(), link.b(), Arc.weighing(weight), Arc.weighing(weight)));
      graph.setEdgeWeight(graph.addEdge(link.a().node(), link.b().node()), weight);
    }
    Costs costs = new Costs(new Topology("weighted", shape.nodes(), links), Metric.COST);

    double[] sums = new double[3];
    double[] seconds =
        Measure.bestSeconds(
            ROUNDS,
            () -> sums[0] = sumOfDistances(costs),
            () -> sums[1] = sumOfDistances(() -> new DijkstraShortestPath<>(graph)),
            () -> sums[2] = sumOfDistances(() -> new IntVertexDijkstraShortestPath<>(graph)));
    if (sums[0] != sums[1] || sums[0] != sums[2]) {
      throw new IllegalStateException("the distances differ");
    }
    System.out.printf(
        "Chandy–Misra %.3f s, DijkstraShortestPath %.3f s, IntVertexDijkstraShortestPath %.3f s%n",
        seconds[0], seconds[1], seconds[2]);
    Measure.atMost("time over DijkstraShortestPath's", seconds[0] / seconds[1], 2);
    Measure.atMost("time over IntVertexDijkstraShortestPath's", seconds[0] / seconds[2], 2);
  }

  private static double sumOfDistances(Costs costs) {
    ChandyMisraLengths search = new ChandyMisraLengths(costs);
    long[] lengths = new long[NODES];
    double sum = 0;
    for (int destination = 0; destination < NODES; destination++) {
      search.towards(destination, lengths);
      for (long length : lengths) {
        sum += costs.valueOf(length);
      }
    }
    return sum;
  }

  private static double sumOfDistances(Supplier<ShortestPathAlgorithm<Integer, ?>> dijkstra) {
    double sum = 0;
    for (int source = 0; source < NODES; source++) {
      var paths = dijkstra.get().getPaths(source);
      for (int node = 0; node < NODES; node++) {
        sum += paths.getWeight(node);
      }
    }
    return sum;
  }
}
