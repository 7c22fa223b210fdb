package frond.routing.scheme.balanced;

import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.path.ShortestPorts;
import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is to be routed: who sends how much to each rack, and the arcs of its shortest routes. */
final class ShortestArcs {
  /** Up to here each rack's arcs are listed once and kept. */
  private static final long MOST_KEPT = 16_000_000;

  private final Racks racks;
  private final Core core;
  private final ShortestPorts ports;
  private final int mostPorts;
  private final @Nullable Map<Integer, List<Demand>> demands; // by rack
  private final int[][] inward; // by node: the arcs that enter it
  private final Int2ObjectOpenHashMap<int[]> kept = new Int2ObjectOpenHashMap<>(); // by home

  ShortestArcs(Racks racks, Distances distances, @Nullable Demands given) {
    this.racks = racks;
    core = racks.core();
    ports = ports(core, distances);
    mostPorts = core.graph().mostPorts();
    demands =
        given == null
            ? null
            : given.pairs().stream()
                .filter(pair -> core.topology().isEndpoint(pair.destination()))
                .collect(Collectors.groupingBy(pair -> racks.of(pair.destination())));
    IntArrayList[] entering = new IntArrayList[core.size()];
    Arrays.setAll(entering, node -> new IntArrayList());
    IntStream.range(0, core.arcCount()).forEach(arc -> entering[core.graph().head(arc)].add(arc));
    inward = Arrays.stream(entering).map(IntArrayList::toIntArray).toArray(int[][]::new);
    if ((long) core.size() * core.arcCount() <= MOST_KEPT) {
      racks.all().forEach(rack -> kept.put(racks.home(rack), nearestFirst(rack)));
    }
  }

  static ShortestPorts ports(Core core, Distances distances) {
    return distances.ports(core.graph(), core::node, node -> core.endpoints(node) > 0);
  }

  Racks racks() {
    return racks;
  }

  Core core() {
    return core;
  }

  /** Writes a node's shortest ports to a rack in ascending order, and counts them. */
  int list(int node, int rack, int[] portsOut) {
    return ports.list(node, racks.home(rack), portsOut);
  }

  boolean allows(int node, int port, int rack) {
    return ports.allows(node, port, racks.home(rack));
  }

  /**
   * The arcs of all shortest routes to a rack, node by node, and each after those that follow it.
   * Equally short routes have equally many hops, so a breadth-first search finds that order.
   */
  int[] nearestFirst(int rack) {
    int home = racks.home(rack);
    int[] known = kept.get(home);
    if (known != null) {
      return known;
    }
    LengthGraph graph = core.graph();
    IntArrayList arcs = new IntArrayList(2 * core.size());
    boolean[] seen = new boolean[core.size()];
    int[] queue = new int[core.size()];
    int[] listed = new int[mostPorts];
    queue[0] = home;
    for (int at = 0, end = 1; at < end; at++) {
      for (int entering : inward[queue[at]]) {
        int node = core.tail(entering);
        if (!seen[node] && ports.allows(node, entering - graph.firstChannel(node), home)) {
          seen[node] = true;
          queue[end++] = node;
          int count = ports.list(node, home, listed);
          for (int place = 0; place < count; place++) {
            arcs.add(graph.firstChannel(node) + listed[place]);
          }
        }
      }
    }
    return arcs.toIntArray();
  }

  /** Writes what each node sends to a rack: as demanded, or else a unit for each pair. */
  void sent(int rack, double[] amountsOut) {
    if (demands == null) {
      int size = racks.size(rack);
      for (int node = 0; node < amountsOut.length; node++) {
        amountsOut[node] = (double) core.endpoints(node) * size;
      }
    } else {
      Arrays.fill(amountsOut, 0);
      for (Demand demand : demands.getOrDefault(rack, List.of())) {
        amountsOut[core.home(demand.source())] += demand.amount();
      }
    }
  }
}
