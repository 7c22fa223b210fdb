package frond.plan.request;

import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a network's routes. Start from {@link #DEFAULT} or {@link #of}.
 *
 * @param metric null for the topology's default
 * @param root the name of the root for {@code tree} and {@code ils}, or null to search for one
 * @param bounds for {@code bounded}
 * @param demands the traffic that {@code balanced} spreads, or null for one unit between all pairs
 * @param labels each node's label, to be kept by all schemes but {@code tree} and {@code ils}; or
 *     null to let the scheme choose
 */
public record RoutingRequest(
    Scheme scheme,
    @Nullable Metric metric,
    @Nullable String root,
    Search search,
    Goal goal,
    Bounds bounds,
    @Nullable Demands demands,
    @Nullable List<Integer> labels) {
  public static final RoutingRequest DEFAULT = of(Scheme.COMPACT);

  public static RoutingRequest of(Scheme scheme) {
    return new RoutingRequest(
        scheme, null, null, Search.DEFAULT, Goal.ENTRIES, Bounds.DEFAULT, null, null);
  }

  public Metric metricFor(Topology topology) {
    return metric != null ? metric : Metric.defaultFor(topology);
  }

  public RoutingRequest withScheme(Scheme other) {
    return new RoutingRequest(other, metric, root, search, goal, bounds, demands, labels);
  }

  public RoutingRequest withMetric(@Nullable Metric other) {
    return new RoutingRequest(scheme, other, root, search, goal, bounds, demands, labels);
  }

  public RoutingRequest withRoot(@Nullable String other) {
    return new RoutingRequest(scheme, metric, other, search, goal, bounds, demands, labels);
  }

  public RoutingRequest withSeed(long seed) {
    return withSearch(new Search(seed, search.effort()));
  }

  public RoutingRequest withEffort(double effort) {
    return withSearch(new Search(search.seed(), effort));
  }

  private RoutingRequest withSearch(Search other) {
    return new RoutingRequest(scheme, metric, root, other, goal, bounds, demands, labels);
  }

  public RoutingRequest withGoal(Goal other) {
    return new RoutingRequest(scheme, metric, root, search, other, bounds, demands, labels);
  }

  public RoutingRequest withBounds(Bounds other) {
    return new RoutingRequest(scheme, metric, root, search, goal, other, demands, labels);
  }

  public RoutingRequest withDemands(@Nullable Demands other) {
    return new RoutingRequest(scheme, metric, root, search, goal, bounds, other, labels);
  }

  /** For routing again after a failure, with the addresses that hosts already know. */
  public RoutingRequest keepingLabels(int[] labelByNode) {
    List<Integer> kept = IntStream.of(labelByNode).boxed().toList();
    return new RoutingRequest(scheme, metric, root, search, goal, bounds, demands, kept);
  }
}
