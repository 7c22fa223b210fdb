package frond.openflow.routes;

import frond.openflow.flow.Frame;
import frond.openflow.table.LoopGuard;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns rules back into routes and classes, by following packets through them. A missing route
 * stays a gap, and a loop a loop. A node's label is its number, and a host sends by its first port.
 * Where the rules do what a plan cannot say, such as routing by source, the first packet counts.
 */
public final class RouteReader {
  /** A packet as it leaves a node by one of the topology's ports. */
  public record Step(int port, Frame frame, int bufferClass) {}

  /** A step, and the part of the packets that take it. */
  public record Choice(Step step, double share) {}

  /** Switches that hold rules, be they running or dumped. */
  public interface Network {
    /** What a node sends to the target; empty if it is no source worth following. */
    Optional<Frame> packet(int source, int target);

    /**
     * The links by which the switch sends such packets on: one, several by a group, or none.
     *
     * @param portIn {@link Forwarder#SOURCE} for the switch's own packet
     */
    List<Choice> forward(int node, int portIn, Frame frame, int target);

    /** False if every step is in class 0. */
    default boolean hasClasses() {
      return true;
    }
  }

  private record Move(int node, int portIn, int portOut, int current) {}

  private record Departure(int channel, Frame frame, int bufferClass) {}

  /** A packet on the path at hand, and where it has yet to be followed. */
  private record Visit(@Nullable Departure by, int node, Iterator<Choice> ahead) {}

  /** Only rules that change a packet on every round of a circle make more. */
  private static final int MOST_FRAMES_ON_A_LINK = 64;

  private final Topology topology;
  private final Network network;
  private final LoopGuard guard;
  private final @Nullable PortSet[] ports; // by node, towards the target at hand
  private final Map<Departure, Boolean> followed =
      new HashMap<>(); // true while on the path at hand
  private final Deque<Visit> path = new ArrayDeque<>();
  private final List<Intervals> tables;
  private final Map<Move, Integer> nextClasses = new HashMap<>();
  private boolean exact = true;

  public RouteReader(Topology topology, Network network) {
    this.topology = topology;
    this.network = network;
    guard = new LoopGuard(topology.channelCount(), MOST_FRAMES_ON_A_LINK);
    ports = new PortSet[topology.nodeCount()];
    tables = Stream.generate(Intervals::new).limit(ports.length).toList();
  }

  /** Call it for each endpoint, in their order. */
  public void readTowards(int target) {
    followed.clear();
    Arrays.setAll(
        ports, node -> topology.isHost(node) && topology.degree(node) > 0 ? PortSet.of(0) : null);
    for (int node = 0; node < ports.length; node++) {
      int source = node;
      if (source != target) {
        network.packet(source, target).ifPresent(frame -> follow(source, frame, target));
      }
    }
    for (int node = 0; node < ports.length; node++) {
      if (node != target) {
        tables.get(node).continueWith(target, ports[node]);
      }
    }
  }

  /** Depth first, so that a departure that is met again on its own path shows a loop. */
  private void follow(int source, Frame frame, int target) {
    guard.startOver();
    List<Choice> first =
        topology.isHost(source)
            ? List.of(new Choice(new Step(0, frame, 0), 1))
            : forward(source, Forwarder.SOURCE, frame, 0, target);
    path.push(new Visit(null, source, first.iterator()));
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (visit.ahead().hasNext()) {
        depart(visit.node(), visit.ahead().next().step(), target);
      } else if (path.pop().by() != null) {
        followed.put(visit.by(), false);
      }
    }
  }

  private void depart(int from, Step step, int target) {
    int channel = topology.channel(from, step.port());
    int node = topology.head(channel);
    if (node == target || topology.isHost(node)) {
      exact &= node == target;
      return;
    }
    Departure departure = new Departure(channel, step.frame(), step.bufferClass());
    Boolean circles = followed.get(departure);
    if (circles != null) {
      exact &= !circles; // the rest of its way is known
    } else if (guard.admits(channel)) {
      followed.put(departure, true);
      List<Choice> choices =
          forward(node, topology.portIn(channel), step.frame(), step.bufferClass(), target);
      path.push(new Visit(departure, node, choices.iterator()));
    } else {
      exact = false;
    }
  }

  /** Asks a switch, and records the answer. A group that loses a part of its packets is a gap. */
  private List<Choice> forward(int node, int portIn, Frame frame, int current, int target) {
    List<Choice> choices = network.forward(node, portIn, frame, target);
    PortSet set = Shares.asPortSet(choices);
    if (set == null) {
      exact = false;
      return List.of();
    }
    if (ports[node] == null) {
      ports[node] = set;
    }
    exact &= set.equals(ports[node]);
    for (Choice choice : choices) {
      Step step = choice.step();
      // A host's buffers take part in no cycle, so the class there does not matter.
      if (network.hasClasses() && !topology.isHost(topology.neighbour(node, step.port()))) {
        Integer earlier =
            nextClasses.putIfAbsent(
                new Move(node, portIn, step.port(), current), step.bufferClass());
        exact &= earlier == null || earlier == step.bufferClass();
      }
    }
    return choices;
  }

  /** Whether every packet that was followed arrived, and the plan does just what the rules do. */
  public boolean isExact() {
    return exact;
  }

  public Routes routes() {
    return new Routes(
        topology,
        IntStream.range(0, ports.length).toArray(),
        tables.stream().map(Intervals::table).toList());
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

  /** One node's table, as it grows label by label. */
  private static final class Intervals {
    private final IntArrayList starts = new IntArrayList();
    private final List<@Nullable PortSet> sets = new ArrayList<>();

    void continueWith(int label, @Nullable PortSet set) {
      if (sets.isEmpty() || !Objects.equals(sets.get(sets.size() - 1), set)) {
        starts.add(label);
        sets.add(set);
      }
    }

    IntervalTable table() {
      List<IntervalTable.Entry> entries = new ArrayList<>();
      for (int at = 0; at < sets.size(); at++) {
        PortSet set = sets.get(at);
        if (set != null) {
          entries.add(
              new IntervalTable.Entry(
                  starts.getInt(at), starts.getInt((at + 1) % sets.size()), set));
        }
      }
      return IntervalTable.of(entries);
    }
  }
}
