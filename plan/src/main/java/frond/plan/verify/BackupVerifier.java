package frond.plan.verify;

import frond.plan.Backups;
import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.verify.BackupVerdict.Step;
import frond.plan.verify.BackupVerdict.Unserved;
import frond.plan.verify.DetourWalk.Detours;
import frond.plan.verify.DetourWalk.Hop;
import frond.plan.verify.Exposure.Crossing;
import frond.topologies.model.Bridges;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Proves a plan's backups, link by link. A failure takes choices from normal packets and gives them
 * none, so only the diverted ones need following. Their waits are added to the intact plan's where
 * the two share a lane; where they share none, no diverted packet waits for a normal one, and a
 * cycle could only be among themselves.
 */
public final class BackupVerifier {
  private static final int LINKS_PER_THREAD = 64;

  /**
   * A diverted packet holds one buffer and needs another.
   *
   * @param start the node that diverts it
   * @param crossing its way without the failure, if it still holds a normal packet's buffer
   */
  private record Arc(int held, int needed, int start, int label, @Nullable Crossing crossing) {}

  /** A packet of this flow, on a backup or about to take one, holds a buffer and needs another. */
  public record DivertedWait(Buffer held, Buffer needed, Supplier<Flow> flow) {
    static Optional<Flow> flow(List<DivertedWait> waits, Buffer held, Buffer needed) {
      return waits.stream()
          .filter(wait -> wait.held().equals(held) && wait.needed().equals(needed))
          .findFirst()
          .map(wait -> wait.flow().get());
    }
  }

  /** What one link's failure does. */
  private record Outcome(int link, Optional<Unserved> unserved, List<Buffer> cycle) {}

  private final Plan plan;
  private final Topology topology;
  private final Exposure exposure;
  private final int[][] cuts;
  private final int[] channelOfLink;
  private final Progress progress;
  private final int firstLane; // buffers are numbered from it, since the lanes below play no part
  private final Buffers buffers;

  private BackupVerifier(
      Plan plan, Exposure exposure, int[][] cuts, int firstLane, Progress progress) {
    this.plan = plan;
    this.exposure = exposure;
    this.cuts = cuts;
    this.firstLane = firstLane;
    this.progress = progress;
    topology = plan.topology();
    buffers = new Buffers(topology, plan.buffers(), Math.max(1, plan.laneCount() - firstLane));
    channelOfLink = new int[topology.linkCount()];
    IntStream.range(0, topology.channelCount())
        .forEach(channel -> channelOfLink[topology.linkOf(channel)] = channel);
  }

  /**
   * Walks the intact plan once, for any number of questions.
   *
   * @param sharesLanes whether any backups that it is asked about use a normal packet's lane
   */
  public static BackupVerifier of(Plan plan, boolean sharesLanes, Progress progress) {
    Plan walked =
        sharesLanes || plan.classes().drops()
            ? plan
            : plan.withClasses(plan.buffers(), new ClassRule.Single()).withBackups(plan.backups());
    Exposure exposure = new Exposure(walked, link -> sharesLanes, progress);
    return new BackupVerifier(plan, exposure, DetourWalk.cuts(plan), firstLane(plan), progress);
  }

  private static int firstLane(Plan plan) {
    return plan.backups().usesLaneBelow(plan.classes().count()) ? 0 : plan.classes().count();
  }

  /** For the same backup tables with other stages and lanes. */
  public BackupVerifier with(Backups backups) {
    Plan other = plan.withBackups(backups);
    return new BackupVerifier(other, exposure, cuts, firstLane(other), progress);
  }

  static BackupVerdict verify(Plan plan, Progress progress) {
    int links = plan.topology().workingLinkCount();
    BitSet bridges = Bridges.of(plan.topology());
    if (bridges.cardinality() == links && plan.backups().entries() == 0) {
      return new BackupVerdict(links, links, List.of(), List.of(), List.of());
    }
    BackupVerifier verifier = of(plan, firstLane(plan) == 0, progress);
    List<Outcome> outcomes = verifier.failEach(link -> !bridges.get(link), outcome -> false);
    List<Integer> cyclic =
        outcomes.stream().filter(each -> !each.cycle().isEmpty()).map(Outcome::link).toList();
    return new BackupVerdict(
        links,
        bridges.cardinality(),
        outcomes.stream().flatMap(each -> each.unserved().stream()).toList(),
        cyclic,
        cyclic.isEmpty() ? List.of() : verifier.shortestCycle(cyclic.get(0)));
  }

  /** A cycle for each link whose backups close any. */
  public List<List<Buffer>> cycles() {
    return failEach(link -> false, outcome -> false).stream().map(Outcome::cycle).toList();
  }

  /** Whether no link's backups close a cycle. It stops at the first that do. */
  public boolean isAcyclic() {
    return failEach(link -> false, outcome -> true).isEmpty();
  }

  /** The outcomes with a finding, in order of link; once one is the last, some are left out. */
  private List<Outcome> failEach(IntPredicate countsLosses, Predicate<Outcome> isLast) {
    DependencyGraph normal = normalGraph();
    int links = topology.linkCount();
    AtomicInteger taken = new AtomicInteger();
    int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), 1 + links / LINKS_PER_THREAD);
    return IntStream.range(0, threads)
        .parallel()
        .mapToObj(
            thread -> {
              DetourWalk walk = new DetourWalk(plan, exposure, cuts);
              CycleSearch search = new CycleSearch(normal);
              List<Outcome> findings = new ArrayList<>();
              for (int link; (link = taken.getAndIncrement()) < links; ) {
                Outcome outcome = fail(link, countsLosses.test(link), walk, search);
                if (outcome.unserved().isPresent() || !outcome.cycle().isEmpty()) {
                  findings.add(outcome);
                  taken.addAndGet(isLast.test(outcome) ? links : 0);
                }
                progress.report("checking backups", link + 1L, links);
              }
              return findings;
            })
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(Outcome::link))
        .toList();
  }

  /** Empty where it plays no part, and where it has a cycle, which is a finding by itself. */
  private DependencyGraph normalGraph() {
    DependencyGraph graph = new DependencyGraph(buffers, this::normalDependencies);
    return graph.isAcyclic() ? graph : new DependencyGraph(buffers, sink -> {});
  }

  private void normalDependencies(DependencyGraph.Sink sink) {
    if (firstLane == 0) {
      exposure.moves().forEachDependency(buffers, any -> true, sink);
    }
  }

  private Outcome fail(int link, boolean countsLosses, DetourWalk walk, CycleSearch search) {
    if (topology.isDown(link)) {
      return new Outcome(link, Optional.empty(), List.of());
    }
    Detours detours = walk.without(channelOfLink[link]);
    forEachArc(link, walk, detours, arc -> search.add(arc.held(), arc.needed()));
    return new Outcome(
        link,
        new Losses(plan, exposure).without(link, countsLosses ? detours.losses() : List.of()),
        search.find().intStream().mapToObj(this::numbered).toList());
  }

  private void forEachArc(int link, DetourWalk walk, Detours detours, Consumer<Arc> action) {
    for (DetourWalk.Move move : detours.moves()) {
      Hop needed = move.needed();
      action.accept(
          new Arc(after(move.held()), after(needed), needed.start(), needed.from(), null));
    }
    for (Crossing crossing : firstLane == 0 ? exposure.crossings(link) : List.<Crossing>of()) {
      int pool = buffers.poolOf(crossing.from());
      walk.firstHop(crossing.to().channel(), crossing.label())
          .filter(hop -> pool != Buffers.NO_POOL && !topology.isHost(topology.head(hop.channel())))
          .map(
              hop ->
                  new Arc(
                      buffers.number(pool, crossing.from().lane()),
                      after(hop),
                      hop.start(),
                      hop.from(),
                      crossing))
          .ifPresent(action);
    }
  }

  private int after(Hop hop) {
    return buffers.number(buffers.poolFedBy(hop.channel()), hop.lane() - firstLane);
  }

  private Buffer numbered(int number) {
    return unshifted(buffers.numbered(number));
  }

  private Buffer unshifted(Buffer buffer) {
    return new Buffer(buffer.node(), buffer.port(), buffer.lane() + firstLane);
  }

  private List<Arc> arcs(int link) {
    DetourWalk walk = new DetourWalk(plan, exposure, cuts);
    List<Arc> arcs = new ArrayList<>();
    forEachArc(link, walk, walk.without(channelOfLink[link]), arcs::add);
    return arcs;
  }

  /**
   * The waits of all packets that these links divert, each link as if it were the only one down.
   */
  public static List<DivertedWait> waits(Plan plan, IntPredicate down, Progress progress) {
    int[] links =
        IntStream.range(0, plan.topology().linkCount())
            .filter(link -> down.test(link) && !plan.topology().isDown(link))
            .toArray();
    if (links.length == 0 || plan.backups().stageCount() == 0) {
      return List.of();
    }
    BackupVerifier verifier =
        new BackupVerifier(
            plan, new Exposure(plan, down, progress), DetourWalk.cuts(plan), 0, progress);
    return Arrays.stream(links)
        .boxed()
        .flatMap(link -> verifier.waits(verifier.arcs(link)).stream())
        .toList();
  }

  /** In an order that does not depend on the threads. */
  private List<DivertedWait> waits(List<Arc> arcs) {
    return arcs.stream()
        .sorted(
            Comparator.comparingInt(Arc::label)
                .thenComparingInt(Arc::held)
                .thenComparingInt(Arc::needed))
        .map(
            arc ->
                new DivertedWait(numbered(arc.held()), numbered(arc.needed()), () -> flowOf(arc)))
        .toList();
  }

  private List<Step> shortestCycle(int link) {
    List<Arc> arcs = arcs(link);
    DependencyGraph normal = normalGraph();
    List<Buffer> cycle =
        new DependencyGraph(
                buffers,
                sink -> {
                  normal.forEachDependency(sink);
                  arcs.forEach(arc -> sink.add(arc.held(), arc.needed()));
                })
            .shortestCycle().stream().map(this::unshifted).toList();
    List<DivertedWait> waits = waits(arcs);
    return IntStream.range(0, cycle.size())
        .mapToObj(at -> explain(cycle.get(at), cycle.get((at + 1) % cycle.size()), waits))
        .toList();
  }

  private Step explain(Buffer held, Buffer needed, List<DivertedWait> waits) {
    return DivertedWait.flow(waits, held, needed)
        .map(flow -> new Step(new Wait(held, flow), true))
        .orElseGet(
            () -> new Step(new Wait(held, new Causes(plan).flows(held, needed, 1).get(0)), false));
  }

  private Flow flowOf(Arc arc) {
    int destination = plan.routes().nodeWithLabel(arc.label());
    Crossing crossing = arc.crossing();
    if (crossing == null) {
      IntStream sources = new Losses(plan, exposure).sourcesThrough(arc.start(), destination);
      return new Flow(sources.findFirst().orElseThrow(), destination);
    }
    Buffer across = buffers.buffer(buffers.poolOf(crossing.to()), crossing.to().lane());
    return new Causes(plan).flowTo(destination, numbered(arc.held()), across).orElseThrow();
  }
}
