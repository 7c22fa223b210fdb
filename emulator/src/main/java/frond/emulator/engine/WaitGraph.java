package frond.emulator.engine;

import frond.plan.Buffer;
import frond.plan.request.BufferModel;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** Which stuck buffer waits for which. Its knots are the strong components with no way out. */
final class WaitGraph {
  private static final Comparator<Buffer> ORDER =
      Comparator.comparingInt(Buffer::node)
          .thenComparingInt(Buffer::port)
          .thenComparingInt(Buffer::lane);

  private final Graph<Buffer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
  private final Map<Buffer, Integer> packets = new HashMap<>();
  private final Map<Buffer, Long> lastArrival = new HashMap<>();
  private final BufferModel model;
  private int stuckPackets;

  WaitGraph(List<DeadlockAnalysis.Wait> stuck, Predicate<LaneBuffer> isStuck, BufferModel model) {
    this.model = model;
    for (DeadlockAnalysis.Wait wait : stuck) {
      for (Packet packet = wait.head(); packet != null; packet = packet.next) {
        stuckPackets++;
        if (packet.buffer != null && isStuck.test(packet.buffer)) {
          Buffer held = packet.buffer.address();
          packets.merge(held, 1, Integer::sum);
          lastArrival.merge(held, packet.arrivedAt, Math::max);
          wait.choices().forEach(next -> Graphs.addEdgeWithVertices(graph, held, next.address()));
        }
      }
    }
  }

  Optional<Knot> oldestKnot() {
    return new KosarajuStrongConnectivityInspector<>(graph)
        .stronglyConnectedSets().stream()
            .filter(this::hasNoWayOut)
            .map(this::knot)
            .min(
                Comparator.comparingLong(Knot::formedAt)
                    .thenComparing(knot -> knot.buffers().get(0).buffer(), ORDER));
  }

  private boolean hasNoWayOut(Set<Buffer> component) {
    return component.stream().allMatch(buffer -> component.containsAll(awaitedBy(buffer)));
  }

  private Knot knot(Set<Buffer> component) {
    List<Buffer> members = sorted(component);
    Optional<List<Buffer>> pair = mutualPair(members);
    return new Knot(
        pair.isPresent() && model == BufferModel.NODE ? Knot.Kind.DIRECT : Knot.Kind.INDIRECT,
        members.stream().mapToLong(buffer -> lastArrival.getOrDefault(buffer, 0L)).max().orElse(0),
        members.stream()
            .map(held -> new Knot.StuckBuffer(held, packets.getOrDefault(held, 0), awaitedBy(held)))
            .toList(),
        pair.orElseGet(() -> cycleThrough(members.get(0))),
        stuckPackets);
  }

  private Optional<List<Buffer>> mutualPair(List<Buffer> members) {
    return members.stream()
        .flatMap(one -> awaitedBy(one).stream().map(other -> List.of(one, other)))
        .filter(pair -> graph.containsEdge(pair.get(1), pair.get(0)))
        .findFirst();
  }

  private List<Buffer> cycleThrough(Buffer start) {
    var paths = new BFSShortestPath<>(graph).getPaths(start);
    Buffer last =
        sorted(Graphs.predecessorListOf(graph, start)).stream()
            .min(Comparator.comparingDouble(paths::getWeight))
            .orElseThrow();
    return List.copyOf(paths.getPath(last).getVertexList());
  }

  private List<Buffer> awaitedBy(Buffer buffer) {
    return sorted(Graphs.successorListOf(graph, buffer));
  }

  private static List<Buffer> sorted(Collection<Buffer> buffers) {
    return buffers.stream().sorted(ORDER).toList();
  }
}
