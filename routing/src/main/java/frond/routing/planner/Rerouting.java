package frond.routing.planner;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.path.AllPairs;
import frond.routing.path.Distances;
import frond.routing.scheme.balanced.BalancedScheme;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Mends tables round the links that are down. A node whose packets still arrive keeps its entry.
 * Any other takes a shortest way, on which packets come nearer until they meet a node that kept its
 * own, so there is no loop, whatever made the tables. A balanced plan also spreads what has to
 * move.
 */
final class Rerouting {
  /** Packets are being lost while a repair is sought. */
  private static final double REPAIR_EFFORT = 0.1;

  private final Routes routes;
  private final Topology topology;
  private final Distances distances;
  private final int paths;
  private final int[] hops; // by node, for the label in hand
  private final Table[] tables;

  private Rerouting(Plan damaged, Progress progress) {
    routes = damaged.routes();
    topology = damaged.topology();
    distances = Distances.of(new Costs(topology, damaged.metric()), progress);
    paths = routes.groups() > 0 ? damaged.request().routing().paths() : 1;
    Scheme scheme = damaged.request().routing().scheme();
    hops = new int[topology.nodeCount()];
    tables = new Table[topology.nodeCount()];
    Arrays.setAll(
        tables,
        node ->
            new Table(topology.nodeCount(), scheme != Scheme.SHORTEST && scheme != Scheme.ECMP));
  }

  /** The routes of a plan on whose network some links are down, without those links. */
  static Routes of(Plan damaged, Progress progress) {
    Rerouting rerouting = new Rerouting(damaged, progress);
    RoutingRequest request = damaged.request().routing();
    return (request.scheme() == Scheme.BALANCED
            ? rerouting.spread(request, progress)
            : Optional.<Routes>empty())
        .orElseGet(() -> rerouting.reroute(progress));
  }

  private Optional<Routes> spread(RoutingRequest request, Progress progress) {
    RoutingRequest quick = request.withEffort(Math.min(REPAIR_EFFORT, request.search().effort()));
    return new BalancedScheme(distances, quick, progress)
        .repair(routes, withoutDeadPorts(routes), this::served);
  }

  /** For where there is no way round: the entries that are left. */
  static Routes withoutDeadPorts(Routes routes) {
    return routes.withTables(
        IntStream.range(0, routes.topology().nodeCount())
            .mapToObj(node -> withoutDeadPorts(routes, node))
            .toList());
  }

  private static IntervalTable withoutDeadPorts(Routes routes, int node) {
    Topology topology = routes.topology();
    IntPredicate works = port -> topology.carries(topology.channel(node, port));
    return IntStream.range(0, topology.degree(node)).allMatch(works)
        ? routes.table(node)
        : IntervalTable.of(
            routes.table(node).entries().stream()
                .flatMap(
                    entry ->
                        entry
                            .ports()
                            .filter(works)
                            .map(left -> new Entry(entry.from(), entry.to(), left))
                            .stream())
                .toList());
  }

  private Routes reroute(Progress progress) {
    AllPairs.requireRoom(topology, "rerouting", topology.nodeCount(), 0);
    Reachability reachability = new Reachability(topology);
    IntFunction<long[]> solver = null;
    for (int label = 0; label < hops.length; label++) {
      int destination = routes.nodeWithLabel(label);
      if (!topology.isEndpoint(destination)) {
        continue;
      }
      progress.report("rerouting", label, hops.length);
      IntPredicate connected = reachability.towards(destination);
      BitSet served = served(destination);
      boolean broken =
          IntStream.range(0, hops.length)
              .anyMatch(
                  node ->
                      !served.get(node)
                          && connected.test(node)
                          && (topology.isEndpoint(node) || hops[node] != IntervalTable.NO_PORT));
      if (broken && solver == null) {
        solver = distances.solver();
      }
      long[] lengths = broken && solver != null ? solver.apply(destination) : null;
      for (int node = 0; node < hops.length; node++) {
        if (node != destination && served.get(node)) {
          tables[node].add(label, List.of(ports(node)));
        } else if (node != destination && lengths != null && connected.test(node)) {
          List<PortSet> options = options(node, destination, lengths);
          tables[node].changed |=
              hops[node] == IntervalTable.NO_PORT || !options.equals(List.of(ports(node)));
          tables[node].add(label, options);
        }
      }
    }
    List<IntervalTable> mended =
        IntStream.range(0, hops.length)
            .mapToObj(
                node ->
                    tables[node].changed
                        ? tables[node].build(node)
                        : withoutDeadPorts(routes, node))
            .toList();
    return new Routes(topology, routes.labels(), mended);
  }

  /** The nodes from which every path arrives. It also looks up {@link #hops}. */
  private BitSet served(int destination) {
    Arrays.setAll(hops, node -> routes.port(node, destination));
    int[] servedPorts = new int[hops.length];
    BitSet served = new BitSet();
    served.set(destination);
    IntArrayList queue = IntArrayList.of(destination);
    for (int at = 0; at < queue.size(); at++) {
      for (int port = 0; port < topology.degree(queue.getInt(at)); port++) {
        int channel = topology.reverse(topology.channel(queue.getInt(at), port));
        int node = topology.tail(channel);
        if (node != destination
            && topology.carries(channel)
            && takes(node, topology.portOut(channel))
            && ++servedPorts[node] == ports(node).size()) {
          served.set(node);
          if (!topology.isHost(node)) {
            queue.add(node);
          }
        }
      }
    }
    return served;
  }

  private boolean takes(int node, int port) {
    return IntervalTable.isGroup(hops[node]) ? ports(node).contains(port) : hops[node] == port;
  }

  private PortSet ports(int node) {
    return IntervalTable.isGroup(hops[node])
        ? routes.table(node).group(hops[node])
        : PortSet.of(hops[node]);
  }

  /** What a node that lost its way may take, as alternatives: its old ports where they will do. */
  private List<PortSet> options(int node, int destination, long[] lengths) {
    IntPredicate shortest =
        port ->
            distances
                .graph()
                .startsShortestRoute(node, topology.channel(node, port), destination, lengths);
    Optional<PortSet> kept =
        hops[node] == IntervalTable.NO_PORT ? Optional.empty() : ports(node).filter(shortest);
    if (kept.isPresent()) {
      return List.of(kept.get());
    }
    IntStream ports = IntStream.range(0, topology.degree(node)).filter(shortest);
    return paths > 1
        ? List.of(PortSet.of(ports.limit(paths).toArray()))
        : ports.mapToObj(PortSet::of).toList();
  }

  /** Takes labels in order. An interval grows for as long as some option serves all its labels. */
  private static final class Table {
    private final int labels;
    private final boolean merges;
    private final IntArrayList starts = new IntArrayList();
    private final List<List<PortSet>> options = new ArrayList<>();
    boolean changed;

    Table(int labels, boolean merges) {
      this.labels = labels;
      this.merges = merges;
    }

    void add(int label, List<PortSet> own) {
      if (!merges || starts.isEmpty() || !narrowLast(own)) {
        starts.add(label);
        options.add(own);
      }
    }

    private boolean narrowLast(List<PortSet> others) {
      List<PortSet> last = options.get(options.size() - 1);
      List<PortSet> common =
          last.equals(others) ? last : last.stream().filter(others::contains).toList();
      if (!common.isEmpty()) {
        options.set(options.size() - 1, common);
      }
      return !common.isEmpty();
    }

    /** Labels that keep entries of their own take their options in turn, which spreads them. */
    IntervalTable build(int firstTurn) {
      int turn = firstTurn;
      int first = merges && starts.size() > 1 && narrowLast(options.get(0)) ? 1 : 0;
      List<Entry> entries = new ArrayList<>();
      for (int at = first; at < starts.size(); at++) {
        int next = starts.getInt(at + 1 < starts.size() ? at + 1 : first);
        List<PortSet> own = options.get(at);
        int taken = merges || own.size() == 1 ? 0 : turn++ % own.size();
        entries.add(
            new Entry(
                starts.getInt(at),
                merges ? next : (starts.getInt(at) + 1) % labels,
                own.get(taken)));
      }
      return IntervalTable.of(entries);
    }
  }
}
