package frond.routing.scheme.balanced;

import frond.plan.PortSet;
import frond.plan.Routes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.Map;

/** The choices from which the search sets out. {@link ByTurns} is a third. */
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

  /** The same for all the choices that are still open. */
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
}
