package frond.plan.verify;

import frond.plan.Backups;
import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Forwarder;
import frond.plan.HostGroups;
import frond.plan.Plan;
import frond.plan.TableSweep;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows every choice that a plan offers, between all connected endpoints, so a proof holds
 * however packets pick among them. It knows nothing of how the routes or the classes were made.
 */
public final class Verifier {
  private final Plan plan;
  private final List<Dependency> further;
  private final Buffers buffers;
  private final Progress progress;

  /** The outcome of one sweep over the tables. */
  private record Walked(Moves moves, Delivery delivery, int longestRoute) {}

  private Verifier(Plan plan, List<Dependency> further, Progress progress) {
    this.plan = plan;
    this.progress = progress;
    this.further = further;
    int highest =
        further.stream()
            .mapToInt(each -> Math.max(each.held().lane(), each.needed().lane()))
            .max()
            .orElse(0);
    buffers =
        new Buffers(plan.topology(), plan.buffers(), Math.max(plan.classes().count(), highest + 1));
  }

  public static Verification verify(Plan plan, Progress progress) {
    return verify(plan, List.of(), progress);
  }

  /** The verdict on deadlock holds for the plan's packets together with the further ones. */
  public static Verification verify(Plan plan, List<Dependency> further, Progress progress) {
    return new Verifier(plan, further, progress).examination().verification();
  }

  /**
   * A verification, with all the cycles that the same walk of the tables found.
   *
   * @param cycles as {@link Verifier#cycles} gives them
   */
  public record Examination(Verification verification, Stream<List<Buffer>> cycles) {}

  public static Examination examine(Plan plan, Progress progress) {
    return new Verifier(plan, List.of(), progress).examination();
  }

  private Examination examination() {
    Examination found =
        withoutGraph()
            .map(proof -> new Examination(proof, Stream.empty()))
            .orElseGet(this::byGraph);
    Verification intact = found.verification();
    return plan.isProtected()
        ? new Examination(
            new Verification(
                intact.delivery(), intact.verdict(), BackupVerifier.verify(plan, progress)),
            found.cycles())
        : found;
  }

  /** Dependency cycles all over the network, found lazily; a shortest one comes first. */
  public static Stream<List<Buffer>> cycles(Plan plan, Progress progress) {
    return examine(plan.withBackups(Backups.NONE), progress).cycles();
  }

  static Moves moves(Plan plan, Progress progress) {
    return walk(plan, progress).moves();
  }

  /** The same, with a visitor for each thread. */
  static Moves moves(
      Plan plan, HostGroups groups, Progress progress, Supplier<DeliveryWalk.Visitor> visitors) {
    return walk(plan, groups, progress, visitors).moves();
  }

  private static Walked walk(Plan plan, Progress progress) {
    return walk(plan, HostGroups.of(plan), progress, null);
  }

  private static Walked walk(
      Plan plan,
      HostGroups groups,
      Progress progress,
      @Nullable Supplier<DeliveryWalk.Visitor> visitors) {
    Buffers.of(plan).withinLimit();
    Moves moves = new Moves(plan);
    Reachability reachability = new Reachability(plan.topology());
    List<DeliveryWalk> walks =
        TableSweep.run(
            plan.routes(),
            groups,
            "verifying",
            progress,
            () ->
                new DeliveryWalk(
                    moves, groups, reachability, visitors == null ? null : visitors.get()));
    int longest = walks.stream().mapToInt(DeliveryWalk::longestRoute).max().orElseThrow();
    return new Walked(moves, DeliveryWalk.sum(walks, reachability.cutOff()), longest);
  }

  private Examination byGraph() {
    Walked walked = walk(plan, progress);
    DependencyGraph graph = graphOf(walked.moves());
    if (!graph.isAcyclic()) {
      List<Buffer> shortest = graph.shortestCycle();
      return new Examination(
          new Verification(walked.delivery(), new Verdict.Cyclic(explain(shortest))),
          Stream.concat(Stream.of(shortest), graph.cycles()));
    }
    // A packet that borrowed a lower level still needs the one above its own.
    Supplier<Stream<Buffer>> order =
        plan.classes().allowsLowerClasses()
            ? () -> graph.order().sorted(Comparator.comparingInt(Buffer::lane))
            : graph::order;
    return new Examination(
        new Verification(walked.delivery(), new Verdict.DeadlockFree(buffers.count(), order)),
        Stream.empty());
  }

  /**
   * Gives each buffer of a cycle a packet that makes it wait for the next: the plan's, if any does.
   */
  private List<Wait> explain(List<Buffer> cycle) {
    Causes causes = new Causes(plan);
    return IntStream.range(0, cycle.size())
        .mapToObj(
            at -> {
              Buffer held = cycle.get(at);
              Buffer needed = cycle.get((at + 1) % cycle.size());
              return causes.flows(held, needed, 1).stream()
                  .findFirst()
                  .map(flow -> new Wait(held, flow))
                  .orElseGet(() -> furtherWait(held, needed));
            })
        .toList();
  }

  private Wait furtherWait(Buffer held, Buffer needed) {
    Dependency cause =
        further.stream()
            .filter(each -> buffers.number(each.held()) == buffers.number(held))
            .filter(each -> buffers.number(each.needed()) == buffers.number(needed))
            .findFirst()
            .orElseThrow();
    return new Wait(held, new Flow(cause.source(), needed.node()), cause.group());
  }

  private DependencyGraph graphOf(Moves moves) {
    return new DependencyGraph(
        buffers,
        sink -> {
          moves.forEachDependency(buffers, any -> true, sink);
          further.forEach(
              each -> sink.add(buffers.number(each.held()), buffers.number(each.needed())));
        });
  }

  /** Forests, and rules of very many classes, have proofs that need no graph of all buffers. */
  private Optional<Verification> withoutGraph() {
    return further.isEmpty() ? ForestProof.of(plan).or(this::byKindOfRule) : Optional.empty();
  }

  private Optional<Verification> byKindOfRule() {
    ClassRule rule = plan.classes();
    boolean rises = rule instanceof ClassRule.Hops || rule instanceof ClassRule.Structured;
    if (!rises && !(rule instanceof ClassRule.Destination)) {
      return Optional.empty();
    }
    Walked walked = walk(plan.withClasses(plan.buffers(), new ClassRule.Single()), progress);
    Delivery delivery = walked.delivery();
    boolean proved =
        rises
            ? delivery.complete() && walked.longestRoute() < rule.count()
            : delivery.failures().stream()
                .noneMatch(failure -> failure.outcome() == Trace.Outcome.LOOP);
    return proved
        ? Optional.of(new Verification(delivery, rises ? byRisingClass() : byDestination()))
        : Optional.empty();
  }

  /** No route outruns the classes, so every hop leads to a higher one. */
  private Verdict byRisingClass() {
    return new Verdict.DeadlockFree(
        buffers.count(),
        () ->
            IntStream.range(0, buffers.lanes())
                .boxed()
                .flatMap(lane -> buffers.pools().mapToObj(pool -> buffers.buffer(pool, lane))));
  }

  /** A class holds one destination's packets, so only a forwarding loop closes a cycle. */
  private Verdict byDestination() {
    long size = buffers.pools().count() * plan.topology().endpoints().length;
    return new Verdict.DeadlockFree(
        size, () -> Arrays.stream(plan.topology().endpoints()).boxed().flatMap(this::sendersFirst));
  }

  /** The buffers of one destination's class, each before those that its packets go to. */
  private Stream<Buffer> sendersFirst(int destination) {
    Topology topology = plan.topology();
    Forwarder forwarder = new Forwarder(plan);
    int label = plan.routes().label(destination);
    IntFunction<IntStream> channelsOut =
        node ->
            IntStream.range(
                    0,
                    node == destination ? 0 : forwarder.ask(node, Forwarder.SOURCE, label, label))
                .map(choice -> topology.channel(node, forwarder.port(choice)));
    Buffers switches = new Buffers(topology, BufferModel.NODE, 1);
    DependencyGraph routes =
        new DependencyGraph(
            switches,
            sink ->
                switches
                    .pools()
                    .forEach(
                        node ->
                            channelsOut
                                .apply(node)
                                .forEach(channel -> sink.add(node, topology.head(channel)))));
    IntStream hosts = IntStream.range(0, topology.nodeCount()).filter(topology::isHost);
    IntStream nodes = IntStream.concat(hosts, routes.order().mapToInt(Buffer::node));
    return (plan.buffers() == BufferModel.NODE ? nodes : nodes.flatMap(channelsOut))
        .filter(buffers::exists)
        .mapToObj(pool -> buffers.buffer(pool, label));
  }
}
