package frond.routing.classes;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.Metric;
import frond.routing.path.Destinations;
import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Random;

/** Picks the routes on which a search tries its ideas; all, if they are few. */
final class Sample {
  private static final long MOST_HOPS = 200_000;
  private static final long MOST_LOOKUPS = 500_000;

  private Sample() {}

  /** A source and a destination in one long. */
  static long pair(int source, int destination) {
    return (long) destination << Integer.SIZE | source;
  }

  static int source(long pair) {
    return (int) pair;
  }

  static int destination(long pair) {
    return (int) (pair >> Integer.SIZE);
  }

  /** Pairs through whose source no other sends, since their routes contain the others. */
  static LongList pairs(Routes routes) {
    Topology topology = routes.topology();
    Costs costs = new Costs(topology, Metric.HOPS);
    RouteTree tree = new RouteTree(LengthGraph.of(costs));
    LongList pairs = new LongArrayList();
    long allHops = 0;
    for (int destination : Destinations.atMost(topology, 1 + MOST_LOOKUPS / topology.nodeCount())) {
      tree.follow(routes, destination);
      boolean[] crossed = new boolean[topology.nodeCount()];
      for (int rank = tree.size() - 1; rank > 0; rank--) {
        int node = tree.node(rank);
        if (topology.isEndpoint(node) && !crossed[node]) {
          pairs.add(pair(node, destination));
          allHops += costs.hopsOf(tree.length(node));
        }
        crossed[topology.head(tree.channel(node))] |= crossed[node] || topology.isEndpoint(node);
      }
    }
    Random random = new Random(1);
    double share = (double) MOST_HOPS / allHops;
    return LongArrayList.toList(pairs.longStream().filter(pair -> random.nextDouble() < share));
  }
}
