package frond.routing.scheme.balanced;

import frond.plan.PortSet;
import frond.plan.Routes;
import frond.routing.path.LengthGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.Map;

/** The choices from which the search sets out. Each fills in only those that are still open. */
final class Starts {
  private Starts() {}

  /** The ports of some tables, as far as they are shortest. */
  static void fromTables(Traffic traffic, Routes routes) {
    ShortestArcs shortest = traffic.shortest();
    Racks racks = shortest.racks();
    for (int number = 0; number < racks.core().size(); number++) {
      int node = number;
      Racks.Row row = racks.read(routes, node);
      for (int each = 0; each < racks.count(); each++) {
        int rack = each;
        PortSet ports = row.towards(rack);
        if (ports != null && ports.size() == 1 && shortest.allows(node, ports.port(0), rack)) {
          traffic.choose(node, rack, ports);
        } else if (ports != null) {
          ports
              .filter(port -> shortest.allows(node, port, rack))
              .ifPresent(left -> traffic.choose(node, rack, left));
        }
      }
    }
  }

  /** All shortest ports, with shares as their capacities. */
  static Racks.Row allPorts(ShortestArcs shortest, int node) {
    int[] ports = new int[shortest.core().graph().degree(node)];
    Map<IntList, PortSet> sets = new HashMap<>();
    return rack -> {
      int count = shortest.list(node, rack, ports);
      return count == 0
          ? null
          : sets.computeIfAbsent(
              new IntArrayList(ports, 0, count),
              all -> shortest.core().evenly(node, all.toIntArray()));
    };
  }

  static void allPorts(Traffic traffic) {
    Racks racks = traffic.shortest().racks();
    for (int node = 0; node < racks.core().size(); node++) {
      Racks.Row row = allPorts(traffic.shortest(), node);
      for (int rack = 0; rack < racks.count(); rack++) {
        PortSet ports = traffic.choice(node, rack) == Traffic.UNASKED ? row.towards(rack) : null;
        if (ports != null) {
          traffic.choose(node, rack, ports);
        }
      }
    }
  }

  /**
   * Single ports, by turns. Hosts come in rack order, and each node that has traffic for one takes
   * the port that has waited longest, so that the flows of a shift seldom meet.
   */
  static void byTurns(Traffic traffic) {
    ShortestArcs shortest = traffic.shortest();
    Racks racks = shortest.racks();
    Core core = racks.core();
    LengthGraph graph = core.graph();
    int[] ranks = RackOrder.ranks(core.topology());
    int[] order = racks.all().toArray();
    IntArrays.mergeSort(order, IntComparator.comparingInt(rack -> ranks[racks.leader(rack)]));
    int[] lastTurns = new int[core.arcCount()];
    double[] sent = new double[core.size()];
    for (int turn = 1; turn <= order.length; turn++) {
      int rack = order[turn - 1];
      shortest.sent(rack, sent);
      int[] arcs = shortest.nearestFirst(rack);
      for (int at = arcs.length - 1; at >= 0; ) {
        int node = core.tail(arcs[at]);
        int best = arcs[at];
        for (; at >= 0 && core.tail(arcs[at]) == node; at--) {
          best = lastTurns[arcs[at]] <= lastTurns[best] ? arcs[at] : best;
        }
        if (traffic.choice(node, rack) == Traffic.UNASKED) {
          traffic.choose(node, rack, PortSet.of(best - graph.firstChannel(node)));
        }
        int arc =
            graph.firstChannel(node) + traffic.ports(node, traffic.choice(node, rack)).port(0);
        lastTurns[arc] = sent[node] > 0 ? turn : lastTurns[arc];
        sent[graph.head(arc)] += sent[node];
      }
    }
  }
}
