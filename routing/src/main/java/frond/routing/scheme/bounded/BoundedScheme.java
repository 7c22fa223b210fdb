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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
   * The best routes within the bounds, if any are found. Each start delivers all pairs, and lends
   * its labels to one descent.
   */
  public static Optional<Routes> route(
      Costs costs,
      Routes shortest,
      List<Routes> trees,
      Bounds bounds,
      Search search,
      Progress progress) {
    Topology topology = costs.topology();
    LengthGraph graph = LengthGraph.of(costs);
    double stepsEach = (double) topology.nodeCount() * Destinations.stepsEach(topology);
    int sweeps =
        (int) Math.max(LEAST_SWEEPS, search.steps(Math.min(MOST_SWEEPS, MOST_STEPS / stepsEach)));
    Function<Routes, Stream<Outcome>> descend =
        start -> new Descent(costs, graph, start, bounds, progress).run(sweeps).stream();
    List<Outcome> outcomes = new ArrayList<>();
    if (topology.nodeCount() <= MOST_NODES_IN_PARALLEL) {
      outcomes.addAll(
          Stream.concat(Stream.of(shortest), trees.stream()).toList().parallelStream()
              .flatMap(descend)
              .toList());
    } else {
      trees.stream().flatMap(descend).forEach(outcomes::add);
      // Shortest routes seldom shrink by half, so then their descent is not worth its time.
      if (!bounds.limitsStretch()
          || outcomes.stream().noneMatch(outcome -> 2 * outcome.entries() < shortest.entries())) {
        descend.apply(shortest).forEach(outcomes::add);
      }
    }
    return outcomes.stream()
        .reduce((best, other) -> other.beats(best, bounds) ? other : best)
        .map(Outcome::routes);
  }
}
