package frond.plan.verify;

import frond.plan.Backups;
import frond.plan.Forwarder;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The graph of every move that some packet makes, which grows as {@link DeliveryWalk}s explore it.
 * The plan is asked once for each state and next hop: labels that a node's table treats alike get
 * the same answer.
 *
 * <p>Threads share the graph without locks: whoever writes a cell writes the same vertex.
 */
final class Moves {
  private static final int NO_CHANNEL = TableSweep.NO_CHANNEL;

  /** Numbered densely, in no fixed order. */
  abstract static sealed class Vertex permits State, Fork {
    final int id;

    Vertex(int id) {
      this.id = id;
    }
  }

  /** A packet came to a node by a channel, or by none at its source, and has a tag and a lane. */
  record Arrival(int node, int channel, int tag, int lane) {}

  /** An arrival, with what follows it under each next hop of the node's table. */
  static final class State extends Vertex {
    final int node;
    final Arrival arrival;
    final boolean atHost; // and so at its end
    private final int channelOffset;
    private final @Nullable Vertex[] onward; // no route, then each group, then each port

    private State(int id, Arrival arrival, Routes routes) {
      super(id);
      Topology topology = routes.topology();
      this.arrival = arrival;
      node = arrival.node();
      atHost = arrival.channel() != NO_CHANNEL && topology.isHost(node);
      int beforePorts = 1 + routes.table(node).groups().size();
      channelOffset = beforePorts - topology.channel(node, 0);
      onward = new Vertex[atHost ? 0 : beforePorts + topology.degree(node)];
    }
  }

  /** An answer with no choice, or with several. States that get the same answer share it. */
  static final class Fork extends Vertex {
    final List<State> choices;

    private Fork(int id, List<State> choices) {
      super(id);
      this.choices = choices;
    }
  }

  private final Plan plan;
  private final Topology topology;
  private final Map<Arrival, State> states = new ConcurrentHashMap<>();
  private final Map<List<State>, Fork> forks = new ConcurrentHashMap<>();
  private final AtomicInteger vertices = new AtomicInteger();

  Moves(Plan plan) {
    this.plan = plan.withBackups(Backups.NONE); // they depend on more than the next hop
    topology = plan.topology();
  }

  Plan plan() {
    return plan;
  }

  State atSource(int source, int tag, int lane) {
    return state(new Arrival(source, NO_CHANNEL, tag, lane));
  }

  private State state(Arrival arrival) {
    State known = states.get(arrival);
    return known != null
        ? known
        : states.computeIfAbsent(
            arrival, key -> new State(vertices.getAndIncrement(), key, plan.routes()));
  }

  /**
   * What follows a state for a label, whose column in a {@link TableSweep} has {@code next} here.
   */
  Vertex after(State state, int next, int label, Forwarder forwarder) {
    int cell = next < 0 ? ~next : next + state.channelOffset;
    Vertex answer = state.onward[cell];
    if (answer == null) {
      answer = ask(state.arrival, label, forwarder);
      state.onward[cell] = answer;
    }
    return answer;
  }

  private Vertex ask(Arrival at, int label, Forwarder forwarder) {
    int portIn = at.channel() == NO_CHANNEL ? Forwarder.SOURCE : topology.portIn(at.channel());
    State[] choices = new State[forwarder.ask(at.node(), portIn, label, at.tag())];
    for (int choice = 0; choice < choices.length; choice++) {
      int channel = topology.channel(at.node(), forwarder.port(choice));
      choices[choice] =
          state(
              new Arrival(
                  topology.head(channel), channel, forwarder.tag(choice), forwarder.lane(choice)));
    }
    return choices.length == 1
        ? choices[0]
        : forks.computeIfAbsent(List.of(choices), key -> new Fork(vertices.getAndIncrement(), key));
  }

  /**
   * Lists what waits for what, in no fixed order; a pair may come more than once.
   *
   * @param usable accepts the channels that packets can still wait for
   */
  void forEachDependency(Buffers buffers, IntPredicate usable, DependencyGraph.Sink sink) {
    for (State state : states.values()) {
      Arrival at = state.arrival;
      int pool = buffers.poolOf(at);
      if (pool == Buffers.NO_POOL) {
        continue;
      }
      int held = buffers.number(pool, at.lane());
      for (Vertex answer : state.onward) {
        for (State next : choicesOf(answer)) {
          int channel = next.arrival.channel();
          if (!next.atHost && usable.test(channel)) {
            sink.add(held, buffers.number(buffers.poolFedBy(channel), next.arrival.lane()));
          }
        }
      }
    }
  }

  private static List<State> choicesOf(@Nullable Vertex answer) {
    if (answer instanceof Fork fork) {
      return fork.choices;
    }
    return answer instanceof State state ? List.of(state) : List.of();
  }
}
