package frond.routing.classes;

import frond.routing.plan.Routes;
import frond.routing.plan.TableSweep;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;

/** Finds the most hops that any packet makes. */
final class LongestRoute implements TableSweep.Reader {
  private final RouteTree tree;
  private final int[] hops;
  private int most;

  private LongestRoute(Topology topology, Reachability reachability) {
    tree = new RouteTree(topology, reachability);
    hops = new int[topology.nodeCount()];
  }

  static int hops(Routes routes, Progress progress) {
    Reachability reachability = new Reachability(routes.topology());
    return TableSweep.run(
            routes,
            "counting hops",
            progress,
            () -> new LongestRoute(routes.topology(), reachability))
        .stream()
        .mapToInt(reader -> reader.most)
        .max()
        .orElseThrow();
  }

  @Override
  public void read(int destination, int[] next) {
    tree.grow(destination, next);
    hops[destination] = 0;
    for (int at = 1; at < tree.size(); at++) {
      int node = tree.node(at);
      hops[node] = hops[tree.parent(node)] + 1;
      most = Math.max(most, hops[node]);
    }
  }
}
