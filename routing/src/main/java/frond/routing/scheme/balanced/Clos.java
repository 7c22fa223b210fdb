package frond.routing.scheme.balanced;

import frond.routing.path.LengthGraph;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A whole folded Clos network, such as a leaf-spine or a fat tree of any height, recognised from
 * its links alone. Switches stand in levels, with the hosts on the lowest. A <em>pod</em> is the
 * switches of one level that have the same hosts below them, and pods nest.
 *
 * <p>All switches of a level have as many uplinks, all alike, and as many links into each pod below
 * them. So sharing evenly among all shortest ports loads the links out of a pod, and those into it,
 * exactly alike. No routes can do better, whatever the demands.
 */
final class Clos {
  /** {@code below} is in rack order, and {@code switches} are numbers in the core. */
  record Pod(int level, IntList switches, List<Pod> below) {}

  private final Core core;
  private final LengthGraph graph;
  private final int[] levels;
  private final Pod[] pods; // by switch
  private final int[][] uplinks; // by switch: its ports
  private final int[] labels;

  private Clos(Core core) {
    this.core = core;
    graph = core.graph();
    levels = new int[core.size()];
    pods = new Pod[core.size()];
    uplinks = new int[core.size()][];
    labels = new int[core.topology().nodeCount()];
  }

  static Optional<Clos> recognise(Core core) {
    boolean plausible =
        core.hasSpines()
            && core.graph().isUniform()
            && IntStream.range(0, core.size()).allMatch(core.graph()::forwards);
    return plausible ? Optional.of(new Clos(core)).filter(Clos::build) : Optional.empty();
  }

  private boolean build() {
    Topology topology = core.topology();
    int[] ranks = RackOrder.ranks(topology);
    int[] hosts = topology.endpoints();
    IntArrays.quickSort(hosts, IntComparator.comparingInt(host -> ranks[host]));
    List<Pod> level = new ArrayList<>();
    Arrays.fill(levels, Core.NONE);
    Arrays.stream(hosts)
        .map(core::home)
        .distinct()
        .forEach(n -> level.add(pod(0, IntList.of(n), List.of())));
    Optional<List<Pod>> next = Optional.of(level);
    while (next.isPresent() && next.get().size() > 1) {
      next = above(next.get());
    }
    if (next.isEmpty() || next.get().get(0).level() == 0 || Arrays.asList(pods).contains(null)) {
      return false;
    }
    Pod top = next.get().get(0);
    top.switches().forEach(node -> uplinks[node] = new int[0]);
    label(top, hosts);
    return linksAreAlike(top.level())
        && (core.paths() == 1 || IntStream.range(0, core.size()).allMatch(this::fitsEntries));
  }

  private Pod pod(int level, IntList switches, List<Pod> below) {
    Pod pod = new Pod(level, switches, below);
    for (int node : switches) {
      levels[node] = level;
      pods[node] = pod;
    }
    return pod;
  }

  /** The pods of the next level, if the links up to it are regular. */
  private Optional<List<Pod>> above(List<Pod> level) {
    Map<Integer, Int2IntMap> linksDown = new LinkedHashMap<>(); // by switch, and place in the level
    Set<Integer> counts = new HashSet<>();
    for (int place = 0; place < level.size(); place++) {
      for (int node : level.get(place).switches()) {
        uplinks[node] =
            IntStream.range(0, graph.degree(node))
                .filter(port -> levels[graph.neighbour(node, port)] == Core.NONE)
                .toArray();
        counts.add(uplinks[node].length);
        for (int port : uplinks[node]) {
          linksDown
              .computeIfAbsent(
                  graph.neighbour(node, port), unused -> new Int2IntLinkedOpenHashMap())
              .mergeInt(place, 1, Integer::sum);
        }
      }
    }
    Map<Int2IntMap, IntList> alike = new LinkedHashMap<>();
    linksDown.forEach(
        (node, links) ->
            alike.computeIfAbsent(links, unused -> new IntArrayList()).add((int) node));
    int depth = level.get(0).level() + 1;
    List<Pod> next = new ArrayList<>();
    alike.forEach(
        (links, switches) ->
            next.add(
                pod(depth, switches, links.keySet().intStream().mapToObj(level::get).toList())));
    boolean nested = alike.keySet().stream().mapToInt(Map::size).sum() == level.size();
    return nested && counts.size() == 1 && !counts.contains(0)
        ? Optional.of(next)
        : Optional.empty();
  }

  /** Whether all arcs join neighbouring levels, and those from one level to another are alike. */
  private boolean linksAreAlike(int height) {
    double[] capacities = new double[2 * height + 2];
    for (int arc = 0; arc < core.arcCount(); arc++) {
      int from = levels[core.tail(arc)];
      int to = levels[graph.head(arc)];
      int kind = 2 * from + (to > from ? 1 : 0);
      if (from == to || (capacities[kind] > 0 && capacities[kind] != core.capacity(arc))) {
        return false;
      }
      capacities[kind] = core.capacity(arc);
    }
    return true;
  }

  /** Whether an entry may hold all of a switch's links up, or all into one pod. */
  private boolean fitsEntries(int node) {
    int first = graph.firstChannel(node);
    return Stream.concat(Stream.<int[]>of(uplinks[node]), downlinks(node).stream())
        .allMatch(
            ports -> Arrays.stream(ports).map(p -> core.width(first + p)).sum() <= core.paths());
  }

  /** Hosts come first, pod by pod, so that host number i in rack order has the label i. */
  private void label(Pod top, int[] hosts) {
    int[] places = new int[core.size()];
    int[] lowest = lowest(top).toArray();
    IntStream.range(0, lowest.length).forEach(place -> places[lowest[place]] = place);
    IntArrays.mergeSort(hosts, IntComparator.comparingInt(host -> places[core.home(host)]));
    int[] order =
        IntStream.concat(
                Arrays.stream(hosts),
                IntStream.range(0, labels.length).filter(node -> !core.topology().isHost(node)))
            .toArray();
    IntStream.range(0, order.length).forEach(label -> labels[order[label]] = label);
  }

  /** The switches with hosts in and below a pod, in rack order. */
  private static IntStream lowest(Pod pod) {
    return pod.level() == 0
        ? pod.switches().intStream()
        : pod.below().stream().flatMapToInt(Clos::lowest);
  }

  Core core() {
    return core;
  }

  /** By the network's node. */
  int[] labels() {
    return labels;
  }

  Pod podOf(int node) {
    return pods[node];
  }

  int[] uplinks(int node) {
    return uplinks[node];
  }

  /** A switch's ports into each of the pods below its own. */
  List<int[]> downlinks(int node) {
    IdentityHashMap<Pod, IntList> ports = new IdentityHashMap<>();
    for (int port = 0; port < graph.degree(node); port++) {
      ports
          .computeIfAbsent(pods[graph.neighbour(node, port)], unused -> new IntArrayList())
          .add(port);
    }
    return pods[node].below().stream().map(ports::get).map(IntList::toIntArray).toList();
  }
}
