package frond.routing.classes;

import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.plan.UsedMoves;
import frond.plan.UsedMoves.Move;
import frond.plan.verify.BackupVerifier;
import frond.plan.verify.BackupVerifier.DivertedWait;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives repairs' routes classes that are safe beside the packets of the intact plan. Threads may
 * share it.
 *
 * <p>The intact plan's dependencies stand, those over lost links and on their backups too, so the
 * way back to it is as safe. A turn that both plans take keeps its class. If the intact rule will
 * not do for the others, each gets the first class that closes no cycle.
 */
public final class RepairClasses {
  private final Plan intact;
  private final UsedMoves used;
  private final Topology topology;
  private final PoolModel pools;
  private final Optional<AcyclicGraph> intactWaits;

  /** For a plan and its moves. */
  public RepairClasses(Plan intact, UsedMoves used) {
    this.intact = intact;
    this.used = used;
    topology = intact.topology();
    pools = new PoolModel(topology, intact.buffers());
    List<IntArrayList> needs =
        Stream.generate(IntArrayList::new).limit(vertex(0, intact.classes().count())).toList();
    used.all()
        .filter(move -> poolBefore(move) != PoolModel.NONE && poolAfter(move) != PoolModel.NONE)
        .forEach(
            move ->
                needs
                    .get(vertex(poolBefore(move), move.tag()))
                    .add(vertex(poolAfter(move), move.nextTag(intact.classes()))));
    intactWaits =
        AcyclicGraph.of(needs.stream().map(IntArrayList::toIntArray).toArray(int[][]::new));
  }

  /** The rule; empty if the intact plan has a cycle of its own, or its backups close one. */
  public Optional<ClassRule> ruleFor(Routes repaired, Progress progress) {
    List<DivertedWait> diverted =
        intact.isProtected()
            ? BackupVerifier.waits(intact, repaired.topology()::isDown, progress)
            : List.of();
    return intactWaits
        .map(AcyclicGraph::copy)
        .filter(
            waits ->
                diverted.stream().allMatch(wait -> tryToAdd(waits, wait.held(), wait.needed())))
        .map(
            waits ->
                servesAsItIs(repaired, waits.copy()) ? intact.classes() : amended(repaired, waits));
  }

  private boolean servesAsItIs(Routes repaired, AcyclicGraph waits) {
    return used.follow(
            repaired,
            move -> {
              int next = move.nextTag(intact.classes());
              return tryToAdd(waits, move, next) ? next : UsedMoves.STOP;
            })
        != UsedMoves.End.STOPPED;
  }

  private ClassRule amended(Routes repaired, AcyclicGraph waits) {
    Map<Move, Integer> listed = new HashMap<>();
    if (intact.classes() instanceof Turns turns) {
      for (Turn turn : turns.turns()) {
        listed.put(
            new Move(turn.node(), turn.portIn(), turn.portOut(), turn.current()), turn.next());
      }
    }
    used.follow(
        repaired,
        move -> {
          int next = move.tag();
          // Nothing waits in a class that is not used yet, so this ends.
          for (int candidate = 0; !tryToAdd(waits, move, next); candidate++) {
            next = candidate == move.tag() ? ++candidate : candidate;
          }
          if (next != move.nextTag(intact.classes())) {
            listed.put(move, next);
          }
          return next;
        });
    List<Turn> turns = new ArrayList<>();
    listed.forEach(
        (move, next) ->
            turns.add(new Turn(move.node(), move.portIn(), move.portOut(), move.tag(), next)));
    return new Turns(turns);
  }

  private boolean tryToAdd(AcyclicGraph waits, Move move, int next) {
    return tryToAdd(waits, poolBefore(move), move.tag(), poolAfter(move), next);
  }

  private boolean tryToAdd(AcyclicGraph waits, Buffer held, Buffer needed) {
    return tryToAdd(waits, poolOf(held), held.lane(), poolOf(needed), needed.lane());
  }

  private boolean tryToAdd(AcyclicGraph waits, int from, int lane, int to, int nextLane) {
    return from == PoolModel.NONE
        || to == PoolModel.NONE
        || waits.tryToAdd(vertex(from, lane), vertex(to, nextLane));
  }

  private int vertex(int pool, int lane) {
    return lane * pools.count() + pool;
  }

  private int poolBefore(Move move) {
    return move.portIn() == Forwarder.SOURCE
        ? pools.at(move.node())
        : poolFedAt(move.node(), move.portIn());
  }

  private int poolAfter(Move move) {
    return pools.after(topology.channel(move.node(), move.portOut()));
  }

  private int poolOf(Buffer buffer) {
    return buffer.port() == Buffer.NODE_POOL
        ? pools.at(buffer.node())
        : poolFedAt(buffer.node(), buffer.port());
  }

  private int poolFedAt(int node, int port) {
    return pools.after(topology.reverse(topology.channel(node, port)));
  }
}
