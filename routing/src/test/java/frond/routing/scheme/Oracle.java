package frond.routing.scheme;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DirectedWeightedPseudograph;

/** Follows every packet hop by hop, and sets JGraphT's least cost beside it. */
public final class Oracle {
  private Oracle() {}

  /** One packet's way. */
  public record Journey(int source, int destination, Trace trace, double cost, double least) {
    public double stretch() {
      return cost == least ? 1 : cost / least;
    }
  }

  /** The journeys of all connected pairs of endpoints, having asserted that each arrives. */
  public static List<Journey> journeys(Routes routes) {
    Topology topology = routes.topology();
    double[] weights = LinkProperties.weights(topology);
    List<Journey> journeys = new ArrayList<>();
    for (int source : topology.endpoints()) {
      var paths = new DijkstraShortestPath<>(graphFrom(topology, source)).getPaths(source);
      for (int destination : topology.endpoints()) {
        double least = paths.getWeight(destination);
        if (source != destination && Double.isFinite(least)) {
          Trace trace = trace(routes, source, destination);
          assertThat(trace.outcome()).isEqualTo(Trace.Outcome.DELIVERED);
          double cost = trace.channels().stream().mapToDouble(channel -> weights[channel]).sum();
          journeys.add(new Journey(source, destination, trace, cost, least));
        }
      }
    }
    return journeys;
  }

  public static void assertShortest(Routes routes) {
    assertThat(journeys(routes)).allMatch(journey -> journey.cost() == journey.least());
  }

  public static double meanStretch(List<Journey> journeys) {
    return journeys.stream()
        .mapToDouble(Journey::stretch)
        .filter(Double::isFinite)
        .average()
        .orElse(1);
  }

  public static Trace trace(Routes routes, int source, int destination) {
    Plan plan = new Plan("test", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
    return Trace.of(plan, source, destination);
  }

  private static Graph<Integer, Integer> graphFrom(Topology topology, int source) {
    double[] weights = LinkProperties.weights(topology);
    Graph<Integer, Integer> graph = new DirectedWeightedPseudograph<>(null, null);
    for (int node = 0; node < topology.nodeCount(); node++) {
      graph.addVertex(node);
    }
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int tail = topology.tail(channel);
      if (topology.carries(channel) && (tail == source || !topology.isHost(tail))) {
        graph.addEdge(tail, topology.head(channel), channel);
        graph.setEdgeWeight(channel, weights[channel]);
      }
    }
    return graph;
  }
}
