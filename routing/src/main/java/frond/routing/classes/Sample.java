package frond.routing.classes;

import frond.routing.path.Destinations;
import frond.routing.plan.Routes;
import frond.routing.plan.TableSweep;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Random;

/** Picks the routes on which a search tries its ideas; all, if they are few. */
final class Sample {
  private static final long MOST_HOPS = 200_000;
  private static final long MOST_LOOKUPS = 500_000;

  private Sample() {}

  /** {@link Pair}s whose source is a leaf of its route tree, since theirs contain other routes. */
  static LongList pairs(Routes routes) {
    Topology topology = routes.topology();
    RouteTree tree = new RouteTree(topology, new Reachability(topology));
    LongList pairs = new LongArrayList();
    long allHops = 0;
    for (int destination : Destinations.atMost(topology, 1 + MOST_LOOKUPS / topology.nodeCount())) {
      tree.grow(destination, TableSweep.column(routes, destination));
      int[] hops = new int[topology.nodeCount()];
      boolean[] inner = new boolean[hops.length];
      for (int at = 1; at < tree.size(); at++) {
        int node = tree.node(at);
        hops[node] = hops[tree.parent(node)] + 1;
        inner[tree.parent(node)] = true;
      }
      for (int at = 1; at < tree.size(); at++) {
        if (!inner[tree.node(at)]) {
          pairs.add(Pair.of(tree.node(at), destination));
          allHops += hops[tree.node(at)];
        }
      }
    }
    Random random = new Random(1);
    double share = (double) MOST_HOPS / allHops;
    return LongArrayList.toList(pairs.longStream().filter(pair -> random.nextDouble() < share));
  }
}
