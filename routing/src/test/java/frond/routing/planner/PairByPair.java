package frond.routing.planner;

import frond.plan.Buffer;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.plan.verify.Flow;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jgrapht.Graph;
import org.jgrapht.GraphMetrics;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** The verifier's oracle: follows each pair's packet by itself, and leaves graphs to JGraphT. */
record PairByPair(Plan plan) {
  /** A packet holds one buffer and needs another, beyond a link. */
  record Dependency(Buffer held, Buffer needed, int link) {}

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

  Trace.Outcome outcome(Flow flow) {
    return Trace.of(plan, flow.source(), flow.destination()).outcome();
  }

  List<Dependency> dependencies() {
    return flows().stream().flatMap(flow -> dependencies(flow).stream()).toList();
  }

  /** Goes round a loop until the packet's class repeats too. */
  Set<Dependency> dependencies(Flow flow) {
    Topology topology = plan.topology();
    boolean pooled = plan.buffers() == BufferModel.NODE;
    Set<Dependency> found = new HashSet<>();
    Set<Buffer> visited = new HashSet<>();
    int node = flow.source();
    int portIn = Forwarder.SOURCE;
    int current = plan.classes().firstTag(node, plan.routes().label(flow.destination()));
    while (node != flow.destination() && visited.add(new Buffer(node, portIn, current))) {
      int port = plan.routes().port(node, flow.destination());
      if (port == IntervalTable.NO_PORT
          || !topology.carries(topology.channel(node, port))
          || topology.isHost(topology.neighbour(node, port))) {
        break;
      }
      int channel = topology.channel(node, port);
      int next = plan.classes().nextTag(node, portIn, port, current);
      if (!topology.isHost(node) && (pooled || portIn != Forwarder.SOURCE)) {
        found.add(
            new Dependency(
                new Buffer(node, pooled ? Buffer.NODE_POOL : portIn, current),
                new Buffer(
                    topology.head(channel),
                    pooled ? Buffer.NODE_POOL : topology.portIn(channel),
                    next),
                topology.linkOf(channel)));
      }
      node = topology.head(channel);
      portIn = topology.portIn(channel);
      current = next;
    }
    return found;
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
