package frond.routing.scheme.tree;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.routing.path.Destinations;
import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;
import frond.topologies.model.Topology;

/**
 * Scores many candidate routes quickly: towards all destinations, or a sample in large networks.
 */
final class SampledStretch {
  private static final long PAIRS = 100_000;
  private static final long SAMPLE_IF_AFFORDABLE = 48;
  private static final long MOST_PAIRS = 4_000_000;
  private static final int STEPS_TO_LABEL = 10;

  private final Costs costs;
  private final RouteTree tree;
  private final int[] destinations;
  private final long[][] least; // by destination and source; 0 for a pair that does not count

  SampledStretch(Costs costs, LengthGraph graph) {
    this.costs = costs;
    Topology topology = costs.topology();
    tree = new RouteTree(graph);
    int nodes = topology.nodeCount();
    long floor = Math.min(SAMPLE_IF_AFFORDABLE, 1 + MOST_PAIRS / nodes);
    destinations = Destinations.atMost(topology, Math.max(floor, PAIRS / nodes));
    least = new long[destinations.length][nodes];
    LeastLengths solver = new LeastLengths(graph);
    for (int at = 0; at < destinations.length; at++) {
      long[] lengths = solver.towards(destinations[at]);
      for (int source = 0; source < nodes; source++) {
        boolean counts = topology.isEndpoint(source) && lengths[source] != Costs.UNREACHABLE;
        least[at][source] = counts ? costs.costOf(lengths[source]) : 0;
      }
    }
  }

  /** The work of labelling and scoring one candidate. */
  long stepsEach() {
    Topology topology = costs.topology();
    return (long) destinations.length * topology.nodeCount()
        + STEPS_TO_LABEL * Destinations.stepsEach(topology);
  }

  /** The routes' stretches less one, added up; the count stops once it is past {@code enough}. */
  double excess(Routes routes, double enough) {
    double sum = 0;
    for (int at = 0; at < destinations.length && sum <= enough; at++) {
      tree.follow(routes, destinations[at]);
      long[] leastCosts = least[at];
      for (int source = 0; source < leastCosts.length; source++) {
        if (leastCosts[source] > 0) {
          sum +=
              (double) (costs.costOf(tree.length(source)) - leastCosts[source])
                  / leastCosts[source];
        }
      }
    }
    return sum;
  }
}
