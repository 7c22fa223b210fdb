package frond.plan.verify;

import frond.controller.emulated.network.Walk;
import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.TableSweep;
import frond.plan.Trace;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks a plan's tables as packets would, between all connected endpoints. It knows nothing of how
 * the routes or the classes were made.
 */
public final class Verifier {
  private final Plan plan;
  private final Topology topology;
  private final Pools pools;
  private final Reachability reachability;
  private final Progress progress;

  /** The outcome of one sweep over the tables. */
  private record Walked(Delivery delivery, int longestRoute) {}

  private Verifier(Plan plan, Progress progress) {
    this.plan = plan;
    this.progress = progress;
    topology = plan.topology();
    pools = new Pools(topology, plan.buffers());
    reachability = new Reachability(topology);
  }

  public static Verification verify(Plan plan, Progress progress) {
    return ForestProof.of(plan).orElseGet(() -> new Verifier(plan, progress).verify());
  }

  private Verification verify() {
    return withoutGraph()
        .orElseGet(
            () -> {
              Moves moves = new Moves(plan);
              Delivery delivery = walk(moves).delivery();
              return new Verification(delivery, byGraph(graphOf(moves)));
            });
  }

  /** Rules of very many classes have proofs that need no graph of all their buffers. */
  private Optional<Verification> withoutGraph() {
    ClassRule rule = plan.classes();
    if (rule instanceof ClassRule.Single || rule instanceof Turns) {
      return Optional.empty();
    }
    Walked walked = walk(null);
    Delivery delivery = walked.delivery();
    if (rule instanceof ClassRule.Destination) {
      boolean loops = delivery.failures().stream().anyMatch(f -> f.outcome() == Trace.Outcome.LOOP);
      return loops ? Optional.empty() : Optional.of(new Verification(delivery, byDestination()));
    }
    return delivery.complete() && walked.longestRoute() < rule.count()
        ? Optional.of(new Verification(delivery, byRisingClass()))
        : Optional.empty();
  }

  /** Dependency cycles all over the network, found lazily; a shortest one comes first. */
  public static Stream<List<Buffer>> cycles(Plan plan, Progress progress) {
    Verifier verifier = new Verifier(plan, progress);
    if (ForestProof.of(plan).or(verifier::withoutGraph).isPresent()) {
      return Stream.empty();
    }
    DependencyGraph graph = verifier.graphOf(moves(plan, progress));
    return graph.isAcyclic()
        ? Stream.empty()
        : Stream.concat(Stream.of(graph.shortestCycle()), graph.cycles());
  }

  static Moves moves(Plan plan, Progress progress) {
    Moves moves = new Moves(plan);
    new Verifier(plan, progress).walk(moves);
    return moves;
  }

  private final class Walker implements TableSweep.Reader {
    private final DeliveryWalk delivery = new DeliveryWalk(topology);
    private final Moves.@Nullable Walk moves;

    Walker(@Nullable Moves allMoves) {
      moves = allMoves == null ? null : allMoves.new Walk();
    }

    @Override
    public void read(int destination, int[] next) {
      IntPredicate connected = reachability.towards(destination);
      delivery.walk(destination, next, connected);
      if (moves != null) {
        moves.walk(destination, next, connected);
      }
    }
  }

  private Walked walk(@Nullable Moves moves) {
    List<DeliveryWalk> walks =
        TableSweep.run(plan.routes(), "verifying", progress, () -> new Walker(moves)).stream()
            .map(walker -> walker.delivery)
            .toList();
    int longest = walks.stream().mapToInt(DeliveryWalk::longestRoute).max().orElseThrow();
    return new Walked(DeliveryWalk.sum(walks, reachability.cutOff()), longest);
  }

  private DependencyGraph graphOf(Moves moves) {
    int classes = plan.classes().count();
    return new DependencyGraph(
        pools,
        classes,
        sink -> moves.forEachDependency(any -> true, (pool, k) -> pool * classes + k, sink));
  }

  private Verdict byGraph(DependencyGraph graph) {
    if (!graph.isAcyclic()) {
      return new Verdict.Cyclic(new Causes(plan).explain(graph.shortestCycle()));
    }
    // A packet that borrowed a lower level still needs the one above its own.
    return new Verdict.DeadlockFree(
        bufferCount(),
        () ->
            plan.classes().allowsLowerClasses()
                ? graph.order().sorted(Comparator.comparingInt(Buffer::bufferClass))
                : graph.order());
  }

  /** No route outruns the classes, so every hop leads to a higher one. */
  private Verdict byRisingClass() {
    return new Verdict.DeadlockFree(
        bufferCount(),
        () ->
            IntStream.range(0, plan.classes().count())
                .boxed()
                .flatMap(level -> pools.all().mapToObj(pool -> pools.buffer(pool, level))));
  }

  /** A class holds one destination's packets, so only a forwarding loop closes a cycle. */
  private Verdict byDestination() {
    return new Verdict.DeadlockFree(
        TableSweep.lookups(topology),
        () -> Arrays.stream(topology.endpoints()).boxed().flatMap(this::leavesFirst));
  }

  /** The buffers of one destination's class, each before the one that its packets go to. */
  private Stream<Buffer> leavesFirst(int destination) {
    int[] next = TableSweep.column(plan.routes(), destination);
    int bufferClass = plan.routes().label(destination);
    return Arrays.stream(sendersFirst(next))
        .map(node -> plan.buffers() == BufferModel.NODE ? node : next[node])
        .filter(pool -> pool != TableSweep.NO_CHANNEL && pools.exists(pool))
        .mapToObj(pool -> pools.buffer(pool, bufferClass));
  }

  private int[] sendersFirst(int[] next) {
    Pools nodes = new Pools(topology, BufferModel.NODE);
    DependencyGraph tree =
        new DependencyGraph(
            nodes,
            1,
            sink ->
                nodes
                    .all()
                    .filter(node -> next[node] != TableSweep.NO_CHANNEL)
                    .forEach(node -> sink.add(node, topology.head(next[node]))));
    IntStream hosts = IntStream.range(0, next.length).filter(topology::isHost);
    return IntStream.concat(hosts, tree.order().mapToInt(Buffer::node)).toArray();
  }

  private long bufferCount() {
    return (long) pools.count() * plan.classes().count();
  }
}
