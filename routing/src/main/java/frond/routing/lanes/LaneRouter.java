package frond.routing.lanes;

import frond.plan.Routes;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.scheme.Router;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Spreads single paths over a fabric so that no lane can deadlock, for switches that cannot move a
 * packet to another lane. The switches with hosts are cut into runs in rack order, and the packets
 * for each run have a lane. Each host has one link, and all links count alike.
 *
 * <p>It sets out from several starts: the scheme {@code balanced} where there are spines, dimension
 * order on a grid, and up*&#47;down* or a bare spanning tree from roots at random. Each gets a
 * short {@link PathSearch}, and the best a long one.
 */
public final class LaneRouter {
  private static final long FEWEST_STEPS = 400_000_000;
  private static final long MOST_STEPS = 3_000_000_000L;

  /** A sweep takes about 20 steps for each host and arc. */
  private static final long STEPS_PER_HOST_AND_ARC = 500;

  private static final int MOST_STARTS = 24;

  // The sharpness of each sweep: at first all links count, and in the end only the worst.
  private static final int[] SHORT_SEARCH = {1, 2, 3, 3, 4};
  private static final int[] LONG_SEARCH = {2, 3, 3, 3, 4, 4, 4, 3, 3, 4, 4, 4, 5, 5, 5, 5};

  private record Result(Layout layout, Spread spread) {}

  private final SwitchGraph graph;
  private final RoutingRequest request;
  private final Progress progress;
  private final Random random;
  private final long budget;
  private long spent;

  private LaneRouter(SwitchGraph graph, RoutingRequest request, Progress progress) {
    this.graph = graph;
    this.request = request;
    this.progress = progress;
    random = new Random(request.search().seed());
    long steps = Math.min(MOST_STEPS, Math.max(FEWEST_STEPS, STEPS_PER_HOST_AND_ARC * pass()));
    budget = (long) (request.search().effort() * steps);
  }

  /** Whether all links work both ways or neither, and each host has one, to a switch. */
  public static boolean suits(Topology fabric) {
    int[] endpoints = fabric.endpoints();
    int hosts = new SwitchGraph(fabric).hosts.length;
    return hosts > 0
        && hosts
            == Arrays.stream(endpoints)
                .filter(n -> !fabric.isHost(n) || fabric.degree(n) > 0)
                .count()
        && Arrays.stream(endpoints).allMatch(n -> !fabric.isHost(n) || fabric.degree(n) <= 1)
        && IntStream.range(0, fabric.channelCount())
            .allMatch(
                channel -> fabric.carries(channel) == fabric.carries(fabric.reverse(channel)));
  }

  /**
   * Single paths that need one lane: those given if they do, and else new ones under the same
   * labels. They also stay where the topology does not suit, or is too large for a search.
   */
  public static Routes onOneLane(Routes routes, RoutingRequest request, Progress progress) {
    LaneRouter router = new LaneRouter(new SwitchGraph(routes.topology()), request, progress);
    if (!suits(routes.topology()) || STEPS_PER_HOST_AND_ARC * router.pass() > MOST_STEPS) {
      return routes;
    }
    TurnGraph turns = new TurnGraph(router.graph);
    Paths.of(router.graph, routes).countTurns(new TurnGraph[] {turns}, new int[router.graph.size]);
    return turns.sort() ? routes : router.best(1).paths().replace(routes);
  }

  /**
   * Routes a fabric that {@linkplain #suits suits}.
   *
   * @param addresses how many sets of paths to make, which differ where they can
   * @param request gives the seed and the effort
   */
  public static LaneRoutes route(
      Topology fabric, int maxLanes, int addresses, RoutingRequest request, Progress progress) {
    LaneRouter router = new LaneRouter(new SwitchGraph(fabric), request, progress);
    Layout best = router.best(maxLanes);
    return new LaneRoutes(router.alternatives(best, addresses), best.lanes(), best.tree());
  }

  private long pass() {
    return (long) graph.hosts.length * graph.arcCount();
  }

  private Layout best(int maxLanes) {
    int[] racks = graph.racks();
    List<Result> results = new ArrayList<>();
    if (racks.length < graph.size) {
      RoutingRequest single = request.withScheme(Scheme.BALANCED).withPaths(1);
      Paths balanced = Paths.of(graph, Router.route(graph.topology, single, progress));
      Optional<Layout> layout = Layout.onOneLane(balanced);
      if (layout.isPresent() && balanced.spread().worstShift() <= 1) { // nothing can be better
        return layout.get();
      }
      layout
          .flatMap(start -> improved(start.copy(), SHORT_SEARCH, budget / 2))
          .ifPresent(results::add);
    }
    Optional<int[]> dimensions = Dimensions.of(graph);
    // Where shortest routes need one lane, more would gain nothing.
    int lanes = results.isEmpty() ? Math.min(maxLanes, racks.length) : 1;
    for (int at = 0; results.isEmpty() || (at < MOST_STARTS && spent < budget / 2); at++) {
      progress.report("spreading routes", spent, Math.max(spent, budget));
      boolean byDimensions = dimensions.isPresent() && at % 4 == 0;
      spent += pass();
      start(racks, lanes, byDimensions ? dimensions.get() : new int[graph.arcCount()], at % 2 == 1)
          .flatMap(start -> improved(start, SHORT_SEARCH, budget / 2))
          .ifPresent(results::add);
      if (results.size() > 1) {
        results.remove(results.get(1).spread().isBetterThan(results.get(0).spread()) ? 0 : 1);
      }
    }
    return improved(results.get(0).layout(), LONG_SEARCH, budget - spent).orElseThrow().layout();
  }

  private Optional<Layout> start(int[] racks, int laneCount, int[] dimensions, boolean treeOnly) {
    int[] lanes = new int[graph.size];
    IntStream.range(0, racks.length)
        .forEach(at -> lanes[racks[at]] = at * laneCount / racks.length);
    List<Orientation> orientations = new ArrayList<>();
    List<FirstPaths.Rule> rules = new ArrayList<>();
    for (int each = 0; each < laneCount; each++) {
      int lane = each;
      int[] own = Arrays.stream(racks).filter(rack -> lanes[rack] == lane).toArray();
      Orientation orientation = new Orientation(graph, own[random.nextInt(own.length)], dimensions);
      orientations.add(orientation);
      MulticastTree tree = orientation.tree();
      rules.add(treeOnly ? (in, out) -> tree.has(in) : orientation::allows);
    }
    return FirstPaths.under(graph, host -> rules.get(lanes[graph.home[host]]))
        .map(paths -> new Layout(paths, lanes, orientations.get(0).tree()));
  }

  /** The best that a search sees on its way; empty if the start has a cycle. */
  private Optional<Result> improved(Layout start, int[] sharpnesses, long steps) {
    return start
        .turns()
        .map(
            turns -> {
              PathSearch search = new PathSearch(start.paths(), start.lanes(), turns, random);
              Result best = new Result(start.copy(), search.spread());
              for (int at = 0; at < sharpnesses.length && search.steps() < steps; at++) {
                search.sweep(sharpnesses[at], steps);
                if (search.spread().isBetterThan(best.spread())) {
                  best = new Result(start.copy(), search.spread());
                }
              }
              spent += search.steps();
              return best;
            });
  }

  /** The best paths, and further ones that fit on the same lanes beside them. */
  private List<Paths> alternatives(Layout best, int count) {
    List<Paths> all = new ArrayList<>(List.of(best.paths()));
    if (count > 1) {
      TurnGraph[] turns = best.turns().orElseThrow();
      int fewestHosts =
          Arrays.stream(graph.home).map(at -> graph.hostsAt[at].length).min().orElseThrow();
      for (int address = 1; address < count; address++) {
        Paths paths = best.paths().rotated(address);
        paths.countTurns(turns, best.lanes());
        // Where the first paths are free of collisions, so are their rotations: leave them so.
        if (fewestHosts < count || best.paths().spread().worstShift() > 1) {
          new PathSearch(paths, best.lanes(), turns, random).divergeFrom(all);
        }
        all.add(paths);
      }
    }
    return all;
  }
}
