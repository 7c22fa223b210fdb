package frond.routing.scheme.balanced;

import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.routing.path.Distances;
import frond.routing.path.ShortestPorts;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Clos} network's tables: an entry for each pod below a switch, and "all else goes up".
 * With single paths, {@link Climbs} picks one of those ports for each host.
 */
final class ClosTables {
  private final Clos clos;
  private final Core core;
  private final Racks racks;
  private final @Nullable ShortestPorts shortest;
  private final @Nullable Climbs climbs;

  private ClosTables(Clos clos, Distances distances) {
    this.clos = clos;
    core = clos.core();
    racks = new Racks(core, clos.labels(), label -> core.paths() == 1);
    shortest = distances.isDistributed() ? ShortestArcs.ports(core, distances) : null;
    climbs = core.paths() == 1 ? new Climbs(clos, racks) : null;
  }

  /** Where the network is too large for Chandy–Misra, the ports follow from its shape. */
  static Routes route(Clos clos, Distances distances) {
    ClosTables tables = new ClosTables(clos, distances);
    return tables.racks.routes(tables::table);
  }

  private IntervalTable table(int node) {
    Clos.Pod pod = clos.podOf(node);
    NavigableMap<Integer, int[]> byShape = new TreeMap<>();
    byShape.put(0, clos.uplinks(node));
    List<int[]> downlinks = clos.downlinks(node);
    for (int at = 0; at < downlinks.size(); at++) {
      Clos.Pod below = pod.below().get(at);
      byShape.put(firstRack(below), downlinks.get(at));
      byShape.put(lastRack(below) + 1, clos.uplinks(node));
    }
    IntFunction<int[]> ports =
        rack ->
            shortest == null ? byShape.floorEntry(rack).getValue() : listed(shortest, node, rack);
    if (climbs != null) {
      return racks.table(
          node, racks.all(), rack -> PortSet.of(climbs.pick(node, rack, ports.apply(rack))));
    }
    return racks.table(
        node,
        byShape.keySet().stream().mapToInt(Integer::intValue),
        rack -> core.evenly(node, ports.apply(rack)));
  }

  private int[] listed(ShortestPorts found, int node, int rack) {
    int[] ports = new int[core.graph().degree(node)];
    return Arrays.copyOf(ports, found.list(node, racks.home(rack), ports));
  }

  private int firstRack(Clos.Pod pod) {
    return pod.level() == 0
        ? racks.at(pod.switches().getInt(0)).min().orElseThrow()
        : firstRack(pod.below().get(0));
  }

  private int lastRack(Clos.Pod pod) {
    return pod.level() == 0
        ? racks.at(pod.switches().getInt(0)).max().orElseThrow()
        : lastRack(pod.below().get(pod.below().size() - 1));
  }
}
