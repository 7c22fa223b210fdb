package frond.routing.planner;

import frond.plan.Costs;
import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.Scheme;
import frond.routing.path.AllPairs;
import frond.routing.path.Distances;
import frond.routing.path.MendedLengths;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Mends a plan's tables round the links that are down. A node whose packets still arrive keeps its
 * entry. Any other takes a shortest way, on which packets come nearer until they meet a node that
 * kept its own, so there is no loop, whatever made the tables. In a balanced plan it avoids the
 * ways that are full.
 *
 * <p>It reads the intact plan once. A failure then costs work only for the destinations whose
 * routes used its links, and the nodes upstream of them. Threads may share it.
 *
 * <p>In another tool's tables, the destinations that must move take the equally short ports in
 * turn. A balanced plan spreads them by its own search, with a tenth of the default effort. Above
 * 20,000 nodes times endpoints, one or two lost links need no search unless the plan has demands.
 */
final class Rerouting {
  /**
   * What a node takes in place of its entry.
   *
   * @param options alternatives; none if no packet needs the entry any more
   */
  private record Mend(int node, List<PortSet> options) {}

  private final Routes routes;
  private final Topology topology;
  private final Distances distances;
  private final HostGroups groups;
  private final BitSet[]
      neverServed; // by leader: the nodes from which some path failed even before
  private final int paths;
  private final boolean merges;
  private final @Nullable LinkLoads intactLoads; // where the scheme cares for them

  Rerouting(Plan intact, Progress progress) {
    routes = intact.routes();
    topology = intact.topology();
    AllPairs.requireRoom(topology, "rerouting", topology.nodeCount(), 0);
    distances = Distances.of(new Costs(topology, intact.metric()), progress).find();
    distances.graph();
    groups = HostGroups.of(routes);
    neverServed = new BitSet[topology.nodeCount()];
    int[] leaders = groups.leaders();
    for (int at = 0; at < leaders.length; at++) {
      neverServed[leaders[at]] = neverServed(leaders[at]);
      progress.report("rerouting", at + 1L, leaders.length);
    }
    paths = routes.groups() > 0 ? intact.request().routing().paths() : 1;
    Scheme scheme = intact.request().routing().scheme();
    merges = scheme != Scheme.SHORTEST && scheme != Scheme.ECMP;
    intactLoads = scheme == Scheme.BALANCED ? new LinkLoads(routes, groups) : null;
  }

  /** The nodes from which not every path arrives, with all the intact plan's links up. */
  private BitSet neverServed(int destination) {
    int[] servedPorts = new int[topology.nodeCount()];
    int[] hops = new int[servedPorts.length];
    Arrays.setAll(hops, node -> routes.port(node, destination));
    BitSet unserved = new BitSet();
    unserved.set(0, hops.length);
    unserved.clear(destination);
    IntArrayList queue = IntArrayList.of(destination);
    for (int at = 0; at < queue.size(); at++) {
      for (int port = 0; port < topology.degree(queue.getInt(at)); port++) {
        int channel = topology.reverse(topology.channel(queue.getInt(at), port));
        int node = topology.tail(channel);
        IntervalTable table = routes.table(node);
        if (node != destination
            && topology.carries(channel)
            && table.offers(hops[node], topology.portOut(channel))
            && ++servedPorts[node] == table.ports(hops[node]).size()) {
          unserved.clear(node);
          if (!topology.isHost(node)) {
            queue.add(node);
          }
        }
      }
    }
    return BitSet.valueOf(unserved.toLongArray()); // which is usually empty, and then takes no room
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
    int port = 0;
    while (port < topology.degree(node) && works.test(port)) {
      port++;
    }
    if (port == topology.degree(node)) {
      return routes.table(node);
    }
    List<Entry> left = new ArrayList<>();
    for (Entry entry : routes.table(node).entries()) {
      entry
          .ports()
          .filter(works)
          .ifPresent(up -> left.add(new Entry(entry.from(), entry.to(), up)));
    }
    return IntervalTable.of(left);
  }

  /** Takes up the same network with more links down. */
  Damage after(Topology damaged) {
    return new Damage(damaged);
  }

  /** One failure, for one thread. */
  final class Damage {
    private final Topology damaged;
    private final int[] deadChannels;
    private final MendedLengths lengths;
    private final @Nullable LinkLoads loads = intactLoads == null ? null : intactLoads.copy();

    private Damage(Topology damaged) {
      this.damaged = damaged;
      deadChannels =
          IntStream.range(0, topology.channelCount())
              .filter(channel -> topology.carries(channel) && !damaged.carries(channel))
              .toArray();
      lengths = new MendedLengths(distances, damaged, deadChannels);
    }

    /** The nodes from which every path to a destination still arrives. */
    BitSet served(int destination) {
      BitSet nodes = unserved(destination);
      nodes.flip(0, topology.nodeCount());
      return nodes;
    }

    private BitSet unserved(int destination) {
      BitSet nodes = new BitSet();
      for (int channel : deadChannels) {
        int node = topology.tail(channel);
        if (node != destination && routes.offers(channel, destination)) {
          nodes.set(node);
        }
      }
      routes.addUpstream(nodes, destination);
      nodes.or(neverServed[groups.leaderOf(destination)]);
      return nodes;
    }

    /**
     * The mended routes.
     *
     * @param left the intact ones {@link #withoutDeadPorts}
     */
    Routes mend(Routes left) {
      @Nullable MendedTable[] tables = new MendedTable[topology.nodeCount()];
      if (loads != null) {
        for (int leader : groups.leaders()) {
          loads.lift(leader, unserved(leader).stream().toArray());
        }
      }
      List<Mend> mends = List.of();
      int last = -1;
      for (int label = 0; label < tables.length; label++) {
        int destination = routes.nodeWithLabel(label);
        if (topology.isEndpoint(destination)) {
          mends = last >= 0 && areAlike(last, destination) ? mends : mends(destination);
          last = destination;
          for (Mend mend : mends) {
            MendedTable table = tables[mend.node()];
            if (table == null) {
              table = new MendedTable(routes, mend.node(), merges);
              tables[mend.node()] = table;
            }
            table.replace(label, mend.options());
          }
        }
      }
      List<IntervalTable> mended = new ArrayList<>();
      for (int node = 0; node < tables.length; node++) {
        MendedTable table = tables[node];
        mended.add(table != null && table.hasNewPorts() ? table.build() : left.table(node));
      }
      return new Routes(damaged, routes.labels(), mended);
    }

    private boolean areAlike(int host, int other) {
      return groups.leaderOf(host) == groups.leaderOf(other)
          && damaged.isWorking(topology.channel(host, 0))
          && damaged.isWorking(topology.channel(other, 0));
    }

    private List<Mend> mends(int destination) {
      BitSet unserved = unserved(destination);
      if (unserved.isEmpty()) {
        return List.of();
      }
      lengths.towards(destination);
      int[] nodes = unserved.stream().toArray();
      boolean broken = false;
      for (int node : nodes) {
        broken |=
            lengths.isConnected(node)
                && (topology.isEndpoint(node)
                    || routes.port(node, destination) != IntervalTable.NO_PORT);
      }
      List<Mend> mends = new ArrayList<>();
      IntArrayList moving = new IntArrayList();
      for (int node : nodes) {
        if (broken && lengths.isConnected(node)) {
          moving.add(node);
        } else {
          mends.add(new Mend(node, List.of()));
        }
      }
      if (loads == null) {
        moving.forEach(node -> mend(node, destination, mends));
      } else {
        // A switch's hosts come right after it, so that their load is known to the next switch.
        moving.sort(
            IntComparator.comparingLong(node -> lengths.of(switchOf(node)))
                .thenComparing(IntComparator.comparingInt(this::switchOf))
                .thenComparing(IntComparator.comparingLong(lengths::of)));
        loads.reroute(
            destination, unserved, moving.toIntArray(), node -> mend(node, destination, mends));
      }
      return mends;
    }

    /** A host's only neighbour; any other node stands for itself. */
    private int switchOf(int node) {
      return topology.isHost(node) && topology.degree(node) == 1
          ? topology.neighbour(node, 0)
          : node;
    }

    /** Lists what a node takes unless that is its old entry, and gives its first option. */
    private PortSet mend(int node, int destination, List<Mend> mends) {
      int hop = routes.port(node, destination);
      PortSet old = hop == IntervalTable.NO_PORT ? null : routes.table(node).ports(hop);
      List<PortSet> options = options(node, old);
      if (old == null || !options.equals(List.of(old))) {
        mends.add(new Mend(node, options));
      }
      return options.get(0);
    }

    /**
     * What a node that lost its way may take, as alternatives: its old ports where they will do.
     */
    private List<PortSet> options(int node, @Nullable PortSet old) {
      IntPredicate shortest = port -> lengths.startsShortestRoute(topology.channel(node, port));
      IntPredicate good = loads == null ? shortest : loads.idlest(node, ports(node, shortest));
      Optional<PortSet> kept = old == null ? Optional.empty() : old.filter(good);
      if (kept.isPresent()) {
        return List.of(kept.get());
      }
      int[] ports = ports(node, good);
      if (loads != null) {
        IntArrays.mergeSort(ports, IntComparator.comparingDouble(port -> loads.peak(node, port)));
      }
      return paths > 1 || loads != null
          ? List.of(PortSet.of(Arrays.copyOf(ports, Math.min(paths, ports.length))))
          : Arrays.stream(ports).mapToObj(PortSet::of).toList();
    }

    private int[] ports(int node, IntPredicate accepted) {
      IntArrayList ports = new IntArrayList();
      for (int port = 0; port < topology.degree(node); port++) {
        if (accepted.test(port)) {
          ports.add(port);
        }
      }
      return ports.toIntArray();
    }
  }
}
