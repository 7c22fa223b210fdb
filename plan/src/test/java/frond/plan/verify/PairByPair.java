package frond.plan.verify;

import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.GraphMetrics;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * The verifier's oracle. It reads tables and rule by itself, follows each pair's packets apart from
 * all others', and leaves graphs to JGraphT.
 */
record PairByPair(Plan plan) {
  /** A packet holds one buffer and needs another, beyond a link. */
  record Dependency(Buffer held, Buffer needed, int link) {}

  /** How a path ends, the channels that it takes, and its share. */
  record Path(Trace.Outcome outcome, List<Integer> channels, double share) {}

  private record Position(int node, int portIn, int tag, int lane) {}

  List<Flow> flows() {
    Reachability reachability = new Reachability(plan.topology());
    List<Flow> flows = new ArrayList<>();
    for (int source : plan.topology().endpoints()) {
      IntPredicate reaches = reachability.from(source);
      for (int destination : plan.topology().endpoints()) {
        if (source != destination && reaches.test(destination)) {
          flows.add(new Flow(source, destination));
        }
      }
    }
    return flows;
  }

  /** The weight of each port by which a node can send. */
  private Map<Integer, Integer> ports(int node, int destination) {
    Map<Integer, Integer> weights = new TreeMap<>();
    for (IntervalTable.Entry entry : plan.routes().table(node).entries()) {
      for (int at = 0;
          at < entry.ports().size() && entry.contains(plan.routes().label(destination));
          at++) {
        weights.put(entry.ports().port(at), entry.ports().weight(at));
      }
    }
    weights
        .keySet()
        .removeIf(port -> !plan.topology().carries(plan.topology().channel(node, port)));
    return weights;
  }

  /** Every path, each up to the first node that it repeats. */
  List<Path> paths(Flow flow) {
    return paths(flow, List.of(flow.source()), List.of(), 1).toList();
  }

  private Stream<Path> paths(Flow flow, List<Integer> nodes, List<Integer> channels, double share) {
    int node = nodes.get(channels.size());
    Map<Integer, Integer> ports = ports(node, flow.destination());
    if (node == flow.destination()) {
      return Stream.of(new Path(Trace.Outcome.DELIVERED, channels, share));
    }
    if (!channels.isEmpty() && plan.topology().isHost(node)) {
      return Stream.of(new Path(Trace.Outcome.WRONG_HOST, channels, share));
    }
    if (plan.classes().drops()) {
      int portIn =
          channels.isEmpty()
              ? Forwarder.SOURCE
              : plan.topology().portIn(channels.get(channels.size() - 1));
      int level = plan.classes().firstTag(flow.source(), plan.routes().label(flow.destination()));
      ports
          .keySet()
          .removeIf(port -> plan.classes().lane(node, portIn, port, level) == ClassRule.NO_LANE);
    }
    // Where a node may drop by the port in, only a channel that repeats shows a loop.
    if (plan.classes().drops()
        ? Set.copyOf(channels).size() < channels.size()
        : nodes.indexOf(node) < channels.size()) {
      int repeat =
          IntStream.range(0, nodes.size())
              .filter(at -> nodes.indexOf(nodes.get(at)) < at)
              .findFirst()
              .orElseThrow();
      return Stream.of(new Path(Trace.Outcome.LOOP, channels.subList(0, repeat), share));
    }
    if (ports.isEmpty()) {
      return Stream.of(new Path(Trace.Outcome.NO_ROUTE, channels, share));
    }
    int total = ports.values().stream().mapToInt(weight -> weight).sum();
    return ports.keySet().stream()
        .flatMap(
            port ->
                paths(
                    flow,
                    with(nodes, plan.topology().neighbour(node, port)),
                    with(channels, plan.topology().channel(node, port)),
                    share * ports.get(port) / total));
  }

  private static List<Integer> with(List<Integer> list, int more) {
    return Stream.concat(list.stream(), Stream.of(more)).toList();
  }

  Trace.Outcome outcome(Flow flow) {
    return Collections.max(paths(flow).stream().map(Path::outcome).toList());
  }

  List<Dependency> dependencies() {
    return flows().stream().flatMap(flow -> dependencies(flow).stream()).toList();
  }

  /** Goes round a loop until the packet's tag and lane repeat too. */
  Set<Dependency> dependencies(Flow flow) {
    int tag = plan.classes().firstTag(flow.source(), plan.routes().label(flow.destination()));
    Set<Dependency> found = new HashSet<>();
    follow(
        new Position(
            flow.source(), Forwarder.SOURCE, tag, plan.classes().firstLane(flow.source(), tag)),
        flow.destination(),
        new HashSet<>(),
        found);
    return found;
  }

  private void follow(Position at, int destination, Set<Position> seen, Set<Dependency> found) {
    Topology topology = plan.topology();
    if (at.node() == destination || !seen.add(at)) {
      return;
    }
    for (int port : ports(at.node(), destination).keySet()) {
      int channel = topology.channel(at.node(), port);
      int tag = plan.classes().nextTag(at.node(), at.portIn(), port, at.tag());
      Position next =
          new Position(
              topology.head(channel),
              topology.portIn(channel),
              tag,
              plan.classes().lane(at.node(), at.portIn(), port, tag));
      if (!topology.isHost(next.node()) && next.lane() != ClassRule.NO_LANE) {
        if (!topology.isHost(at.node())
            && (plan.buffers() == BufferModel.NODE || at.portIn() != Forwarder.SOURCE)) {
          found.add(new Dependency(buffer(at), buffer(next), topology.linkOf(channel)));
        }
        follow(next, destination, seen, found);
      }
    }
  }

  private Buffer buffer(Position at) {
    return new Buffer(
        at.node(), plan.buffers() == BufferModel.NODE ? Buffer.NODE_POOL : at.portIn(), at.lane());
  }

  boolean causes(Flow flow, Buffer held, Buffer needed) {
    return flows().contains(flow)
        && dependencies(flow).stream()
            .anyMatch(each -> each.held().equals(held) && each.needed().equals(needed));
  }

  /** The length of a shortest cycle, or 0 if there is none. */
  static int girth(List<Dependency> dependencies) {
    Graph<Buffer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    dependencies.forEach(each -> Graphs.addEdgeWithVertices(graph, each.held(), each.needed()));
    int girth = GraphMetrics.getGirth(graph);
    return girth == Integer.MAX_VALUE ? 0 : girth;
  }
}
