package frond.routing.scheme.balanced;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.request.RoutingRequest;
import frond.routing.path.AllPairs;
import frond.routing.path.Distances;
import frond.routing.path.ShortestPorts;
import frond.routing.scheme.compact.CompactScheme;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The scheme {@code balanced}: shortest routes with few entries, on which the busiest link carries
 * close to the least that it can. Whole {@link Clos} networks and {@linkplain GridTables grids}
 * have known tables. Any other network keeps {@code compact}'s labels and goes to the {@link
 * Balancer}.
 *
 * <p>So does a grid with demands, uneven links or uneven hosts. A network with spines, which are
 * switches without hosts, starts from all shortest ports, and any other from {@code compact}'s
 * tables. Where those are far off and all shortest ports are not, as in a large fat tree without
 * hosts, it takes the latter at about three times the entries. The search has a limit of steps, so
 * a network of thousands of switches may end above its aim.
 *
 * <p>Past the size for a search, a network with spines takes all shortest ports, and any other
 * keeps {@code compact}'s routes, spread over parallel links only.
 */
public final class BalancedScheme {
  /** The busiest link may carry this much more than the least possible. */
  static final double SLACK = 1.045;

  /** Switches times racks. Past this there is no search. */
  private static final long MOST_PAIRS = 1 << 26;

  /** Switches times hosts. Up to here the hosts of a rack may take different single paths. */
  private static final long MOST_PAIRS_BY_HOST = 1 << 24;

  private final Distances distances;
  private final RoutingRequest request;
  private final Progress progress;
  private final Core core;
  private final boolean wide; // whether sets of all shortest ports are the rule
  private final boolean byHost;

  public BalancedScheme(Distances distances, RoutingRequest request, Progress progress) {
    this.distances = distances;
    this.request = request;
    this.progress = progress;
    core = new Core(distances.costs(), request.paths());
    boolean capped = core.isCapped();
    wide = core.hasSpines() && !capped;
    Topology topology = core.topology();
    byHost =
        capped
            && topology.hasHosts()
            && (long) core.size() * topology.endpoints().length <= MOST_PAIRS_BY_HOST;
  }

  /**
   * The labels and tables.
   *
   * @param compact asked for only where the network is no whole Clos network
   * @param start the tables from which a search sets out, with {@code compact}'s labels
   */
  public Routes route(Supplier<CompactScheme.Result> compact, Supplier<Routes> start) {
    return Clos.recognise(core)
        .map(clos -> ClosTables.route(clos, distances))
        .or(() -> asGrid(compact.get()))
        .orElseGet(() -> searched(start.get()));
  }

  private Optional<Routes> asGrid(CompactScheme.Result compact) {
    return compact
        .grid()
        .filter(grid -> request.demands() == null)
        .flatMap(grid -> GridTables.route(core, compact.routes(), grid));
  }

  private Routes searched(Routes compact) {
    Racks racks = new Racks(core, compact.labels(), label -> byHost);
    if (!isSearchable(racks)) {
      return wide && core.size() <= Short.MAX_VALUE
          ? overAllPorts(racks)
          : overParallelLinks(racks, compact);
    }
    Traffic traffic = traffic(racks);
    if (wide || core.takesTurns()) {
      fillIn(traffic);
    } else {
      Starts.fromTables(traffic, compact);
    }
    traffic.count();
    new Balancer(traffic, request.search(), progress).balance();
    return racks.routes(node -> table(traffic, compact, node));
  }

  /**
   * Mends routes round the links that are down, and spreads what has to move.
   *
   * @param left the same without the ports of those links
   * @param served gives the nodes from which every path to a destination still arrives
   * @return routes in which those keep their entries; empty if those are not all shortest, or the
   *     network is too large
   */
  public Optional<Routes> repair(Routes damaged, Routes left, IntFunction<BitSet> served) {
    Racks racks = new Racks(core, damaged.labels(), toldApart(damaged)::get);
    if (!isSearchable(racks)) {
      return Optional.empty();
    }
    Traffic traffic = traffic(racks);
    Starts.fromTables(traffic, damaged);
    List<Racks.Row> rows =
        IntStream.range(0, core.size()).mapToObj(n -> racks.read(damaged, n)).toList();
    for (int rack = 0; rack < racks.count(); rack++) {
      BitSet arrive = served.apply(racks.leader(rack));
      for (int node = 0; node < core.size(); node++) {
        if (node != racks.home(rack) && arrive.get(core.node(node))) {
          if (!Objects.equals(rows.get(node).towards(rack), traffic.row(node).towards(rack))) {
            return Optional.empty();
          }
          traffic.fix(node, rack);
        }
      }
    }
    fillIn(traffic);
    traffic.count();
    new Balancer(traffic, request.search(), progress).unload();
    return Optional.of(racks.routes(node -> table(traffic, left, node)));
  }

  /** The labels at which some table changes that is not that of their own switch. */
  private BitSet toldApart(Routes routes) {
    BitSet cuts = new BitSet();
    for (int number = 0; number < core.size(); number++) {
      int node = number;
      routes
          .table(core.node(node))
          .changes()
          .filter(label -> core.home(routes.nodeWithLabel(label)) != node)
          .forEach(cuts::set);
    }
    if (byHost) {
      cuts.set(0, core.topology().nodeCount());
    }
    return cuts;
  }

  private boolean isSearchable(Racks racks) {
    return (long) core.size() * Math.max(racks.count(), core.size() / 4) <= MOST_PAIRS
        && core.graph().mostPorts() + racks.count() < Traffic.UNASKED;
  }

  private Traffic traffic(Racks racks) {
    double perNode = (double) Traffic.BYTES_PER_PAIR * racks.count() / Math.max(1, core.size());
    AllPairs.requireRoom(
        core.topology(),
        "the balanced scheme",
        core.size(),
        perNode + ShortestPorts.bytesPerPair(core.graph()));
    return new Traffic(new ShortestArcs(racks, distances, request.demands()));
  }

  private void fillIn(Traffic traffic) {
    if (wide) {
      Starts.allPorts(traffic);
    } else {
      ByTurns.fillIn(traffic);
    }
  }

  private Routes overAllPorts(Racks racks) {
    ShortestArcs shortest = new ShortestArcs(racks, distances, null);
    return racks.routes(node -> racks.table(node, racks.all(), Starts.allPorts(shortest, node)));
  }

  private static Routes overParallelLinks(Racks racks, Routes compact) {
    return racks.routes(
        node -> racks.table(node, racks.changes(compact, node), racks.read(compact, node)));
  }

  /** A table that says the same as before stays as it is, down to where its intervals meet. */
  private IntervalTable table(Traffic traffic, Routes before, int node) {
    Racks racks = traffic.shortest().racks();
    Racks.Row old = racks.readLinks(before, node);
    Racks.Row chosen = racks.toNetwork(node, traffic.row(node));
    Racks.Row row = rack -> (traffic.isFixed(node, rack) ? old : chosen).towards(rack);
    int[] changes =
        IntStream.concat(traffic.changes(node), racks.changes(before, node))
            .filter(rack -> rack < racks.count())
            .toArray();
    boolean same =
        racks.reachesLeaves(before, node)
            && Arrays.stream(changes)
                .allMatch(
                    r -> row.towards(r) == null || Objects.equals(row.towards(r), old.towards(r)));
    return same
        ? before.table(core.node(node))
        : racks.tableOfLinks(node, Arrays.stream(changes), row);
  }
}
