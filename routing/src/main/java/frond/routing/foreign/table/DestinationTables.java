package frond.routing.foreign.table;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Routes in which each node's label is its number, from a port for each destination. */
public final class DestinationTables {
  private DestinationTables() {}

  /**
   * Builds the routes. A host sends everything out of its first port.
   *
   * @param portsAt for a switch, its port (or {@link IntervalTable#NO_PORT}) to each other endpoint
   */
  public static Routes routes(Topology topology, IntFunction<IntUnaryOperator> portsAt) {
    int[] endpoints = topology.endpoints();
    IntervalTable uplink = IntervalTable.cutAt(new int[] {0}, new int[] {0});
    List<IntervalTable> tables =
        IntStream.range(0, topology.nodeCount())
            .mapToObj(
                node -> {
                  if (topology.degree(node) == 0) {
                    return IntervalTable.EMPTY;
                  }
                  return topology.isHost(node)
                      ? uplink
                      : table(node, endpoints, portsAt.apply(node));
                })
            .toList();
    return new Routes(topology, IntStream.range(0, topology.nodeCount()).toArray(), tables);
  }

  private static IntervalTable table(int node, int[] endpoints, IntUnaryOperator portTo) {
    IntArrayList starts = new IntArrayList();
    IntArrayList ports = new IntArrayList();
    for (int destination : endpoints) {
      if (destination != node) {
        int port = portTo.applyAsInt(destination);
        if (ports.isEmpty() || port != ports.topInt()) {
          starts.add(destination);
          ports.add(port);
        }
      }
    }
    return IntervalTable.cutAt(starts.toIntArray(), ports.toIntArray());
  }
}
