package frond.routing.classes;

import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;
import frond.routing.plan.Costs;
import frond.routing.plan.Metric;
import frond.routing.plan.Routes;
import frond.routing.plan.TableSweep;
import frond.topologies.support.Progress;

/** Finds the most hops that any packet makes. */
final class LongestRoute implements TableSweep.Reader {
  private final Costs costs;
  private final RouteTree tree;
  private int most;

  private LongestRoute(Costs costs, LengthGraph graph) {
    this.costs = costs;
    tree = new RouteTree(graph);
  }

  static int hops(Routes routes, Progress progress) {
    Costs costs = new Costs(routes.topology(), Metric.HOPS);
    LengthGraph graph = LengthGraph.of(costs);
    return TableSweep.run(routes, "counting hops", progress, () -> new LongestRoute(costs, graph))
        .stream()
        .mapToInt(reader -> reader.most)
        .max()
        .orElseThrow();
  }

  @Override
  public void read(int destination, int[] next) {
    tree.follow(destination, next);
    for (int rank = 1; rank < tree.size(); rank++) {
      if (costs.topology().isEndpoint(tree.node(rank))) {
        most = Math.max(most, costs.hopsOf(tree.length(tree.node(rank))));
      }
    }
  }
}
