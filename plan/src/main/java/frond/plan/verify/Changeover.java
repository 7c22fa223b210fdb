package frond.plan.verify;

import frond.plan.Buffer;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.verify.BackupVerifier.DivertedWait;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proves the change from some plans to the next. Until the old plans' packets have drained, all
 * share the buffers, and plans that are each free of deadlock can close a cycle together. A packet
 * keeps to one plan from end to end; one that needs a link that is down takes its plan's backup, or
 * else is dropped and waits for nothing.
 */
public final class Changeover {
  /**
   * A step of a cycle during the changeover.
   *
   * @param old whether the packet follows the old plan
   */
  public record Step(Wait cause, boolean old) {}

  private static final int GONE = -1;

  private Changeover() {}

  /** A shortest cycle among two plans' packets on one network; empty if there is none. */
  public static List<Step> cycle(Plan old, Plan next, Progress progress) {
    List<Buffer> cycle = together(List.of(old), next, progress).shortestCycle();
    Causes oldCauses = new Causes(old);
    Causes newCauses = new Causes(next);
    List<DivertedWait> diverted =
        cycle.isEmpty() ? List.of() : diverted(old, List.of(next), progress);
    return IntStream.range(0, cycle.size())
        .mapToObj(
            at -> {
              Buffer held = cycle.get(at);
              Buffer needed = cycle.get((at + 1) % cycle.size());
              List<Flow> fresh = newCauses.flows(held, needed, 1);
              Flow flow =
                  fresh.stream()
                      .findFirst()
                      .or(() -> DivertedWait.flow(diverted, held, needed))
                      .orElseGet(() -> oldCauses.flows(held, needed, 1).get(0));
              return new Step(new Wait(held, flow), fresh.isEmpty());
            })
        .toList();
  }

  /**
   * Whether the packets of all these plans together cannot deadlock. Where the network has been
   * built anew, its nodes and ports are known by their names.
   */
  public static boolean isSafe(List<Plan> old, Plan next, Progress progress) {
    // Where queues belong to links and no packet turns back, only a cycle of links can hold one.
    boolean inForest =
        next.topology().isForest()
            && old.stream().allMatch(plan -> plan.backups().stageCount() == 0)
            && Stream.concat(old.stream(), Stream.of(next))
                .allMatch(
                    plan ->
                        plan.topology().links().equals(next.topology().links())
                            && ForestProof.of(plan).isPresent());
    return inForest || together(old, next, progress).isAcyclic();
  }

  private static DependencyGraph together(List<Plan> old, Plan next, Progress progress) {
    List<Plan> plans =
        Stream.concat(old.stream().filter(plan -> !plan.equals(next)), Stream.of(next)).toList();
    int lanes = plans.stream().mapToInt(Plan::laneCount).max().orElseThrow();
    Buffers buffers = new Buffers(next.topology(), next.buffers(), lanes);
    List<Consumer<DependencyGraph.Sink>> parts =
        plans.stream()
            .map(
                plan ->
                    dependencies(
                        Verifier.moves(plan, progress),
                        old.contains(plan) ? diverted(plan, plans, progress) : List.of(),
                        buffers))
            .toList();
    return new DependencyGraph(buffers, sink -> parts.forEach(part -> part.accept(sink)));
  }

  /** The waits on a plan's backups for the links that any of the others lacks. */
  private static List<DivertedWait> diverted(Plan plan, List<Plan> others, Progress progress) {
    BitSet down = new BitSet();
    for (Plan other : plan.isProtected() ? others : List.<Plan>of()) {
      int[] channels = channelsNow(plan.topology(), other.topology());
      IntStream.range(0, channels.length)
          .filter(
              channel ->
                  channels[channel] == GONE || !other.topology().isWorking(channels[channel]))
          .forEach(channel -> down.set(plan.topology().linkOf(channel)));
    }
    return BackupVerifier.waits(plan, down::get, progress);
  }

  private static Consumer<DependencyGraph.Sink> dependencies(
      Moves moves, List<DivertedWait> diverted, Buffers now) {
    Topology topology = moves.plan().topology();
    Buffers then = new Buffers(topology, now.model(), now.lanes());
    int[] channels = channelsNow(topology, now.topology());
    IntPredicate usable =
        channel -> channels[channel] != GONE && now.topology().carries(channels[channel]);
    int[] pools =
        now.model() == BufferModel.LINK
            ? channels
            : topology.nodes().stream()
                .mapToInt(node -> now.topology().findNode(node.name()).orElse(GONE))
                .toArray();
    IntUnaryOperator same = buffer -> now.number(pools[buffer / now.lanes()], buffer % now.lanes());
    return sink -> {
      DependencyGraph.Sink renumbering =
          (held, needed) -> {
            if (pools[held / now.lanes()] != GONE && pools[needed / now.lanes()] != GONE) {
              sink.add(same.applyAsInt(held), same.applyAsInt(needed));
            }
          };
      moves.forEachDependency(then, usable, renumbering);
      diverted.forEach(
          wait -> renumbering.add(then.number(wait.held()), then.number(wait.needed())));
    };
  }

  private static int[] channelsNow(Topology then, Topology now) {
    IntStream channels = IntStream.range(0, then.channelCount());
    if (then.links().equals(now.links()) && then.nodes().equals(now.nodes())) {
      return channels.toArray();
    }
    Map<List<String>, Integer> byName = new HashMap<>();
    IntStream.range(0, now.channelCount())
        .forEach(channel -> byName.put(name(now, channel), channel));
    return channels.map(channel -> byName.getOrDefault(name(then, channel), GONE)).toArray();
  }

  private static List<String> name(Topology topology, int channel) {
    String port =
        Objects.requireNonNullElse(topology.portName(channel), "" + topology.portOut(channel));
    return List.of(
        topology.nodeName(topology.tail(channel)), port, topology.nodeName(topology.head(channel)));
  }
}
