package frond.routing.classes;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.Scheme;
import frond.routing.path.AllPairs;
import frond.routing.path.Batches;
import frond.routing.path.Destinations;
import frond.routing.path.PortMatrix;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes new tables whose routes suit some orders. The labels stay, and sets keep the ports that
 * suit.
 */
final class Rerouter {
  private final Costs costs;
  private final Topology topology;
  private final Reachability reachability;
  private final boolean entryPerDestination;
  private final int widestSet;
  private final boolean keepsSpread;
  private final Progress progress;

  /** Finds one destination's routes, and tells whether it could. */
  @FunctionalInterface
  private interface Search {
    boolean run(RouteChooser chooser, int destination);
  }

  Rerouter(Plan plan, Ties ties, Progress progress) {
    this.progress = progress;
    topology = plan.topology();
    costs = new Costs(topology, plan.metric());
    widestSet =
        IntStream.range(0, topology.nodeCount())
            .boxed()
            .flatMap(node -> plan.routes().table(node).groups().stream())
            .mapToInt(PortSet::size)
            .max()
            .orElse(1);
    keepsSpread = widestSet > 1 || plan.request().routing().scheme() == Scheme.BALANCED;
    reachability = new Reachability(topology);
    entryPerDestination = ties == Ties.FREE;
  }

  Costs costs() {
    return costs;
  }

  /** Whether the routes were chosen for their load, so that each port given up is a loss. */
  boolean keepsSpread() {
    return keepsSpread;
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
    return reroute(routes, orders, RouteChooser::fitting, !entryPerDestination && !keepsSpread);
  }

  /**
   * What the nodes must give up of their ports towards the destination that a chooser has just
   * searched: 1 for each node that keeps none.
   */
  double portsLost(Routes routes, RouteChooser chooser, int destination) {
    double[] lost = {0};
    chooser.offerPorts(
        (node, serves, sure) -> {
          Optional<PortSet> present = present(routes, node, destination);
          Optional<PortSet> kept = present.flatMap(ports -> ports.filter(serves));
          lost[0] +=
              1 - (double) kept.map(PortSet::size).orElse(0) / present.map(PortSet::size).orElse(1);
          return kept.orElseGet(() -> PortSet.of(sure));
        });
    return lost[0];
  }

  private static Optional<PortSet> present(Routes routes, int node, int destination) {
    int hop = routes.port(node, destination);
    return hop == IntervalTable.NO_PORT
        ? Optional.empty()
        : Optional.of(IntervalTable.isGroup(hop) ? routes.table(node).group(hop) : PortSet.of(hop));
  }

  private Optional<Routes> reroute(
      Routes routes, PoolOrders orders, Search search, boolean longIntervalsFirst) {
    int nodes = topology.nodeCount();
    AllPairs.requireRoom(topology, "rerouting for fewer classes", nodes, PortMatrix.BYTES_PER_PAIR);
    int[] destinations =
        IntStream.range(0, nodes).map(routes::nodeWithLabel).filter(topology::isEndpoint).toArray();
    NewTables tables = new NewTables(routes);
    AtomicBoolean failed = new AtomicBoolean();
    Batches.Action job =
        (from, to) -> {
          RouteChooser chooser = chooser(orders);
          @Nullable PortSet[] previous = new PortSet[nodes];
          for (int destination : Arrays.copyOfRange(destinations, from, to)) {
            if (failed.get() || !search.run(chooser, destination)) {
              failed.set(true);
              return;
            }
            chooser.offerPorts(
                (node, serves, sure) -> {
                  // A node that sends this label the way of the one before it saves an entry.
                  Optional<PortSet> before =
                      Optional.ofNullable(previous[node])
                          .flatMap(ports -> ports.filter(serves).filter(ports::equals));
                  Optional<PortSet> kept =
                      present(routes, node, destination).flatMap(ports -> ports.filter(serves));
                  PortSet ports =
                      (longIntervalsFirst ? before.or(() -> kept) : kept.or(() -> before))
                          .orElseGet(() -> detour(node, serves, sure));
                  tables.set(node, routes.label(destination), ports);
                  previous[node] = ports;
                  return ports;
                });
          }
        };
    new Batches("rerouting", destinations.length, stepsEach(), progress).forEach(job);
    return failed.get() ? Optional.empty() : Optional.of(tables.toRoutes());
  }

  /** Where the tables have sets, a detour is spread too, over no more ports than their widest. */
  private PortSet detour(int node, IntPredicate serves, int sure) {
    IntStream others =
        IntStream.range(0, topology.degree(node)).filter(port -> port != sure && serves.test(port));
    return widestSet == 1
        ? PortSet.of(sure)
        : PortSet.of(IntStream.concat(IntStream.of(sure), others).limit(widestSet).toArray());
  }

  /** A matrix of ports, in which a number past a node's own ports stands for a set of them. */
  private final class NewTables {
    private final Routes old;
    private final PortMatrix matrix;
    private final List<Map<PortSet, Integer>> numbers; // by node

    NewTables(Routes old) {
      this.old = old;
      matrix = new PortMatrix(topology, old.labels());
      numbers =
          Stream.<Map<PortSet, Integer>>generate(HashMap::new).limit(topology.nodeCount()).toList();
    }

    void set(int node, int label, PortSet ports) {
      matrix.set(node, label, ports.size() == 1 ? ports.port(0) : numberOf(node, ports));
    }

    private synchronized int numberOf(int node, PortSet ports) {
      Map<PortSet, Integer> known = numbers.get(node);
      return known.computeIfAbsent(ports, unused -> topology.degree(node) + known.size());
    }

    Routes toRoutes() {
      return entryPerDestination
          ? matrix.toRoutesByLabel()
          : new Routes(
              topology,
              old.labels(),
              IntStream.range(0, numbers.size()).mapToObj(this::table).toList());
    }

    private IntervalTable table(int node) {
      Map<Integer, PortSet> sets = new HashMap<>();
      numbers.get(node).forEach((ports, number) -> sets.put(number, ports));
      return IntervalTable.of(
          matrix.table(node).entries().stream()
              .map(
                  entry ->
                      new IntervalTable.Entry(
                          entry.from(), entry.to(), sets.getOrDefault(entry.port(), entry.ports())))
              .toList());
    }
  }
}
