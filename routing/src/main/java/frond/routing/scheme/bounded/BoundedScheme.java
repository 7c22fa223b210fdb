package frond.routing.scheme.bounded;

import frond.plan.Routes;
import frond.plan.request.Bounds;
import frond.plan.request.Search;
import frond.routing.path.AllPairs;
import frond.routing.path.Destinations;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.scheme.bounded.Descent.Outcome;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The scheme {@code bounded}: descends from several starts, and keeps the best outcome.
 *
 * <p>The starts are the tables of {@code compact} and of {@code tree}. The result always keeps to
 * the bounds, but need not be the best that does. A node that alone joins K + 1 parts needs an
 * entry for each, so a bound of K is refused at once.
 */
public final class BoundedScheme {
  private static final double MOST_STEPS = 1e9;
  private static final int LEAST_SWEEPS = 6;
  private static final double MOST_SWEEPS = 16;

  /** Each descent holds all pairs. */
  private static final int MOST_NODES_IN_PARALLEL = 2_000;

  private static final double GOOD_STRETCH = 1.05;
  private static final int MOST_NODES_TO_RELABEL = 500;
  private static final int MOST_RELABELLINGS = 3;
  private static final double RELABELLING_EFFORT = 0.03;

  private final Distances distances;
  private final LengthGraph graph;
  private final Bounds bounds;
  private final Search search;
  private final Progress progress;
  private final int sweeps;

  public BoundedScheme(Distances distances, Bounds bounds, Search search, Progress progress) {
    this.distances = distances.find();
    this.bounds = bounds;
    this.search = search;
    this.progress = progress;
    graph = distances.graph();
    double stepsEach =
        (double) graph.nodeCount() * Destinations.stepsEach(distances.costs().topology());
    sweeps =
        (int) Math.max(LEAST_SWEEPS, search.steps(Math.min(MOST_SWEEPS, MOST_STEPS / stepsEach)));
  }

  /** Refuses a network whose pairs do not fit. */
  public static void requireRoom(Topology topology) {
    AllPairs.requireRoom(
        topology, "the bounded scheme", topology.nodeCount(), LiveRoutes.BYTES_PER_PAIR);
  }

  /** The best routes within the bounds that keep the labels of {@code start}, if any are found. */
  public Optional<Routes> keepingLabels(Routes start) {
    return descend(start).map(Outcome::routes);
  }

  /**
   * The best routes within the bounds, if any are found.
   *
   * @param small other starts, such as trees, whose tables are small already
   */
  public Optional<Routes> from(Routes shortest, List<Routes> small) {
    List<Outcome> outcomes =
        graph.nodeCount() <= MOST_NODES_IN_PARALLEL
            ? sideBySide(shortest, small)
            : inTurn(shortest, small);
    return outcomes.stream()
        .reduce((best, other) -> other.beats(best, bounds) ? other : best)
        .map(Outcome::routes);
  }

  private List<Outcome> sideBySide(Routes shortest, List<Routes> small) {
    List<Routes> starts = Stream.concat(Stream.of(shortest), small.stream()).toList();
    return starts.parallelStream()
        .flatMap(start -> descend(start).map(this::relabelled).stream())
        .toList();
  }

  /**
   * In a large network each descent takes long, so a good outcome from the likelier start will do.
   */
  private List<Outcome> inTurn(Routes shortest, List<Routes> small) {
    List<Routes> starts = new ArrayList<>(small);
    starts.add(bounds.limitsStretch() ? starts.size() : 0, shortest);
    List<Outcome> outcomes = new ArrayList<>();
    for (Routes start : starts) {
      if (outcomes.stream()
          .noneMatch(
              outcome ->
                  bounds.limitsStretch()
                      ? 2 * outcome.entries() < shortest.entries()
                      : outcome.meanStretch() <= GOOD_STRETCH)) {
        descend(start).ifPresent(outcomes::add);
      }
    }
    return outcomes;
  }

  private Optional<Outcome> descend(Routes start) {
    return new Descent(distances, start, bounds, progress).run(sweeps);
  }

  /**
   * New labels free entries that full tables can spend. Under a bound on stretch they gain little.
   */
  private Outcome relabelled(Outcome first) {
    Outcome best = first;
    boolean gaining = !bounds.limitsStretch() && graph.nodeCount() <= MOST_NODES_TO_RELABEL;
    for (int round = 0; gaining && round < MOST_RELABELLINGS; round++) {
      Search brief = new Search(search.seed() + round, search.effort() * RELABELLING_EFFORT);
      Optional<Outcome> next = descend(Relabelling.of(best.routes(), graph, brief, progress));
      gaining = next.isPresent() && next.get().beats(best, bounds);
      best = gaining ? next.orElseThrow() : best;
    }
    return best;
  }
}
