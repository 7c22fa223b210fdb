package frond.routing.classes;

import frond.plan.HostGroups;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.routing.path.RouteDag;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.function.Supplier;

/** Finds the most hops that any packet makes, whatever is chosen for it. */
final class LongestRoute implements TableSweep.Reader {
  private static final int HOPS_WITHIN_A_GROUP = 2;

  private final Topology topology;
  private final HostGroups groups;
  private final RouteDag dag;
  private final int[] hops;
  private int most;

  private LongestRoute(Topology topology, HostGroups groups, RouteDag dag) {
    this.topology = topology;
    this.groups = groups;
    this.dag = dag;
    hops = new int[topology.nodeCount()];
  }

  static int hops(Routes routes, Progress progress) {
    HostGroups groups = HostGroups.of(routes);
    Supplier<RouteDag> dags = RouteDag.of(routes, groups);
    return TableSweep.run(
            routes,
            groups,
            "counting hops",
            progress,
            () -> new LongestRoute(routes.topology(), groups, dags.get()))
        .stream()
        .mapToInt(reader -> reader.most)
        .max()
        .orElseThrow();
  }

  /** Writes the hops of the longest path of each node that delivers. */
  static void measure(RouteDag dag, int[] hopsOut) {
    for (int rank = 0; rank < dag.size(); rank++) {
      int node = dag.node(rank);
      int longest = 0;
      for (int arc = dag.firstArc(node), end = dag.endArc(node); arc < end; arc++) {
        longest = Math.max(longest, 1 + hopsOut[dag.head(arc)]);
      }
      hopsOut[node] = longest;
    }
  }

  @Override
  public void read(int destination, int[] next) {
    dag.follow(destination, next);
    measure(dag, hops);
    for (int rank = 1; rank < dag.size(); rank++) {
      if (topology.isEndpoint(dag.node(rank))) {
        most = Math.max(most, hops[dag.node(rank)]);
      }
    }
    if (groups.size(destination) > 1) {
      most = Math.max(most, HOPS_WITHIN_A_GROUP);
    }
  }
}
