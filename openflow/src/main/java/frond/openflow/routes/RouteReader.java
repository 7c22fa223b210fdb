package frond.openflow.routes;

import frond.openflow.flow.Frame;
import frond.openflow.table.LoopGuard;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns rules back into routes and classes, by following packets through them. A missing route
 * stays a gap, and a loop a loop. A node's label is its number, and a host sends by its first port.
 * Where the rules do what a plan cannot say, such as routing by source, the first packet counts.
 */
public final class RouteReader {
  /** A packet as it leaves a node by one of the topology's ports. */
  public record Step(int port, Frame frame, int bufferClass) {}

  /** Switches that hold rules, be they running or dumped. */
  public interface Network {
    /** What a node sends to the target; empty if it is no source worth following. */
    Optional<Frame> packet(int source, int target);

    /**
     * Empty unless the switch sends the packet on by a link.
     *
     * @param portIn {@link Forwarder#SOURCE} for the switch's own packet
     */
    Optional<Step> forward(int node, int portIn, Frame frame, int target);
  }

  private record Move(int node, int portIn, int portOut, int current) {}

  private record Departure(int node, Step step) {}

  private final Topology topology;
  private final Network network;
  private final LoopGuard guard;
  private final int[] ports; // by node, towards the target at hand
  private final Map<Departure, Integer> followed = new HashMap<>(); // to the first source
  private final List<IntArrayList> starts; // by node: its intervals so far
  private final List<IntArrayList> intervalPorts;
  private final Map<Move, Integer> nextClasses = new HashMap<>();
  private boolean exact = true;

  public RouteReader(Topology topology, Network network) {
    this.topology = topology;
    this.network = network;
    guard = new LoopGuard(topology.channelCount());
    ports = new int[topology.nodeCount()];
    starts = Stream.generate(IntArrayList::new).limit(ports.length).toList();
    intervalPorts = Stream.generate(IntArrayList::new).limit(ports.length).toList();
  }

  /** Call it for each endpoint, in their order. */
  public void readTowards(int target) {
    followed.clear();
    Arrays.setAll(
        ports,
        node -> topology.isHost(node) && topology.degree(node) > 0 ? 0 : IntervalTable.NO_PORT);
    for (int node = 0; node < ports.length; node++) {
      int source = node;
      if (source != target) {
        network.packet(source, target).ifPresent(frame -> follow(source, frame, target));
      }
    }
    for (int node = 0; node < ports.length; node++) {
      IntArrayList held = intervalPorts.get(node);
      if (node != target && (held.isEmpty() || held.topInt() != ports[node])) {
        starts.get(node).add(target);
        held.add(ports[node]);
      }
    }
  }

  private void follow(int source, Frame frame, int target) {
    guard.startOver();
    int node = source;
    int portIn = Forwarder.SOURCE;
    Step step = new Step(0, frame, 0);
    do {
      if (!topology.isHost(node)) {
        Optional<Step> next = network.forward(node, portIn, step.frame(), target);
        if (next.isEmpty()) {
          break;
        }
        record(new Move(node, portIn, next.get().port(), step.bufferClass()), next.get());
        step = next.get();
      }
      int channel = topology.channel(node, step.port());
      if (followed.computeIfAbsent(new Departure(node, step), first -> source) != source) {
        return; // the rest of its way is that of an earlier packet
      }
      if (!guard.admits(channel)) {
        break;
      }
      node = topology.head(channel);
      portIn = topology.portIn(channel);
    } while (node != target && !topology.isHost(node));
    exact &= node == target;
  }

  private void record(Move move, Step step) {
    if (ports[move.node()] == IntervalTable.NO_PORT) {
      ports[move.node()] = step.port();
    }
    exact &= ports[move.node()] == step.port();
    // A host's buffers take part in no cycle, so the class there does not matter.
    if (!topology.isHost(topology.neighbour(move.node(), step.port()))) {
      exact &= nextClasses.computeIfAbsent(move, first -> step.bufferClass()) == step.bufferClass();
    }
  }

  /** Whether every packet that was followed arrived, and the plan does just what the rules do. */
  public boolean isExact() {
    return exact;
  }

  public Routes routes() {
    List<IntervalTable> tables =
        IntStream.range(0, ports.length)
            .mapToObj(
                node ->
                    IntervalTable.cutAt(
                        starts.get(node).toIntArray(), intervalPorts.get(node).toIntArray()))
            .toList();
    return new Routes(topology, IntStream.range(0, ports.length).toArray(), tables);
  }

  public ClassRule classes() {
    List<Turn> turns =
        nextClasses.entrySet().stream()
            .filter(entry -> entry.getValue() != entry.getKey().current())
            .map(entry -> turn(entry.getKey(), entry.getValue()))
            .toList();
    return turns.isEmpty() ? new ClassRule.Single() : new Turns(turns);
  }

  private static Turn turn(Move move, int next) {
    return new Turn(move.node(), move.portIn(), move.portOut(), move.current(), next);
  }
}
