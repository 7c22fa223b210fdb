package frond.plan.request;

import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a network's routes. Start from {@link #DEFAULT} or {@link #of}.
 *
 * @param metric null for the topology's default
 * @param root the name of the root for {@code tree} and {@code ils}, or null to search for one
 * @param bounds for {@code bounded}
 * @param demands the traffic that {@code balanced} spreads, or null for one unit between all pairs
 */
public record RoutingRequest(
    Scheme scheme,
    @Nullable Metric metric,
    @Nullable String root,
    Search search,
    Goal goal,
    Bounds bounds,
    @Nullable Demands demands) {
  public static final RoutingRequest DEFAULT = of(Scheme.COMPACT);

  public static RoutingRequest of(Scheme scheme) {
    return new RoutingRequest(
        scheme, null, null, Search.DEFAULT, Goal.ENTRIES, Bounds.DEFAULT, null);
  }

  public Metric metricFor(Topology topology) {
    return metric != null ? metric : Metric.defaultFor(topology);
  }

  public RoutingRequest withScheme(Scheme other) {
    return new RoutingRequest(other, metric, root, search, goal, bounds, demands);
  }

  public RoutingRequest withMetric(@Nullable Metric other) {
    return new RoutingRequest(scheme, other, root, search, goal, bounds, demands);
  }

  public RoutingRequest withRoot(@Nullable String other) {
    return new RoutingRequest(scheme, metric, other, search, goal, bounds, demands);
  }

  public RoutingRequest withSeed(long seed) {
    return withSearch(new Search(seed, search.effort()));
  }

  public RoutingRequest withEffort(double effort) {
    return withSearch(new Search(search.seed(), effort));
  }

  private RoutingRequest withSearch(Search other) {
    return new RoutingRequest(scheme, metric, root, other, goal, bounds, demands);
  }

  public RoutingRequest withGoal(Goal other) {
    return new RoutingRequest(scheme, metric, root, search, other, bounds, demands);
  }

  public RoutingRequest withBounds(Bounds other) {
    return new RoutingRequest(scheme, metric, root, search, goal, other, demands);
  }

  public RoutingRequest withDemands(@Nullable Demands other) {
    return new RoutingRequest(scheme, metric, root, search, goal, bounds, other);
  }
}
