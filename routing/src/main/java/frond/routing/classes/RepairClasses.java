package frond.routing.classes;

import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.HostGroups;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.plan.request.Request;
import frond.plan.verify.BackupVerifier;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedAcyclicGraph;
import org.jgrapht.graph.GraphCycleProhibitedException;

/**
 * Gives a repair's routes classes that are safe beside the packets of the intact plan.
 *
 * <p>The intact plan's dependencies stand, those over lost links and on their backups too, so the
 * way back to it is as safe. A turn that both plans take keeps its class, and any other gets the
 * first class that closes no cycle.
 */
public final class RepairClasses {
  private record Lane(int pool, int number) {}

  /** A turn that some packet takes, before its next class is known. */
  private record Move(int node, int portIn, int portOut, int current) {}

  private record Arrival(int node, int portIn, int tag) {}

  /** Labels that have the same next hop at a node get the same answer. */
  private record Question(Arrival at, int hop) {}

  /** The switches that an answer leads to. Equal answers are one, so each is followed once. */
  private static final class Answer {
    final List<Arrival> onward;
    int followedTo = -1;

    Answer(List<Arrival> onward) {
      this.onward = onward;
    }
  }

  private final Topology topology;
  private final PoolModel pools;
  private final DirectedAcyclicGraph<Lane, DefaultEdge> waits =
      new DirectedAcyclicGraph<>(DefaultEdge.class);
  private int classes;

  private RepairClasses(Plan intact) {
    topology = intact.topology();
    pools = new PoolModel(topology, intact.buffers());
    classes = intact.laneCount();
  }

  /**
   * The rule; empty if the intact plan has a cycle of its own, or its backups close one.
   *
   * @param intact a plan whose packets start with tag 0, and whose tags are their lanes
   */
  public static Optional<ClassRule> beside(Plan intact, Routes repaired, Progress progress) {
    RepairClasses search = new RepairClasses(intact);
    Map<Move, Integer> kept =
        walk(
            intact.routes(),
            move ->
                intact
                    .classes()
                    .nextTag(move.node(), move.portIn(), move.portOut(), move.current()));
    if (!kept.entrySet().stream()
        .allMatch(made -> search.tryToAdd(made.getKey(), made.getValue()))) {
      return Optional.empty();
    }
    if (!BackupVerifier.waits(intact, repaired.topology()::isDown, progress).stream()
        .allMatch(
            wait -> search.tryToAdd(search.laneOf(wait.held()), search.laneOf(wait.needed())))) {
      return Optional.empty();
    }
    List<Turn> turns = new ArrayList<>();
    walk(repaired, move -> Objects.requireNonNullElseGet(kept.get(move), () -> search.choose(move)))
        .forEach(
            (move, next) ->
                turns.add(
                    new Turn(move.node(), move.portIn(), move.portOut(), move.current(), next)));
    return Optional.of(new Turns(TurnRules.shortestFor(turns)));
  }

  private int choose(Move move) {
    // Nothing waits in a class that is not used yet, so the last candidate always fits.
    int chosen =
        IntStream.concat(IntStream.of(move.current()), IntStream.rangeClosed(0, classes))
            .filter(candidate -> tryToAdd(move, candidate))
            .findFirst()
            .orElseThrow();
    classes = Math.max(classes, chosen + 1);
    return chosen;
  }

  private boolean tryToAdd(Move move, int next) {
    int from =
        move.portIn() == Forwarder.SOURCE
            ? pools.at(move.node())
            : pools.after(topology.reverse(topology.channel(move.node(), move.portIn())));
    int to = pools.after(topology.channel(move.node(), move.portOut()));
    return from == PoolModel.NONE
        || to == PoolModel.NONE
        || tryToAdd(new Lane(from, move.current()), new Lane(to, next));
  }

  private boolean tryToAdd(Lane held, Lane needed) {
    try {
      Graphs.addEdgeWithVertices(waits, held, needed);
      return true;
    } catch (GraphCycleProhibitedException closesCycle) {
      return false;
    }
  }

  private Lane laneOf(Buffer buffer) {
    return new Lane(
        buffer.port() == Buffer.NODE_POOL
            ? pools.at(buffer.node())
            : pools.after(topology.reverse(topology.channel(buffer.node(), buffer.port()))),
        buffer.lane());
  }

  /** Follows all routes, and asks once for the class after each move that some packet makes. */
  private static Map<Move, Integer> walk(Routes routes, ToIntFunction<Move> rule) {
    Topology topology = routes.topology();
    Forwarder forwarder =
        new Forwarder(new Plan("", Request.DEFAULT, routes, new ClassRule.Single()));
    Reachability reachability = new Reachability(topology);
    Map<Move, Integer> made = new LinkedHashMap<>();
    Map<Question, Answer> answers = new HashMap<>();
    Map<List<Arrival>, Answer> distinct = new HashMap<>();
    Deque<Arrival> pending = new ArrayDeque<>();
    int[] endpoints = topology.endpoints();
    for (int destination : HostGroups.of(routes).leaders()) {
      int label = routes.label(destination);
      IntPredicate connected = reachability.towards(destination);
      Function<Question, Answer> ask =
          question -> {
            Arrival at = question.at();
            List<Arrival> onward = new ArrayList<>();
            int choices = forwarder.ask(at.node(), at.portIn(), label, at.tag());
            for (int choice = 0; choice < choices; choice++) {
              Move move = new Move(at.node(), at.portIn(), forwarder.port(choice), at.tag());
              int next = made.computeIfAbsent(move, rule::applyAsInt);
              int channel = topology.channel(move.node(), move.portOut());
              if (!topology.isHost(topology.head(channel))) {
                onward.add(new Arrival(topology.head(channel), topology.portIn(channel), next));
              }
            }
            return distinct.computeIfAbsent(onward, Answer::new);
          };
      for (int source : endpoints) {
        if (connected.test(source)) {
          pending.add(new Arrival(source, Forwarder.SOURCE, 0));
        }
        while (!pending.isEmpty()) {
          Arrival at = pending.removeLast();
          if (at.node() != destination) {
            Answer answer =
                answers.computeIfAbsent(new Question(at, routes.port(at.node(), destination)), ask);
            if (answer.followedTo != destination) {
              answer.followedTo = destination;
              pending.addAll(answer.onward);
            }
          }
        }
      }
    }
    return made;
  }
}
