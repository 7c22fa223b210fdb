package frond.routing.classes;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.plan.request.Metric;
import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;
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
