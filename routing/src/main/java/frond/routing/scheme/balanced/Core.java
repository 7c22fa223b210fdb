package frond.routing.scheme.balanced;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.routing.path.LengthGraph;
import frond.topologies.model.Link;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a network in which routes have a choice. A <em>leaf</em>, a node whose only link
 * leads to a switch, is folded into that switch, its <em>home</em>. Parallel links of equal length
 * are bundled into one <em>arc</em>. Nodes, ports and arcs have numbers of their own.
 */
final class Core {
  static final int NONE = -1;

  private static final double WEIGHT_TOLERANCE = 0.002;

  private final Topology topology;
  private final int paths;
  private final int[] nodes;
  private final int[] homes; // by the network's node: its own number here, or its switch's
  private final int[] endpoints; // at a node and its leaves
  private final int[] arcs; // by the network's channel
  private final double[] speeds; // by the network's channel, as a share of the fastest
  private final IntArrayList channels = new IntArrayList(); // arc by arc
  private final IntArrayList firstChannel = new IntArrayList(); // by arc, and then the end
  private final LengthGraph graph;
  private final int[] tails;
  private final double[] capacities;

  /** No arc bundles more than {@code paths} links. */
  Core(Costs costs, int paths) {
    topology = costs.topology();
    this.paths = paths;
    speeds = speeds(topology);
    int[] switches = IntStream.range(0, topology.nodeCount()).map(this::switchOf).toArray();
    nodes = IntStream.range(0, switches.length).filter(node -> switches[node] == node).toArray();
    homes = Arrays.stream(switches).map(node -> Arrays.binarySearch(nodes, node)).toArray();
    endpoints = new int[nodes.length];
    Arrays.stream(topology.endpoints()).forEach(node -> endpoints[homes[node]]++);
    arcs = new int[topology.channelCount()];
    Arrays.fill(arcs, NONE);
    int[] firstArc = new int[nodes.length + 1];
    for (int node = 0; node < nodes.length; node++) {
      bundle(nodes[node], costs);
      firstArc[node + 1] = firstChannel.size();
    }
    int[] leaders = firstChannel.intStream().map(channels::getInt).toArray();
    firstChannel.add(channels.size());
    graph = new LengthGraph(costs, nodes, firstArc, leaders, node -> homes[node]);
    tails = Arrays.stream(leaders).map(channel -> homes[topology.tail(channel)]).toArray();
    capacities = new double[leaders.length];
    channels.forEach(channel -> capacities[arcs[channel]] += speeds[channel]);
  }

  /** A link that states a speed of 0 counts as a fast one. */
  private static double[] speeds(Topology topology) {
    double[] bandwidths = LinkProperties.bandwidths(topology);
    double fastest = Arrays.stream(bandwidths).max().orElse(0);
    return Arrays.stream(bandwidths).map(each -> each > 0 ? each / fastest : 1).toArray();
  }

  private int switchOf(int node) {
    if (topology.workingDegree(node) != 1) {
      return node;
    }
    int channel = uplink(node);
    int other = topology.head(channel);
    boolean leaf =
        topology.carries(channel)
            && topology.carries(topology.reverse(channel))
            && !topology.isHost(other)
            && (topology.isHost(node) || topology.workingDegree(other) > 1);
    return leaf ? other : node;
  }

  /** Links that are down take their places too, so that a failure regroups no others. */
  private void bundle(int node, Costs costs) {
    IntComparator alike =
        IntComparator.comparingInt(topology::head)
            .thenComparing(IntComparator.comparingLong(costs::length))
            .thenComparing(IntComparator.comparingLong(c -> costs.length(topology.reverse(c))))
            .thenComparing(IntComparator.comparingInt(this::directions));
    int[] own =
        IntStream.range(topology.channel(node, 0), topology.channel(node, topology.degree(node)))
            .filter(channel -> !isLeaf(topology.head(channel)))
            .toArray();
    IntArrays.mergeSort(own, alike);
    boolean open = false;
    for (int at = 0, first = 0; at < own.length; at++) {
      if (at - first == paths || alike.compare(own[first], own[at]) != 0) {
        first = at;
        open = false;
      }
      if (topology.isWorking(own[at])) {
        if (!open) {
          firstChannel.add(channels.size());
          open = true;
        }
        arcs[own[at]] = firstChannel.size() - 1;
        channels.add(own[at]);
      }
    }
  }

  private int directions(int channel) {
    Link link = topology.links().get(topology.linkOf(channel));
    return link.backward() != null ? 0 : link.b().node() == topology.head(channel) ? 1 : -1;
  }

  Topology topology() {
    return topology;
  }

  /** Its channels are the arcs. */
  LengthGraph graph() {
    return graph;
  }

  /** The most links that an entry may have. */
  int paths() {
    return paths;
  }

  /** Whether some node has more links than an entry may have. */
  boolean isCapped() {
    int[] links = new int[size()];
    IntStream.range(0, arcCount()).forEach(arc -> links[tails[arc]] += width(arc));
    return Arrays.stream(links).anyMatch(count -> count > paths);
  }

  int size() {
    return nodes.length;
  }

  int arcCount() {
    return tails.length;
  }

  /** The network's number for a node of the core. */
  int node(int number) {
    return nodes[number];
  }

  /** Where a node of the network is in the core: itself, or the switch of a leaf. */
  int home(int networkNode) {
    return homes[networkNode];
  }

  boolean isLeaf(int networkNode) {
    return nodes[homes[networkNode]] != networkNode;
  }

  /** The channel from a leaf to its switch. */
  int uplink(int leaf) {
    return topology.workingChannels(leaf).findFirst().orElseThrow();
  }

  /** How many endpoints send and receive at a node, its leaves included. */
  int endpoints(int node) {
    return endpoints[node];
  }

  /** Whether some switches only pass traffic on, as the spines of a fat tree do. */
  boolean hasSpines() {
    return IntStream.range(0, size()).anyMatch(n -> endpoints[n] == 0 && graph.degree(n) > 1);
  }

  /**
   * Whether hosts take the ways over the spines by turns. Fewer entries would then send a rack's
   * hosts all one way, and the flows of a shift would meet.
   */
  boolean takesTurns() {
    return paths == 1 && hasSpines();
  }

  int tail(int arc) {
    return tails[arc];
  }

  /** In links of the fastest kind. */
  double capacity(int arc) {
    return capacities[arc];
  }

  /** How many links an arc bundles. */
  int width(int arc) {
    return firstChannel.getInt(arc + 1) - firstChannel.getInt(arc);
  }

  boolean betweenSwitches(int arc) {
    return graph.forwards(tails[arc]) && graph.forwards(graph.head(arc));
  }

  /** These ports of a node, with shares as their capacities. */
  PortSet evenly(int node, int... ports) {
    if (ports.length == 1) {
      return PortSet.of(ports[0]);
    }
    int first = graph.firstChannel(node);
    return weighted(ports, Arrays.stream(ports).mapToDouble(p -> capacities[first + p]).toArray());
  }

  /** The network's ports for a node's ports in the core. A bundle shares by bandwidth. */
  PortSet toNetwork(int node, PortSet ports) {
    IntArrayList links = new IntArrayList();
    DoubleArrayList shares = new DoubleArrayList();
    for (int at = 0; at < ports.size(); at++) {
      int arc = graph.firstChannel(node) + ports.port(at);
      for (int link = firstChannel.getInt(arc); link < firstChannel.getInt(arc + 1); link++) {
        int channel = channels.getInt(link);
        links.add(topology.portOut(channel));
        shares.add(ports.weight(at) * speeds[channel] / capacities[arc]);
      }
    }
    return weighted(links.toIntArray(), shares.toDoubleArray());
  }

  /** The inverse, for a node's next hop in a table; null if none of its links is in the core. */
  @Nullable PortSet fromNetwork(int node, IntervalTable table, int hop) {
    if (!IntervalTable.isGroup(hop)) {
      int port = hop == IntervalTable.NO_PORT ? NONE : portOf(node, hop);
      return port == NONE ? null : PortSet.of(port);
    }
    PortSet links = table.group(hop);
    Int2DoubleOpenHashMap shares = new Int2DoubleOpenHashMap();
    for (int at = 0; at < links.size(); at++) {
      shares.addTo(portOf(node, links.port(at)), links.weight(at));
    }
    shares.remove(NONE);
    return shares.isEmpty()
        ? null
        : weighted(shares.keySet().toIntArray(), shares.values().toDoubleArray());
  }

  private int portOf(int node, int networkPort) {
    int arc = arcs[topology.channel(nodes[node], networkPort)];
    return arc == NONE ? NONE : arc - graph.firstChannel(node);
  }

  /** The smallest whole weights that come close to these shares. */
  private static PortSet weighted(int[] ports, double[] shares) {
    if (ports.length == 1) {
      return PortSet.of(ports[0]);
    }
    DoubleSummaryStatistics range = Arrays.stream(shares).summaryStatistics();
    double most = PortSet.MOST_WEIGHT / range.getMax();
    double scale = 1 / range.getMin();
    while (scale < most && !areWhole(shares, scale)) {
      scale += 1 / range.getMin();
    }
    double found = Math.min(scale, most);
    return PortSet.weighted(
        ports,
        Arrays.stream(shares).mapToInt(s -> (int) Math.max(1, Math.rint(s * found))).toArray());
  }

  private static boolean areWhole(double[] shares, double scale) {
    return Arrays.stream(shares)
        .allMatch(
            share -> Math.abs(Math.rint(share * scale) / (share * scale) - 1) < WEIGHT_TOLERANCE);
  }
}
