package frond.routing.scheme.bounded;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Brings one destination's routes within a bound on stretch by changing few ports. A source whose
 * route is too long follows a shortest path, but only until the old route from there is good enough
 * (as in Khuller, Raghavachari and Young's light trees). One for each thread.
 */
final class Shortcuts {
  private final Costs costs;
  private final LengthGraph graph;
  private final double maxStretch;
  private final IntFunction<long[]> solver;
  private final int[] nearestFirst;
  private final RouteTree tree;
  private final int[] next;
  private final long[] lengths; // at most these: a shortcut also helps routes that are not updated
  private long[] least = {};

  Shortcuts(Distances distances, double maxStretch) {
    costs = distances.costs();
    graph = distances.graph();
    this.maxStretch = maxStretch;
    solver = distances.solver();
    nearestFirst = new int[graph.nodeCount()];
    tree = new RouteTree(graph);
    next = new int[graph.nodeCount()];
    lengths = new long[graph.nodeCount()];
  }

  /** Takes up a destination; {@link #tree} then holds its mended routes. */
  void mend(Routes routes, int destination) {
    tree.follow(routes, destination);
    least = solver.apply(destination);
    if (Double.isInfinite(maxStretch)) {
      return;
    }
    Arrays.setAll(lengths, tree::length);
    Arrays.setAll(
        next,
        node -> lengths[node] == Costs.UNREACHABLE ? RouteTree.NO_CHANNEL : tree.channel(node));
    boolean changed = false;
    int reached = graph.nearestFirst(destination, least, nearestFirst);
    for (int rank = 1; rank < reached; rank++) {
      int source = nearestFirst[rank];
      if (next[source] != RouteTree.NO_CHANNEL) {
        lengths[source] = graph.length(next[source]) + lengths[graph.head(next[source])];
      }
      if (costs.topology().isEndpoint(source) && !fits(source, lengths[source])) {
        shorten(source, destination);
        changed = true;
      }
    }
    if (changed) {
      tree.follow(destination, next);
    }
  }

  private boolean fits(int source, long length) {
    return length < Costs.UNREACHABLE
        && costs.costOf(length) <= maxStretch * costs.costOf(least[source]);
  }

  private void shorten(int source, int destination) {
    int end = source;
    do {
      next[end] = bestShortest(end, destination);
      end = graph.head(next[end]);
    } while (!fits(source, least[source] - least[end] + lengths[end]));
    for (int node = source; node != end; node = graph.head(next[node])) {
      lengths[node] = least[node] - least[end] + lengths[end];
    }
  }

  /** Of the node's shortest channels, the one whose far end has the best route already. */
  private int bestShortest(int node, int destination) {
    int best = RouteTree.NO_CHANNEL;
    long leastExcess = Long.MAX_VALUE;
    for (int channel = graph.firstChannel(node);
        channel < graph.firstChannel(node + 1);
        channel++) {
      long excess = lengths[graph.head(channel)] - least[graph.head(channel)];
      if (excess < leastExcess && graph.startsShortestRoute(node, channel, destination, least)) {
        leastExcess = excess;
        best = channel;
      }
    }
    return best;
  }

  RouteTree tree() {
    return tree;
  }

  long leastLength(int node) {
    return least[node];
  }
}
