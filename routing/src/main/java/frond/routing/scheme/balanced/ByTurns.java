package frond.routing.scheme.balanced;

import frond.plan.PortSet;
import frond.routing.path.LengthGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Single ports for the choices that are still open, such that the flows of a shift seldom meet. It
 * is what {@link Climbs} does, for a network of any shape. Hosts come in rack order. Each climbs
 * over the spines by the links that have waited longest, and a node heads for that climb if it can.
 * Otherwise it takes its least loaded port.
 */
final class ByTurns {
  private final Traffic traffic;
  private final ShortestArcs shortest;
  private final Core core;
  private final LengthGraph graph;
  private final int[] levels; // by node: the hops to the nearest host's switch
  private final int[] planes; // by node: the first node at the top that it climbs to
  private final int[] lastClimbs; // by arc
  private final double[] loads; // by arc
  private final int[] joins; // by node: the level at which its way meets the climb in hand

  private ByTurns(Traffic traffic) {
    this.traffic = traffic;
    shortest = traffic.shortest();
    core = shortest.core();
    graph = core.graph();
    levels = new int[core.size()];
    planes = new int[core.size()];
    lastClimbs = new int[core.arcCount()];
    loads = new double[core.arcCount()];
    joins = new int[core.size()];
    Arrays.setAll(levels, node -> core.endpoints(node) > 0 ? 0 : Core.NONE);
    IntArrayList lowestFirst =
        IntArrayList.toList(IntStream.range(0, core.size()).filter(n -> levels[n] == 0));
    for (int at = 0; at < lowestFirst.size(); at++) {
      int node = lowestFirst.getInt(at);
      for (int port = 0; port < graph.degree(node); port++) {
        int next = graph.neighbour(node, port);
        if (levels[next] == Core.NONE) {
          levels[next] = levels[node] + 1;
          lowestFirst.add(next);
        }
      }
    }
    for (int at = lowestFirst.size() - 1; at >= 0; at--) {
      int node = lowestFirst.getInt(at);
      planes[node] = upwards(node).map(arc -> planes[graph.head(arc)]).min().orElse(node);
    }
  }

  static void fillIn(Traffic traffic) {
    Racks racks = traffic.shortest().racks();
    int[] ranks = RackOrder.ranks(racks.core().topology());
    int[] order = racks.all().toArray();
    IntArrays.mergeSort(order, IntComparator.comparingInt(rack -> ranks[racks.leader(rack)]));
    ByTurns turns = new ByTurns(traffic);
    for (int place = 0; place < order.length; place++) {
      turns.route(order[place], place + 1);
    }
  }

  private IntStream upwards(int node) {
    return IntStream.range(graph.firstChannel(node), graph.firstChannel(node + 1))
        .filter(arc -> levels[graph.head(arc)] > levels[node]);
  }

  private void climb(int home, int turn) {
    IntComparator longestWait =
        IntComparator.comparingInt(arc -> lastClimbs[arc])
            .thenComparing(IntComparator.comparingInt(arc -> planes[graph.head(arc)]));
    Arrays.fill(joins, 0);
    for (int node = home; upwards(node).findAny().isPresent(); ) {
      int arc = upwards(node).reduce((a, b) -> longestWait.compare(b, a) < 0 ? b : a).orElseThrow();
      lastClimbs[arc] = turn;
      node = graph.head(arc);
      joins[node] = levels[node];
    }
  }

  private void route(int rack, int turn) {
    climb(shortest.racks().home(rack), turn);
    int[] arcs = shortest.nearestFirst(rack);
    for (int arc : arcs) {
      joins[core.tail(arc)] = Math.max(joins[core.tail(arc)], joins[graph.head(arc)]);
    }
    double[] sent = new double[core.size()];
    shortest.sent(rack, sent);
    for (int at = arcs.length - 1; at >= 0; ) {
      int node = core.tail(arcs[at]);
      int best = arcs[at];
      for (; at >= 0 && core.tail(arcs[at]) == node; at--) {
        int higher = joins[graph.head(arcs[at])] - joins[graph.head(best)];
        best = higher > 0 || (higher == 0 && loads[arcs[at]] <= loads[best]) ? arcs[at] : best;
      }
      if (traffic.choice(node, rack) == Traffic.UNASKED) {
        traffic.choose(node, rack, PortSet.of(best - graph.firstChannel(node)));
      }
      int arc = graph.firstChannel(node) + traffic.ports(node, traffic.choice(node, rack)).port(0);
      loads[arc] += sent[node];
      sent[graph.head(arc)] += sent[node];
    }
  }
}
