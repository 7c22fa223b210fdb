package frond.routing.judge;

import frond.plan.Costs;
import frond.plan.HostGroups;
import frond.routing.path.DemandColumns;
import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.routing.path.RouteDag;
import frond.topologies.model.Topology;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sums over the paths to some destinations. A group of hosts has its sums at its leader. */
final class Tally {
  /** A pair of endpoints, with the lengths of its longest path and of a shortest one. */
  record Pair(int source, int destination, long length, long least, double stretch) {}

  final double[] stretchBySource; // of each host of a group
  final int[] pairsBySource; // likewise
  final double[] routesByChannel;
  final double[] trafficByChannel; // the same array, unless there are demands
  long routeCount;
  double maxStretch = 1;
  @Nullable Pair undelivered;
  @Nullable Pair worst;

  private final Costs costs;
  private final Topology topology;
  private final HostGroups groups;
  private final @Nullable DemandColumns demands;

  Tally(Costs costs, HostGroups groups, @Nullable DemandColumns demands) {
    this.costs = costs;
    this.groups = groups;
    this.demands = demands;
    topology = costs.topology();
    stretchBySource = new double[topology.nodeCount()];
    pairsBySource = new int[topology.nodeCount()];
    routesByChannel = new double[topology.channelCount()];
    trafficByChannel = demands == null ? routesByChannel : new double[topology.channelCount()];
  }

  void count(RouteDag dag, LengthGraph graph, int[] destinations) {
    LeastLengths solver = new LeastLengths(graph);
    int[] nodes = groups.switchesAndLeaders();
    int[] sources = groups.leaders();
    long[] longest = new long[topology.nodeCount()];
    double[] meanCosts = new double[topology.nodeCount()];
    double[] passing = new double[topology.nodeCount()];
    for (int destination : destinations) {
      dag.follow(destination);
      measure(dag, costs, longest);
      boolean shortest = areLeast(longest, destination, graph, nodes);
      long[] least = shortest ? longest : solver.towards(destination);
      if (!shortest) {
        average(dag, longest, least, meanCosts);
      }
      Arrays.fill(passing, 0);
      for (int source : sources) {
        if (source != destination && dag.delivers(source)) {
          countPair(source, destination, longest[source], meanCosts[source], least[source]);
          passing[source] = (double) groups.size(source) * groups.size(destination);
        } else if (source != destination && least[source] != Costs.UNREACHABLE) {
          noteUndelivered(source, destination, least[source]);
        }
      }
      spread(dag, passing, routesByChannel);
      countWithinGroup(destination);
      if (demands != null) {
        demands.towards(destination, passing);
        spread(dag, passing, trafficByChannel);
      }
    }
  }

  /** Whether no link offers a short cut, which takes less work to tell than a search does. */
  private static boolean areLeast(long[] lengths, int destination, LengthGraph graph, int[] nodes) {
    for (int node : nodes) {
      long onward = lengths[node];
      if (onward != Costs.UNREACHABLE && (graph.forwards(node) || node == destination)) {
        long slack = 0;
        for (int at = graph.firstChannel(node), end = graph.firstChannel(node + 1);
            at < end;
            at++) {
          slack |= onward + graph.lengthBack(at) - lengths[graph.head(at)];
        }
        if (slack < 0) {
          return false;
        }
      }
    }
    return true;
  }

  /** Writes the length of each node's longest path, or {@link Costs#UNREACHABLE} if one fails. */
  static void measure(RouteDag dag, Costs costs, long[] longestOut) {
    Arrays.fill(longestOut, Costs.UNREACHABLE);
    longestOut[dag.node(0)] = 0;
    for (int rank = 1; rank < dag.size(); rank++) {
      int node = dag.node(rank);
      long most = 0;
      for (int arc = dag.firstArc(node), end = dag.endArc(node); arc < end; arc++) {
        most = Math.max(most, costs.length(dag.channel(arc)) + longestOut[dag.head(arc)]);
      }
      longestOut[node] = most;
    }
  }

  /** Writes the cost of each node's paths, weighted by their shares. */
  private void average(RouteDag dag, long[] longest, long[] least, double[] costsOut) {
    for (int rank = 0; rank < dag.size(); rank++) {
      int node = dag.node(rank);
      if (longest[node] == least[node]) {
        costsOut[node] = (double) costs.costOf(least[node]);
        continue;
      }
      double mean = 0;
      for (int arc = dag.firstArc(node); arc < dag.endArc(node); arc++) {
        double cost = (double) costs.costOf(costs.length(dag.channel(arc)));
        mean += dag.share(arc) * (cost + costsOut[dag.head(arc)]);
      }
      costsOut[node] = mean;
    }
  }

  /** Sends each node's amount on to the destination, and adds it to the channels on the way. */
  private static void spread(RouteDag dag, double[] amounts, double[] byChannel) {
    for (int rank = dag.size() - 1; rank > 0; rank--) {
      int node = dag.node(rank);
      double amount = amounts[node];
      for (int arc = dag.firstArc(node), end = dag.endArc(node); arc < end; arc++) {
        double part = amount * dag.share(arc);
        byChannel[dag.channel(arc)] += part;
        amounts[dag.head(arc)] += part;
      }
    }
  }

  private void countPair(int source, int destination, long longest, double meanCost, long least) {
    long cost = costs.costOf(longest);
    long leastCost = costs.costOf(least);
    double stretch = cost == leastCost ? 1 : (double) cost / leastCost;
    if (cost > leastCost && (worst == null || stretch > worst.stretch())) {
      worst = new Pair(source, destination, longest, least, stretch);
    }
    int hosts = groups.size(destination);
    routeCount += (long) hosts * groups.size(source);
    if (Double.isFinite(stretch)) {
      stretchBySource[source] += hosts * (cost == leastCost ? 1 : meanCost / leastCost);
      pairsBySource[source] += hosts;
      maxStretch = Math.max(maxStretch, stretch);
    }
  }

  private void noteUndelivered(int source, int destination, long least) {
    if (undelivered == null) {
      undelivered =
          new Pair(source, destination, Costs.UNREACHABLE, least, Double.POSITIVE_INFINITY);
    }
  }

  /** The hosts of one group reach each other by way of their switch, and no way is shorter. */
  private void countWithinGroup(int leader) {
    int others = groups.size(leader) - 1;
    if (others > 0) {
      long routes = (others + 1L) * others;
      int up = topology.channel(leader, 0);
      routesByChannel[up] += (double) routes;
      routesByChannel[topology.reverse(up)] += (double) routes;
      routeCount += routes;
      stretchBySource[leader] += others;
      pairsBySource[leader] += others;
    }
  }

  /** Adds the sums for later destinations. */
  Tally plus(Tally later) {
    Arrays.setAll(stretchBySource, node -> stretchBySource[node] + later.stretchBySource[node]);
    Arrays.setAll(pairsBySource, node -> pairsBySource[node] + later.pairsBySource[node]);
    Arrays.setAll(routesByChannel, at -> routesByChannel[at] + later.routesByChannel[at]);
    if (demands != null) {
      Arrays.setAll(trafficByChannel, at -> trafficByChannel[at] + later.trafficByChannel[at]);
    }
    routeCount += later.routeCount;
    maxStretch = Math.max(maxStretch, later.maxStretch);
    undelivered = undelivered != null ? undelivered : later.undelivered;
    if (later.worst != null && (worst == null || later.worst.stretch() > worst.stretch())) {
      worst = later.worst;
    }
    return this;
  }

  /** Gives each host its own part of what its leader holds. Call it once, when all is summed. */
  Tally sharedOut() {
    for (int node = 0; node < topology.nodeCount(); node++) {
      int leader = groups.leaderOf(node); // never a later node
      if (groups.size(leader) > 1) {
        int up = topology.channel(node, 0);
        int leadersUp = topology.channel(leader, 0);
        int parts = node == leader ? groups.size(leader) : 1;
        routesByChannel[up] = routesByChannel[leadersUp] / parts;
        routesByChannel[topology.reverse(up)] =
            routesByChannel[topology.reverse(leadersUp)] / parts;
        stretchBySource[node] = stretchBySource[leader];
        pairsBySource[node] = pairsBySource[leader];
      }
    }
    return this;
  }
}
