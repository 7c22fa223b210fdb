package frond.routing.scheme.bounded;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.Search;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortChoices;
import frond.routing.path.RouteTree;
import frond.routing.scheme.order.IntervalCover;
import frond.routing.scheme.order.OrderSearch;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds better labels for routes that have already been lengthened. A node may take any port that
 * makes its route no longer; lengths then still fall along every route, so none can loop.
 */
final class Relabelling implements PortChoices {
  private final LengthGraph graph;
  private final long[][] lengths; // by destination and node

  private Relabelling(Routes routes, LengthGraph graph) {
    this.graph = graph;
    lengths = new long[graph.nodeCount()][graph.nodeCount()];
    RouteTree tree = new RouteTree(graph);
    for (int destination : routes.topology().endpoints()) {
      tree.follow(routes, destination);
      Arrays.setAll(lengths[destination], tree::length);
    }
  }

  static Routes of(Routes routes, LengthGraph graph, Search search, Progress progress) {
    Topology topology = routes.topology();
    Relabelling choices = new Relabelling(routes, graph);
    int[] now = IntStream.range(0, graph.nodeCount()).map(routes::nodeWithLabel).toArray();
    int[] order =
        new OrderSearch(choices, topology::isEndpoint, node -> false)
            .improve(List.of(now), search, progress);
    int[] labels = new int[order.length];
    IntStream.range(0, order.length).forEach(label -> labels[order[label]] = label);
    return new Routes(
        topology, labels, IntervalCover.tables(choices, node -> false, order, progress));
  }

  @Override
  public LengthGraph graph() {
    return graph;
  }

  @Override
  public boolean allows(int node, int port, int destination) {
    int channel = graph.firstChannel(node) + port;
    int next = graph.head(channel);
    long now = lengths[destination][node];
    return now != Costs.UNREACHABLE
        && now - lengths[destination][next] >= graph.length(channel)
        && (next == destination || graph.forwards(next));
  }

  @Override
  public int list(int node, int destination, int[] portsOut) {
    int count = 0;
    for (int port = 0; port < graph.degree(node); port++) {
      if (allows(node, port, destination)) {
        portsOut[count++] = port;
      }
    }
    return count;
  }
}
