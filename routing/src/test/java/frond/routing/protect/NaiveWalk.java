package frond.routing.protect;

import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * Reads a protected plan's tables by the rules in the manual, packet by packet, and fails each link
 * that a packet comes to. It shares no code with the forwarder or the verifier.
 */
final class NaiveWalk {
  private record Lane(int node, int portIn, int number) {}

  private record Wait(Lane held, Lane needed) {}

  private record Packet(int node, int portIn, int tag, int lane) {}

  private final Plan plan;
  private final Topology topology;
  private final Set<Wait> normalWaits = new HashSet<>();
  private final Map<Integer, Set<Wait>> waitsByLink = new TreeMap<>();
  private final Map<Integer, Set<List<Integer>>> lostByLink = new TreeMap<>();
  private final Map<Integer, Boolean> fates =
      new HashMap<>(); // by node: whether its backup arrives
  private final Map<List<Integer>, BitSet> joined = new HashMap<>();

  /**
   * Walks all pairs.
   *
   * @param eachPair whether to follow packets on where an earlier source's have been, so as to find
   *     every pair that a link loses and not just one
   */
  NaiveWalk(Plan plan, boolean eachPair) {
    this.plan = plan;
    topology = plan.topology();
    for (int destination : topology.endpoints()) {
      Set<Packet> seen = new HashSet<>();
      joined.clear();
      fates.clear();
      for (int source : topology.endpoints()) {
        if (source != destination && isJoined(source, destination, -1)) {
          walk(source, destination, eachPair ? new HashSet<>() : seen);
        }
      }
    }
  }

  /** By link, how many pairs that are still joined can lose a packet without it. */
  Map<Integer, Long> unserved() {
    Map<Integer, Long> counts = new TreeMap<>();
    lostByLink.forEach((link, pairs) -> counts.put(link, (long) pairs.size()));
    return counts;
  }

  List<Integer> cyclicLinks() {
    return waitsByLink.keySet().stream()
        .filter(link -> isCyclic(List.of(link), List.of()))
        .toList();
  }

  /** Whether the normal packets, those that these links divert and other plans' close a cycle. */
  boolean isCyclic(List<Integer> links, List<NaiveWalk> others) {
    Graph<Lane, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    Stream.of(
            Stream.of(normalWaits),
            links.stream().map(link -> waitsByLink.getOrDefault(link, Set.of())),
            others.stream().map(other -> other.normalWaits))
        .flatMap(sets -> sets.flatMap(Set::stream))
        .forEach(wait -> Graphs.addEdgeWithVertices(graph, wait.held(), wait.needed()));
    return new CycleDetector<>(graph).detectCycles();
  }

  private void walk(int source, int destination, Set<Packet> seen) {
    ClassRule rule = plan.classes();
    int first = rule.firstTag(source, plan.routes().label(destination));
    Deque<Packet> pending = new ArrayDeque<>();
    pending.add(new Packet(source, Forwarder.SOURCE, first, rule.firstLane(source, first)));
    while (!pending.isEmpty()) {
      Packet packet = pending.remove();
      if (packet.node() == destination || !seen.add(packet)) {
        continue;
      }
      List<Integer> ports = ports(plan.routes().table(packet.node()), destination);
      for (int port : ports) {
        int tag = rule.nextTag(packet.node(), packet.portIn(), port, packet.tag());
        Packet next =
            hop(
                packet,
                port,
                tag,
                rule.lane(packet.node(), packet.portIn(), port, tag),
                normalWaits);
        pending.add(next);
        int link = topology.linkOf(topology.channel(packet.node(), port));
        if (ports.size() == 1
            && !arrives(packet, destination, link)
            && isJoined(source, destination, link)) {
          lostByLink
              .computeIfAbsent(link, any -> new HashSet<>())
              .add(List.of(source, destination));
        }
      }
    }
  }

  private boolean arrives(Packet stuck, int destination, int link) {
    boolean arrives = follow(stuck, destination, link, fates.containsKey(stuck.node()));
    return fates.computeIfAbsent(stuck.node(), node -> arrives);
  }

  private boolean follow(Packet stuck, int destination, int link, boolean oneHop) {
    Set<Wait> waits = waitsByLink.computeIfAbsent(link, any -> new HashSet<>());
    Packet packet = stuck;
    List<Integer> ports = ports(plan.backups().table(packet.node()), destination);
    for (int hops = 0; !ports.isEmpty(); hops++) {
      if (hops > 2 * topology.nodeCount()) {
        throw new AssertionError("a diverted packet loops");
      }
      int channel = topology.channel(packet.node(), ports.get(0));
      if (!topology.carries(channel) || topology.linkOf(channel) == link) {
        return false;
      }
      int stage =
          plan.backups()
              .stages()
              .nextTag(
                  packet.node(),
                  hops == 0 ? Forwarder.SOURCE : packet.portIn(),
                  ports.get(0),
                  hops == 0 ? 0 : packet.tag());
      packet = hop(packet, ports.get(0), stage, plan.backups().lanes().get(stage), waits);
      if (oneHop || packet.node() == destination || topology.isHost(packet.node())) {
        return packet.node() == destination;
      }
      ports = ports(plan.routes().table(packet.node()), destination);
      if (!ports.isEmpty() && ports.get(0) == packet.portIn()) {
        ports = ports(plan.backups().table(packet.node()), destination);
      }
    }
    return false;
  }

  private List<Integer> ports(IntervalTable table, int destination) {
    int hop = table.lookup(plan.routes().label(destination));
    if (IntervalTable.isGroup(hop)) {
      return table.group(hop).ports().boxed().toList();
    }
    return hop == IntervalTable.NO_PORT ? List.of() : List.of(hop);
  }

  private Packet hop(Packet from, int port, int tag, int lane, Set<Wait> waits) {
    int channel = topology.channel(from.node(), port);
    Packet to = new Packet(topology.head(channel), topology.portIn(channel), tag, lane);
    boolean holds = plan.buffers() == BufferModel.NODE || from.portIn() != Forwarder.SOURCE;
    if (holds && !topology.isHost(from.node()) && !topology.isHost(to.node())) {
      waits.add(new Wait(laneOf(from), laneOf(to)));
    }
    return to;
  }

  private Lane laneOf(Packet packet) {
    return new Lane(
        packet.node(), plan.buffers() == BufferModel.LINK ? packet.portIn() : -1, packet.lane());
  }

  private boolean isJoined(int source, int destination, int without) {
    return joined
        .computeIfAbsent(List.of(destination, without), key -> reaching(destination, without))
        .get(source);
  }

  private BitSet reaching(int destination, int without) {
    BitSet found = new BitSet();
    found.set(destination);
    List<Integer> queue = new ArrayList<>(List.of(destination));
    for (int at = 0; at < queue.size(); at++) {
      int node = queue.get(at);
      IntStream.range(0, at > 0 && topology.isHost(node) ? 0 : topology.degree(node))
          .map(port -> topology.reverse(topology.channel(node, port)))
          .filter(channel -> topology.carries(channel) && topology.linkOf(channel) != without)
          .map(topology::tail)
          .filter(before -> !found.get(before))
          .forEach(
              before -> {
                found.set(before);
                queue.add(before);
              });
    }
    return found;
  }
}
