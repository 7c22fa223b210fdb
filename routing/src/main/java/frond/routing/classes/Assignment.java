package frond.routing.classes;

import frond.plan.HostGroups;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.routing.classes.Sample.Route;
import frond.routing.path.RouteDag;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.function.Supplier;

/**
 * What all routes do under some orders.
 *
 * @param groups the hosts for which {@code usage} names only their leader
 * @param classes how many classes they take, which may be more than there are orders
 * @param overflows how often, over all destinations, a channel's packets step past the last order
 * @param examples some of the routes that do so, in order of their pairs
 */
record Assignment(
    Routes routes,
    HostGroups groups,
    PoolOrders orders,
    Usage usage,
    int classes,
    long overflows,
    List<Route> examples) {
  private static final int MOST_EXAMPLES = 20_000;

  static Assignment of(Routes routes, PoolOrders orders, Progress progress) {
    Usage usage = new Usage(orders.pools());
    HostGroups groups = HostGroups.of(routes);
    Supplier<RouteDag> dags = RouteDag.of(routes, groups);
    int examplesEach = 1 + MOST_EXAMPLES / Math.max(1, groups.leaders().length);
    List<ClassSweep> parts =
        TableSweep.run(
            routes,
            groups,
            "assigning classes",
            progress,
            () -> new ClassSweep(orders, usage, dags.get(), examplesEach));
    return new Assignment(
        routes,
        groups,
        orders,
        usage,
        parts.stream().mapToInt(ClassSweep::classes).max().orElseThrow(),
        parts.stream().mapToLong(ClassSweep::overflows).sum(),
        parts.stream().flatMap(part -> part.examples().stream()).sorted(Route.BY_PAIR).toList());
  }

  /** The work of making it. */
  long lookups() {
    return (long) groups.switchesAndLeaders().length * groups.leaders().length;
  }

  /** Merges the highest classes into one, as far as their moves together have no cycle. */
  Assignment merged() {
    int top = classes - 1;
    int[] order = orders.ranks(top);
    for (; top > 0; top--) {
      Digraph moves = usage.moves(orders.regions(), top - 1);
      int[] ranks = PoolOrders.ranksOf(moves.depthFirstOrder());
      if (!moves.ascends(ranks)) {
        break;
      }
      order = ranks;
    }
    Usage capped = top == classes - 1 ? usage : usage.cappedAt(top);
    return new Assignment(
        routes, groups, orders.endingWith(top, order), capped, top + 1, 0, List.of());
  }
}
