package frond.routing.scheme.baseline;

import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.routing.path.AllPairs;
import frond.routing.path.Batches;
import frond.routing.path.Distances;
import frond.routing.path.ShortestPorts;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Equal-cost multipath: labels in file order, and for each destination all shortest ports. */
public final class Ecmp {
  private Ecmp() {}

  /** Of more than {@code paths} ports it takes the first, as a switch with that limit does. */
  public static Routes route(Distances distances, int paths, Progress progress) {
    Topology topology = distances.costs().topology();
    int nodes = topology.nodeCount();
    AllPairs.requireRoom(
        topology, "the ecmp scheme", nodes, 2 + ShortestPorts.bytesPerPair(distances.graph()));
    ShortestPorts shortest = distances.ports();
    IntervalTable[] tables = new IntervalTable[nodes];
    new Batches("filling tables", nodes, 8L * nodes, progress)
        .forEach(
            (from, to) ->
                IntStream.range(from, to)
                    .forEach(node -> tables[node] = table(shortest, node, paths)));
    return new Routes(topology, IntStream.range(0, nodes).toArray(), List.of(tables));
  }

  private static IntervalTable table(ShortestPorts shortest, int node, int paths) {
    int nodes = shortest.graph().nodeCount();
    int[] ports = new int[shortest.graph().degree(node)];
    Map<IntList, PortSet> sets = new HashMap<>();
    List<Entry> entries = new ArrayList<>();
    for (int destination = 0; destination < nodes; destination++) {
      int count = Math.min(paths, shortest.list(node, destination, ports));
      if (count > 0) {
        PortSet set =
            count == 1
                ? PortSet.of(ports[0])
                : sets.computeIfAbsent(
                    new IntArrayList(ports, 0, count), all -> PortSet.of(all.toIntArray()));
        entries.add(new Entry(destination, (destination + 1) % nodes, set));
      }
    }
    return IntervalTable.of(entries);
  }
}
