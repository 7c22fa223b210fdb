package frond.routing.scheme.balanced;

import frond.plan.IntervalTable;
import frond.plan.IntervalTable.Entry;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The destinations, in <em>racks</em> that are routed as one: runs of labels with the same {@link
 * Core#home home}. Racks are numbered in the order of their labels.
 */
final class Racks {
  /**
   * A node's ports towards a rack, in the core's numbers unless stated; null where no packet asks.
   */
  @FunctionalInterface
  interface Row {
    @Nullable PortSet towards(int rack);
  }

  private final Core core;
  private final Topology topology;
  private final int[] labels;
  private final int[] members; // the endpoints in the order of their labels
  private final int[] firstMember; // by rack, and then the end
  private final int[] firstLabels;
  private final int[] firstAtHome; // by node of the core
  private final int[] nextAtHome; // by rack

  /** A rack also ends wherever a label is accepted by {@code cutBefore}. */
  Racks(Core core, int[] labels, IntPredicate cutBefore) {
    this.core = core;
    this.labels = labels;
    topology = core.topology();
    members = topology.endpoints();
    IntArrays.quickSort(members, IntComparator.comparingInt(node -> labels[node]));
    firstMember =
        IntStream.rangeClosed(0, members.length)
            .filter(
                at ->
                    at == 0
                        || at == members.length
                        || core.home(members[at]) != core.home(members[at - 1])
                        || IntStream.rangeClosed(labels[members[at - 1]] + 1, labels[members[at]])
                            .anyMatch(cutBefore))
            .toArray();
    firstLabels = IntStream.range(0, count()).map(rack -> labels[leader(rack)]).toArray();
    firstAtHome = new int[core.size()];
    nextAtHome = new int[count()];
    Arrays.fill(firstAtHome, Core.NONE);
    for (int rack = count() - 1; rack >= 0; rack--) {
      nextAtHome[rack] = firstAtHome[home(rack)];
      firstAtHome[home(rack)] = rack;
    }
  }

  Core core() {
    return core;
  }

  int count() {
    return firstMember.length - 1;
  }

  int size(int rack) {
    return firstMember[rack + 1] - firstMember[rack];
  }

  /** The network's number for a rack's first endpoint. */
  int leader(int rack) {
    return members[firstMember[rack]];
  }

  int home(int rack) {
    return core.home(leader(rack));
  }

  /** Whether the rack's home needs entries for it. */
  boolean hasLeaves(int rack) {
    return size(rack) > 1 || core.isLeaf(leader(rack));
  }

  /** The rack of an endpoint. */
  int of(int endpoint) {
    return firstFrom(labels[endpoint] + 1) - 1;
  }

  private int firstFrom(int label) {
    int found = Arrays.binarySearch(firstLabels, label);
    return found >= 0 ? found : -found - 1;
  }

  /** The racks whose home a node is. */
  IntStream at(int node) {
    return IntStream.iterate(firstAtHome[node], rack -> rack != Core.NONE, r -> nextAtHome[r]);
  }

  IntStream all() {
    return IntStream.range(0, count());
  }

  /** What a node's table says, with each link standing for its bundle. */
  Row read(Routes routes, int node) {
    IntervalTable table = routes.table(core.node(node));
    Int2ObjectOpenHashMap<PortSet> groups = new Int2ObjectOpenHashMap<>();
    return rack -> {
      int hop = table.lookup(firstLabels[rack]);
      return IntervalTable.isGroup(hop)
          ? groups.computeIfAbsent(hop, unused -> core.fromNetwork(node, table, hop))
          : core.fromNetwork(node, table, hop);
    };
  }

  /** The racks at which that may change. */
  IntStream changes(Routes routes, int node) {
    return routes.table(core.node(node)).changes().map(this::firstFrom);
  }

  /**
   * A node's table with the fewest entries. The row is read only at the racks of {@code changes},
   * in any order, and next to the node's own.
   */
  IntervalTable table(int node, IntStream changes, Row row) {
    return tableOfLinks(node, changes, toNetwork(node, row));
  }

  /** The same row in the network's ports. */
  Row toNetwork(int node, Row row) {
    Map<PortSet, PortSet> known = new HashMap<>();
    return rack -> {
      PortSet ports = row.towards(rack);
      return ports == null ? null : known.computeIfAbsent(ports, set -> core.toNetwork(node, set));
    };
  }

  /** What a node's table says, in the network's ports. */
  Row readLinks(Routes routes, int node) {
    IntervalTable table = routes.table(core.node(node));
    return rack -> {
      int hop = table.lookup(firstLabels[rack]);
      return hop >= 0 ? PortSet.of(hop) : IntervalTable.isGroup(hop) ? table.group(hop) : null;
    };
  }

  /** Whether a node's table leads to each of its own leaves by the leaf's link. */
  boolean reachesLeaves(Routes routes, int node) {
    return at(node)
        .flatMap(this::leaves)
        .allMatch(leaf -> routes.port(core.node(node), leaf) == portTo(leaf));
  }

  private IntStream leaves(int rack) {
    return Arrays.stream(members, firstMember[rack], firstMember[rack + 1]).filter(core::isLeaf);
  }

  private int portTo(int leaf) {
    return topology.portIn(core.uplink(leaf));
  }

  /** As {@link #table}, for a row in the network's ports. */
  IntervalTable tableOfLinks(int node, IntStream changes, Row row) {
    IntStream own = at(node).flatMap(rack -> IntStream.of(rack, rack + 1));
    int[] cuts =
        IntStream.concat(IntStream.concat(IntStream.of(0), own), changes).sorted().toArray();
    IntArrayList starts = new IntArrayList();
    List<PortSet> sets = new ArrayList<>();
    ObjIntConsumer<PortSet> cut =
        (ports, label) -> {
          if (sets.isEmpty() || !ports.equals(sets.get(sets.size() - 1))) {
            starts.add(sets.isEmpty() ? 0 : label);
            sets.add(ports);
          }
        };
    for (int at = 0; at < cuts.length && cuts[at] < count(); at++) {
      int rack = cuts[at];
      if (at > 0 && rack == cuts[at - 1]) {
        continue;
      }
      if (home(rack) == node) {
        leaves(rack).forEach(leaf -> cut.accept(PortSet.of(portTo(leaf)), labels[leaf]));
        continue;
      }
      PortSet ports = row.towards(rack);
      if (ports != null) {
        cut.accept(ports, firstLabels[rack]);
      }
    }
    int first = sets.size() > 1 && sets.get(0).equals(sets.get(sets.size() - 1)) ? 1 : 0;
    List<Entry> entries = new ArrayList<>(sets.size());
    for (int at = first; at < sets.size(); at++) {
      int end = starts.getInt(at + 1 < sets.size() ? at + 1 : first);
      entries.add(new Entry(starts.getInt(at), end, sets.get(at)));
    }
    return IntervalTable.of(entries);
  }

  /** The routes with these tables for the core's nodes. A leaf sends all to its switch. */
  Routes routes(IntFunction<IntervalTable> tables) {
    List<IntervalTable> all =
        IntStream.range(0, labels.length)
            .parallel()
            .mapToObj(node -> core.isLeaf(node) ? allUp(node) : tables.apply(core.home(node)))
            .toList();
    return new Routes(topology, labels, all);
  }

  private IntervalTable allUp(int leaf) {
    return IntervalTable.cutAt(new int[] {0}, new int[] {topology.portOut(core.uplink(leaf))});
  }
}
