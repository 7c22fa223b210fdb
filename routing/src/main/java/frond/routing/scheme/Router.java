package frond.routing.scheme;

import frond.routing.plan.Costs;
import frond.routing.plan.Routes;
import frond.routing.scheme.compact.CompactScheme;
import frond.routing.scheme.tree.TreeSchemes;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.stream.IntStream;

/** Runs the schemes. */
public final class Router {
  private Router() {}

  /** The labels and tables that a request asks for. */
  public static Routes route(Topology topology, RoutingRequest request, Progress progress) {
    Costs costs = new Costs(topology, request.metricFor(topology));
    int root = request.root() == null ? 0 : topology.requireNode(request.root());
    int[] labels =
        request.labels() == null
            ? IntStream.range(0, topology.nodeCount()).toArray()
            : request.labels().stream().mapToInt(Integer::intValue).toArray();
    return switch (request.scheme()) {
      case SHORTEST -> ShortestScheme.route(costs, labels, progress);
      case COMPACT ->
          request.labels() != null
              ? CompactScheme.withLabels(costs, labels, progress)
              : CompactScheme.route(costs, request.search(), progress).routes();
      case TREE -> new TreeSchemes(costs).tree(root);
      case ILS -> new TreeSchemes(costs).ils(root);
      case BALANCED, BOUNDED -> throw new BadInputException(request.scheme() + " is not built yet");
    };
  }
}
