package frond.routing.classes;

import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.routing.path.Destinations;
import frond.routing.path.RouteDag;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Picks the routes on which a search tries its ideas; all, if they are few. */
final class Sample {
  private static final long MOST_HOPS = 200_000;
  private static final long MOST_LOOKUPS = 500_000;
  private static final int MOST_PATHS_OF_A_PAIR = 16;

  /**
   * One of the paths of a pair whose packets all arrive.
   *
   * @param forks the channels that it takes at its first nodes with several choices
   * @param draw seeds its choices after those
   */
  record Route(int destination, int source, IntList forks, int draw) {
    static final Comparator<Route> BY_PAIR =
        Comparator.comparingInt(Route::destination).thenComparingInt(Route::source);

    IntList channels(Routes routes) {
      Topology topology = routes.topology();
      SplittableRandom random =
          new SplittableRandom(((long) destination << 32) + ((long) source << 8) + draw);
      IntArrayList channels = new IntArrayList();
      int passed = 0;
      for (int node = source; node != destination; node = topology.head(channels.topInt())) {
        int next = TableSweep.next(routes, node, destination);
        if (IntervalTable.isGroup(next)) {
          int first = topology.channel(node, 0);
          int[] choices =
              routes
                  .table(node)
                  .group(next)
                  .ports()
                  .map(port -> first + port)
                  .filter(topology::carries)
                  .toArray();
          boolean given = choices.length > 1 && passed < forks.size();
          next = given ? forks.getInt(passed++) : choices[random.nextInt(choices.length)];
        }
        channels.add(next);
      }
      return channels;
    }
  }

  private Sample() {}

  /** Paths of the pairs through whose source no other sends, since they contain the others. */
  static List<Route> of(Assignment assignment) {
    Routes routes = assignment.routes();
    HostGroups groups = assignment.groups();
    Topology topology = routes.topology();
    RouteDag dag = RouteDag.of(routes, groups).get();
    List<Route> pairs = new ArrayList<>();
    int[] hops = new int[topology.nodeCount()];
    long allHops = 0;
    long most = 1 + MOST_LOOKUPS / groups.switchesAndLeaders().length;
    for (int destination : Destinations.atMost(groups.leaders(), most)) {
      dag.follow(destination);
      LongestRoute.measure(dag, hops);
      boolean[] crossed = new boolean[topology.nodeCount()];
      for (int rank = dag.size() - 1; rank > 0; rank--) {
        int node = dag.node(rank);
        if (topology.isEndpoint(node) && !crossed[node]) {
          pairs.add(new Route(destination, node, IntList.of(), 0));
          allHops += hops[node];
        }
        for (int arc = dag.firstArc(node); arc < dag.endArc(node); arc++) {
          crossed[dag.head(arc)] |= crossed[node] || topology.isEndpoint(node);
        }
      }
    }
    Random random = new Random(1);
    double share = (double) MOST_HOPS / allHops;
    int draws = routes.groups() == 0 ? 1 : (int) Math.max(1, Math.min(MOST_PATHS_OF_A_PAIR, share));
    return pairs.stream()
        .filter(pair -> random.nextDouble() < share)
        .flatMap(
            pair ->
                IntStream.range(0, draws)
                    .mapToObj(
                        draw -> new Route(pair.destination(), pair.source(), pair.forks(), draw)))
        .toList();
  }
}
