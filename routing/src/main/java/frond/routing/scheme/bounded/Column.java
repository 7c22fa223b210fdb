package frond.routing.scheme.bounded;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;

/**
 * What {@link LiveRoutes} keeps about the routes to one destination, by node. "Upstream" of a node
 * is every source whose route passes it, itself included.
 */
final class Column {
  /** In place of a least cost, where no packet starts. */
  static final float NO_SOURCE = -1;

  final int[] ports;
  final long[] lengths;
  final float[] leastCosts; // rounded down
  final float[] weights; // the stretch that one more unit of cost adds upstream
  final float[] rooms; // the most that the route may cost, for the sake of all upstream
  double excess; // the routes' stretches less one, added up
  int pairs;

  Column(Costs costs, LengthGraph graph, Shortcuts routes, double maxStretch) {
    int nodes = graph.nodeCount();
    ports = new int[nodes];
    lengths = new long[nodes];
    leastCosts = new float[nodes];
    weights = new float[nodes];
    rooms = new float[nodes];
    RouteTree tree = routes.tree();
    for (int node = 0; node < nodes; node++) {
      ports[node] = IntervalTable.NO_PORT;
      lengths[node] = tree.length(node);
      leastCosts[node] = NO_SOURCE;
      if (costs.topology().isEndpoint(node)
          && lengths[node] > 0
          && lengths[node] != Costs.UNREACHABLE) {
        long least = costs.costOf(routes.leastLength(node));
        leastCosts[node] = roundedDown((double) least);
        weights[node] = 1 / Math.max(1, leastCosts[node]);
        excess += (double) (costs.costOf(lengths[node]) - least) / Math.max(1, least);
        pairs++;
      }
      rooms[node] = room(leastCosts[node], maxStretch);
    }
    for (int rank = tree.size() - 1; rank > 0; rank--) {
      int node = tree.node(rank);
      int channel = tree.channel(node);
      int next = graph.head(channel);
      ports[node] = channel - graph.firstChannel(node);
      weights[next] += weights[node];
      rooms[next] =
          Math.min(rooms[next], roomPast(rooms[node], costs.costOf(graph.length(channel))));
    }
  }

  /** The most that a source's own route may cost. */
  static float room(float leastCost, double maxStretch) {
    return leastCost == NO_SOURCE || Double.isInfinite(maxStretch)
        ? Float.POSITIVE_INFINITY
        : roundedDown(maxStretch * leastCost);
  }

  /** What is left of a room after a hop. */
  static float roomPast(float room, long hopCost) {
    return roundedDown((double) room - hopCost);
  }

  private static float roundedDown(double value) {
    float near = (float) value;
    return near > value ? Math.nextDown(near) : near;
  }
}
