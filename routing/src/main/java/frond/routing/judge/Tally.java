package frond.routing.judge;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.routing.path.DemandColumns;
import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;
import frond.topologies.model.Topology;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sums over the routes to some destinations. */
final class Tally {
  /** A pair of endpoints, with the lengths of its route and of a shortest one. */
  record Pair(int source, int destination, long length, long least, double stretch) {}

  final double[] stretchBySource;
  final int[] pairsBySource;
  final long[] routesByChannel;
  final double[] trafficByChannel;
  long routeCount;
  double maxStretch = 1;
  @Nullable Pair undelivered;
  @Nullable Pair worst;

  private final Costs costs;
  private final Topology topology;

  Tally(Costs costs) {
    this.costs = costs;
    topology = costs.topology();
    stretchBySource = new double[topology.nodeCount()];
    pairsBySource = new int[topology.nodeCount()];
    routesByChannel = new long[topology.channelCount()];
    trafficByChannel = new double[topology.channelCount()];
  }

  void count(Routes routes, LengthGraph graph, DemandColumns demands, int[] destinations) {
    LeastLengths solver = new LeastLengths(graph);
    RouteTree tree = new RouteTree(graph);
    int[] passing = new int[topology.nodeCount()];
    double[] traffic = new double[topology.nodeCount()];
    for (int destination : destinations) {
      tree.follow(routes, destination);
      long[] least = solver.towards(destination);
      Arrays.fill(passing, 0);
      for (int source = 0; source < least.length; source++) {
        if (source != destination
            && least[source] != Costs.UNREACHABLE
            && topology.isEndpoint(source)) {
          countPair(source, destination, tree.length(source), least[source]);
          passing[source] = 1;
        }
      }
      demands.towards(destination, traffic);
      for (int rank = tree.size() - 1; rank > 0; rank--) {
        int node = tree.node(rank);
        int channel = tree.channel(node);
        routesByChannel[channel] += passing[node];
        trafficByChannel[channel] += traffic[node];
        passing[graph.head(channel)] += passing[node];
        traffic[graph.head(channel)] += traffic[node];
      }
      routeCount += passing[destination];
    }
  }

  private void countPair(int source, int destination, long length, long least) {
    if (length == Costs.UNREACHABLE) {
      if (undelivered == null) {
        undelivered = new Pair(source, destination, length, least, Double.POSITIVE_INFINITY);
      }
      return;
    }
    long cost = costs.costOf(length);
    long leastCost = costs.costOf(least);
    double stretch = cost == leastCost ? 1 : (double) cost / leastCost;
    if (cost > leastCost && (worst == null || stretch > worst.stretch())) {
      worst = new Pair(source, destination, length, least, stretch);
    }
    if (Double.isFinite(stretch)) {
      stretchBySource[source] += stretch;
      pairsBySource[source]++;
      maxStretch = Math.max(maxStretch, stretch);
    }
  }

  /** Adds the sums for later destinations. */
  Tally plus(Tally later) {
    for (int node = 0; node < stretchBySource.length; node++) {
      stretchBySource[node] += later.stretchBySource[node];
      pairsBySource[node] += later.pairsBySource[node];
    }
    for (int channel = 0; channel < routesByChannel.length; channel++) {
      routesByChannel[channel] += later.routesByChannel[channel];
      trafficByChannel[channel] += later.trafficByChannel[channel];
    }
    routeCount += later.routeCount;
    maxStretch = Math.max(maxStretch, later.maxStretch);
    undelivered = undelivered != null ? undelivered : later.undelivered;
    if (later.worst != null && (worst == null || later.worst.stretch() > worst.stretch())) {
      worst = later.worst;
    }
    return this;
  }
}
