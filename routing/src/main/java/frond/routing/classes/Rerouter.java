package frond.routing.classes;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.routing.path.AllPairs;
import frond.routing.path.Batches;
import frond.routing.path.Destinations;
import frond.routing.path.PortMatrix;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** Makes new tables whose routes suit some orders. The labels stay. */
final class Rerouter {
  private final Costs costs;
  private final Topology topology;
  private final Reachability reachability;
  private final boolean entryPerDestination;
  private final Progress progress;

  /** Finds one destination's routes, and tells whether it could. */
  @FunctionalInterface
  private interface Search {
    boolean run(RouteChooser chooser, int destination);
  }

  Rerouter(Costs costs, Ties ties, Progress progress) {
    this.costs = costs;
    this.progress = progress;
    topology = costs.topology();
    reachability = new Reachability(topology);
    entryPerDestination = ties == Ties.FREE;
  }

  Costs costs() {
    return costs;
  }

  /** The steps that choosing one destination's routes takes. */
  long stepsEach() {
    return 8 * Destinations.stepsEach(topology);
  }

  RouteChooser chooser(PoolOrders orders) {
    return new RouteChooser(costs, orders, reachability);
  }

  /** Shortest routes, changed only where that makes them fit. Some may still not. */
  Routes withOtherTies(Routes routes, PoolOrders orders) {
    Search shortest =
        (chooser, destination) -> {
          chooser.shortest(destination);
          return true;
        };
    return reroute(routes, orders, shortest, false).orElseThrow();
  }

  /** Shortest routes that all fit; empty if some pair has none. */
  Optional<Routes> withFittingTies(Routes routes, PoolOrders orders) {
    return reroute(
        routes, orders, (chooser, destination) -> chooser.shortest(destination) == 0, false);
  }

  /** Short routes that all fit; empty if some pair has none. */
  Optional<Routes> withDetours(Routes routes, PoolOrders orders) {
    return reroute(routes, orders, RouteChooser::fitting, !entryPerDestination);
  }

  private Optional<Routes> reroute(
      Routes routes, PoolOrders orders, Search search, boolean longIntervalsFirst) {
    int nodes = topology.nodeCount();
    AllPairs.requireRoom(topology, "rerouting for fewer classes", nodes, PortMatrix.BYTES_PER_PAIR);
    int[] labels = IntStream.range(0, nodes).map(routes::label).toArray();
    int[] destinations =
        IntStream.range(0, nodes).map(routes::nodeWithLabel).filter(topology::isEndpoint).toArray();
    PortMatrix ports = new PortMatrix(topology, labels);
    AtomicBoolean failed = new AtomicBoolean();
    Batches.Action job =
        (from, to) -> {
          RouteChooser chooser = chooser(orders);
          int[] previous = new int[nodes];
          Arrays.fill(previous, TableSweep.NO_CHANNEL);
          for (int destination : Arrays.copyOfRange(destinations, from, to)) {
            if (failed.get() || !search.run(chooser, destination)) {
              failed.set(true);
              return;
            }
            // A node that sends this label the way of the one before it saves an entry.
            int[] present = TableSweep.column(routes, destination);
            int[] next =
                longIntervalsFirst
                    ? chooser.channels(previous, present)
                    : chooser.channels(present, previous);
            for (int node = 0; node < nodes; node++) {
              if (next[node] != TableSweep.NO_CHANNEL) {
                ports.set(node, labels[destination], topology.portOut(next[node]));
                previous[node] = next[node];
              }
            }
          }
        };
    new Batches("rerouting", destinations.length, stepsEach(), progress).forEach(job);
    if (failed.get()) {
      return Optional.empty();
    }
    return Optional.of(entryPerDestination ? perDestination(ports, labels) : ports.toRoutes());
  }

  private Routes perDestination(PortMatrix ports, int[] labels) {
    int[] all = IntStream.range(0, labels.length).toArray();
    List<IntervalTable> tables =
        Arrays.stream(all)
            .mapToObj(node -> Arrays.stream(all).map(label -> ports.port(node, label)).toArray())
            .map(row -> IntervalTable.cutAt(all, row))
            .toList();
    return new Routes(topology, labels, tables);
  }
}
