package frond.routing.classes;

import frond.plan.Forwarder;
import frond.plan.Plan;
import frond.plan.TableSweep;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedAcyclicGraph;
import org.jgrapht.graph.GraphCycleProhibitedException;

/**
 * Gives new routes classes that are safe beside the packets of an old plan. Two plans that are each
 * free of deadlock can close a cycle together, since their packets share buffers.
 *
 * <p>The old plan's dependencies stand, those over lost links too, so the way back to it is as
 * safe. A turn that both plans take keeps its old class, and any other gets the first class that
 * closes no cycle.
 */
public final class Changeover {
  /** A channel of the old network that the new one lacks. */
  public static final int GONE = -1;

  private static final int AT_SOURCE = -2;

  /** A packet of some class goes from one channel, or {@link #AT_SOURCE}, to the next. */
  private record Move(int channelIn, int channelOut, int current) {
    int from(PoolModel pools) {
      return channelIn == AT_SOURCE
          ? pools.at(pools.topology().tail(channelOut))
          : pools.after(channelIn);
    }

    int to(PoolModel pools) {
      return pools.after(channelOut);
    }
  }

  private record Slot(int pool, int bufferClass) {}

  private final PoolModel pools;

  private final DirectedAcyclicGraph<Slot, DefaultEdge> waits =
      new DirectedAcyclicGraph<>(DefaultEdge.class);
  private final Map<Move, Integer> oldClasses = new HashMap<>();
  private int classes;

  private Changeover(Plan next, int classes) {
    pools = new PoolModel(next.topology(), next.buffers());
    this.classes = classes;
  }

  /**
   * The new plan with such classes; empty if the old one has a cycle of its own.
   *
   * @param old a plan whose packets start in class 0, with the same nodes and buffer model
   * @param newChannel for each channel of the old network, the same in the new one or {@link #GONE}
   */
  public static Optional<Plan> classesBeside(Plan old, IntUnaryOperator newChannel, Plan next) {
    Changeover changeover = new Changeover(next, old.classes().count());
    if (!changeover.keep(old, newChannel)) {
      return Optional.empty();
    }
    List<Turn> turns = new ArrayList<>();
    walk(next, changeover::choose)
        .forEach((move, nextClass) -> turns.add(turn(next.topology(), move, nextClass)));

    return Optional.of(next.withClasses(next.buffers(), new Turns(TurnRules.shortestFor(turns))));
  }

  private boolean keep(Plan old, IntUnaryOperator newChannel) {
    ToIntFunction<Move> byOldRule =
        move -> {
          Turn turn = turn(old.topology(), move, 0);
          return old.classes().nextTag(turn.node(), turn.portIn(), turn.portOut(), turn.current());
        };
    PoolModel oldPools = new PoolModel(old.topology(), old.buffers());
    IntUnaryOperator renumbered =
        pool -> {
          if (pool == PoolModel.NONE || !pools.byLink()) {
            return pool;
          }
          int same = newChannel.applyAsInt(pool);
          return same == GONE ? pools.count() + pool : same;
        };
    for (Map.Entry<Move, Integer> made : walk(old, byOldRule).entrySet()) {
      Move move = made.getKey();
      int in = move.channelIn() == AT_SOURCE ? AT_SOURCE : newChannel.applyAsInt(move.channelIn());
      int out = newChannel.applyAsInt(move.channelOut());
      oldClasses.put(new Move(in, out, move.current()), made.getValue());
      Slot held = new Slot(renumbered.applyAsInt(move.from(oldPools)), move.current());
      if (!tryToAdd(held, new Slot(renumbered.applyAsInt(move.to(oldPools)), made.getValue()))) {
        return false;
      }
    }
    return true;
  }

  private int choose(Move move) {
    Integer old = oldClasses.get(move);
    if (old != null) {
      return old;
    }
    Slot held = new Slot(move.from(pools), move.current());
    // Nothing waits in a class that is not used yet, so the last candidate always fits.
    int chosen =
        IntStream.concat(IntStream.of(move.current()), IntStream.rangeClosed(0, classes))
            .filter(candidate -> tryToAdd(held, new Slot(move.to(pools), candidate)))
            .findFirst()
            .orElseThrow();
    classes = Math.max(classes, chosen + 1);
    return chosen;
  }

  private boolean tryToAdd(Slot held, Slot needed) {
    if (held.pool() != PoolModel.NONE && needed.pool() != PoolModel.NONE) {
      try {
        Graphs.addEdgeWithVertices(waits, held, needed);
      } catch (GraphCycleProhibitedException closesCycle) {
        return false;
      }
    }
    return true;
  }

  /** Follows all routes, and asks once for the class after each move that some packet makes. */
  private static Map<Move, Integer> walk(Plan plan, ToIntFunction<Move> rule) {
    Topology topology = plan.topology();
    Reachability reachability = new Reachability(topology);
    Map<Move, Integer> made = new LinkedHashMap<>();
    int[] endpoints = topology.endpoints();
    for (int destination : endpoints) {
      int[] next = TableSweep.column(plan.routes(), destination);
      IntPredicate connected = reachability.towards(destination);
      LongSet followed = new LongOpenHashSet();
      for (int source : endpoints) {
        Move move = new Move(AT_SOURCE, next[source], 0);
        while (move.channelOut() != TableSweep.NO_CHANNEL && connected.test(source)) {
          int channel = move.channelOut();
          int bufferClass = made.computeIfAbsent(move, rule::applyAsInt);
          if (!followed.add((long) bufferClass << Integer.SIZE | channel)) {
            break;
          }
          move = new Move(channel, next[topology.head(channel)], bufferClass);
        }
      }
    }
    return made;
  }

  private static Turn turn(Topology topology, Move move, int nextClass) {
    int out = move.channelOut();
    int portIn =
        move.channelIn() == AT_SOURCE ? Forwarder.SOURCE : topology.portIn(move.channelIn());
    return new Turn(topology.tail(out), portIn, topology.portOut(out), move.current(), nextClass);
  }
}
