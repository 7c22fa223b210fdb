package frond.plan.request;

import frond.topologies.model.Demands;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a network's routes. Start from {@link #DEFAULT} or {@link #of}.
 *
 * @param metric null for the topology's default
 * @param root the name of the root for {@code tree} and {@code ils}, or null to search for one
 * @param bounds for {@code bounded}
 * @param paths the most ports that an entry may have
 * @param demands the traffic that {@code balanced} spreads, or null for one unit between all pairs
 */
public record RoutingRequest(
    Scheme scheme,
    @Nullable Metric metric,
    @Nullable String root,
    Search search,
    Goal goal,
    Bounds bounds,
    int paths,
    @Nullable Demands demands) {
  public static final int ANY_PATHS = Integer.MAX_VALUE;
  public static final RoutingRequest DEFAULT = of(Scheme.BALANCED);

  public RoutingRequest {
    if (paths < 1) {
      throw new BadInputException("`paths` must be at least 1, not " + paths);
    }
  }

  public static RoutingRequest of(Scheme scheme) {
    return new RoutingRequest(
        scheme, null, null, Search.DEFAULT, Goal.ENTRIES, Bounds.DEFAULT, ANY_PATHS, null);
  }

  public Metric metricFor(Topology topology) {
    return metric != null ? metric : Metric.defaultFor(topology);
  }

  public RoutingRequest withScheme(Scheme other) {
    return new RoutingRequest(other, metric, root, search, goal, bounds, paths, demands);
  }

  public RoutingRequest withMetric(@Nullable Metric other) {
    return new RoutingRequest(scheme, other, root, search, goal, bounds, paths, demands);
  }

  public RoutingRequest withRoot(@Nullable String other) {
    return new RoutingRequest(scheme, metric, other, search, goal, bounds, paths, demands);
  }

  public RoutingRequest withSeed(long seed) {
    return withSearch(new Search(seed, search.effort()));
  }

  public RoutingRequest withEffort(double effort) {
    return withSearch(new Search(search.seed(), effort));
  }

  private RoutingRequest withSearch(Search other) {
    return new RoutingRequest(scheme, metric, root, other, goal, bounds, paths, demands);
  }

  public RoutingRequest withGoal(Goal other) {
    return new RoutingRequest(scheme, metric, root, search, other, bounds, paths, demands);
  }

  public RoutingRequest withBounds(Bounds other) {
    return new RoutingRequest(scheme, metric, root, search, goal, other, paths, demands);
  }

  public RoutingRequest withPaths(int most) {
    return new RoutingRequest(scheme, metric, root, search, goal, bounds, most, demands);
  }

  public RoutingRequest withDemands(@Nullable Demands other) {
    return new RoutingRequest(scheme, metric, root, search, goal, bounds, paths, other);
  }
}
