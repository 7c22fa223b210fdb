package frond.routing.scheme.bounded;

import frond.routing.path.AllPairs;
import frond.routing.path.Destinations;
import frond.routing.path.LengthGraph;
import frond.routing.plan.Costs;
import frond.routing.plan.Routes;
import frond.routing.scheme.bounded.Descent.Outcome;
import frond.routing.scheme.search.Search;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The scheme {@code bounded}: descends from several starts, and keeps the best outcome. */
public final class BoundedScheme {
  private static final double MOST_STEPS = 1e9;
  private static final int LEAST_SWEEPS = 6;
  private static final double MOST_SWEEPS = 16;

  /** Up to here the starts run side by side; each holds all pairs. */
  private static final int MOST_NODES_IN_PARALLEL = 2_000;

  private BoundedScheme() {}

  /** Refuses a network whose pairs do not fit. */
  public static void requireRoom(Topology topology) {
    AllPairs.requireRoom(
        topology, "the bounded scheme", topology.nodeCount(), LiveRoutes.BYTES_PER_PAIR);
  }

  /**
   * The best routes within the bounds, if any are found.
   *
   * @param starts routes that deliver all pairs, each of which lends its labels to one descent
   */
  public static Optional<Routes> route(
      Costs costs, List<Routes> starts, Bounds bounds, Search search, Progress progress) {
    Topology topology = costs.topology();
    LengthGraph graph = LengthGraph.of(costs);
    double stepsEach = (double) topology.nodeCount() * Destinations.stepsEach(topology);
    int sweeps =
        (int) Math.max(LEAST_SWEEPS, search.steps(Math.min(MOST_SWEEPS, MOST_STEPS / stepsEach)));
    AtomicInteger done = new AtomicInteger();
    Runnable report =
        () ->
            progress.report(
                "shrinking the tables", done.incrementAndGet(), (long) sweeps * starts.size());
    Stream<Routes> each =
        topology.nodeCount() <= MOST_NODES_IN_PARALLEL ? starts.parallelStream() : starts.stream();
    List<Outcome> outcomes =
        each.flatMap(
                start ->
                    new Descent(costs, graph, start, bounds, progress).run(sweeps, report).stream())
            .toList();
    return outcomes.stream()
        .reduce((best, other) -> other.beats(best, bounds) ? other : best)
        .map(Outcome::routes);
  }
}
