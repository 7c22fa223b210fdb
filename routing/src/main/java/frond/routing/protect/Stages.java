package frond.routing.protect;

import frond.plan.Backups;
import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Turns;
import frond.plan.Turns.Turn;
import frond.plan.request.BufferModel;
import frond.plan.verify.BackupVerifier;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives diverted packets their stages and lanes. Only one link's packets need be free of a cycle at
 * a time, and they all fan out from its two ends, so one stage nearly always does.
 *
 * <p>At first each stage has a new lane, and each cycle is broken by a turn that leads to the next
 * stage. Then each stage moves to a lane that is in use already, if that closes no cycle.
 */
final class Stages {
  /** Links times buffers, above which a lane is not worth the search of the intact plan's waits. */
  private static final double MOST_STEPS_FOR_A_LANE = 2e8;

  /** Where the backups take more than one new lane, so many orders of the nodes are tried. */
  private static final int ROOTS = 3;

  /** Tables that loop would never have enough. The verifier finds the cycles that are left. */
  private static final int MOST_STAGES = 64;

  private final Plan plan;
  private final Topology topology;
  private final int normalLanes;
  private final boolean mayShare;
  private final int[] ranks;

  private Stages(Plan plan, int root) {
    this.plan = plan;
    topology = plan.topology();
    ClassRule rule = plan.classes();
    normalLanes = rule.count();
    double steps = (double) topology.linkCount() * topology.channelCount() * normalLanes;
    mayShare =
        (rule instanceof Turns || rule instanceof ClassRule.Single)
            && (steps <= MOST_STEPS_FOR_A_LANE
                || plan.request().classes().maxClasses() <= normalLanes);
    ranks = breadthFirstRanks(topology, root);
  }

  static Backups of(Plan plan, List<IntervalTable> tables, Progress progress) {
    Stages first = new Stages(plan, 0);
    BackupVerifier verifier =
        BackupVerifier.of(
            plan.withBackups(first.onNewLanes(tables, Set.of())), first.mayShare, progress);
    Backups best = first.search(tables, verifier);
    int tries = first.mayShare && plan.buffers() == BufferModel.LINK ? ROOTS : 1;
    for (int tried = 1; tried < tries && best.laneCount() > first.normalLanes + 1; tried++) {
      int root = (int) ((long) tried * plan.topology().nodeCount() / tries);
      Backups other = new Stages(plan, root).search(tables, verifier);
      best = other.laneCount() < best.laneCount() ? other : best;
    }
    return best;
  }

  private Backups search(List<IntervalTable> tables, BackupVerifier verifier) {
    Set<Turn> turns = new HashSet<>();
    Backups backups = onNewLanes(tables, turns);
    while (backups.stageCount() < MOST_STAGES
        && turns.addAll(breaking(verifier.with(backups).cycles()).toList())) {
      backups = onNewLanes(tables, turns);
    }
    return plan.classes().allowsLowerClasses() ? backups : folded(backups, verifier);
  }

  private Backups onNewLanes(List<IntervalTable> tables, Set<Turn> turns) {
    Turns stages = new Turns(List.copyOf(turns));
    return new Backups(
        tables,
        stages,
        IntStream.range(normalLanes, normalLanes + stages.count()).boxed().toList());
  }

  private Stream<Turn> breaking(List<List<Buffer>> cycles) {
    if (plan.buffers() == BufferModel.LINK) {
      return cycles.stream().map(this::lowestTurn);
    }
    return cycles.stream()
        .map(cycle -> stageOf(cycle.get(0)))
        .min(Comparator.naturalOrder())
        .stream()
        .flatMap(this::againstTheOrder);
  }

  /** The turn farthest from the root, as in up and down routing, so that cycles share turns. */
  private Turn lowestTurn(List<Buffer> cycle) {
    int at =
        IntStream.range(0, cycle.size())
            .boxed()
            .max(Comparator.comparingInt(place -> ranks[cycle.get(place).node()]))
            .orElseThrow();
    Buffer held = cycle.get(at);
    Buffer needed = cycle.get((at + 1) % cycle.size());
    int portOut = topology.portIn(topology.channel(needed.node(), needed.port()));
    return new Turn(held.node(), held.port(), portOut, stageOf(held), stageOf(held) + 1);
  }

  /**
   * Where a switch has one pool, packets that meet on a link close a cycle. So an even stage is for
   * hops towards the root alone, and an odd one for hops away from it.
   */
  private Stream<Turn> againstTheOrder(int stage) {
    return IntStream.range(0, topology.channelCount())
        .filter(channel -> !topology.isHost(topology.head(channel)))
        .filter(
            channel ->
                (ranks[topology.head(channel)] > ranks[topology.tail(channel)]) == (stage % 2 == 0))
        .mapToObj(
            channel ->
                new Turn(
                    topology.tail(channel),
                    Turns.ANY_PORT,
                    topology.portOut(channel),
                    stage,
                    stage + 1));
  }

  private int stageOf(Buffer buffer) {
    return buffer.lane() - normalLanes;
  }

  /** The last stages have the fewest packets, so they move first. */
  private Backups folded(Backups backups, BackupVerifier verifier) {
    Backups best = backups;
    for (int stage = backups.stageCount() - 1; stage >= 0; stage--) {
      int own = best.lanes().get(stage);
      for (int lane = mayShare ? 0 : normalLanes; lane < own; lane++) {
        Backups tried = best.withLanes(merged(best.lanes(), own, lane));
        if (verifier.with(tried).isAcyclic()) {
          best = tried;
          break;
        }
      }
    }
    return best;
  }

  private static List<Integer> merged(List<Integer> lanes, int given, int kept) {
    return lanes.stream()
        .map(lane -> lane == given ? kept : lane > given ? lane - 1 : lane)
        .toList();
  }

  private static int[] breadthFirstRanks(Topology topology, int firstRoot) {
    int[] ranks = new int[topology.nodeCount()];
    Arrays.fill(ranks, -1);
    IntArrayList queue = new IntArrayList();
    for (int step = 0, at = 0; step < ranks.length; step++) {
      int root = (firstRoot + step) % ranks.length;
      if (ranks[root] < 0) {
        ranks[root] = queue.size();
        queue.add(root);
      }
      for (; at < queue.size(); at++) {
        for (int port = 0; port < topology.degree(queue.getInt(at)); port++) {
          int next = topology.neighbour(queue.getInt(at), port);
          if (ranks[next] < 0) {
            ranks[next] = queue.size();
            queue.add(next);
          }
        }
      }
    }
    return ranks;
  }
}
