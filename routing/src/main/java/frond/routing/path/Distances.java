package frond.routing.path;

import frond.plan.Costs;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the schemes get a network's least lengths. Chandy–Misra finds them all on the
 * message-passing runtime when the first is asked for, and they are kept for every later use.
 *
 * <p>A network that is too large for that is too large to keep them for, too. There the central
 * solver works out each destination's lengths as they are needed.
 */
public final class Distances {
  /** About 1,100 switches of degree 4: 10 million messages, and 10 MB of lengths. */
  private static final long MOST_STEPS = 6_000_000;

  private static final long MOST_STEPS_TO_ESTIMATE = 2_000_000;

  /**
   * Which algorithm found the lengths, and what it sent.
   *
   * @param runs how many times Chandy–Misra ran, or 0 where the central solver took over
   * @param rounds the longest chain of messages, since the runs go on side by side
   */
  public record Work(int runs, long messages, int rounds) {
    private static final Work CENTRAL = new Work(0, 0, 0);

    private Work beside(Work other) {
      return new Work(runs + other.runs, messages + other.messages, Math.max(rounds, other.rounds));
    }

    /** To follow "distances by". */
    @Override
    public String toString() {
      return runs == 0
          ? "the central solver, with no messages, since the network is too large for Chandy-Misra"
          : String.format(Locale.ROOT, "Chandy-Misra, with %,d messages", messages);
    }
  }

  private final Costs costs;
  private final Topology topology;
  private final Progress progress;
  private final boolean distributed;
  private long[][] lengths = {}; // by initiator and node
  private @Nullable Work work;
  private @Nullable LengthGraph graph;
  private @Nullable ShortestPorts ports;

  private Distances(Costs costs, long mostSteps, Progress progress) {
    this.costs = costs;
    this.progress = progress;
    topology = costs.topology();
    distributed = initiators().count() * Destinations.stepsEach(topology) <= mostSteps;
  }

  public static Distances of(Costs costs, Progress progress) {
    return new Distances(costs, MOST_STEPS, progress);
  }

  /** As for a large network, whatever the size. */
  public static Distances central(Costs costs, Progress progress) {
    return new Distances(costs, -1, progress);
  }

  public Costs costs() {
    return costs;
  }

  public LengthGraph graph() {
    if (graph == null) {
      graph = LengthGraph.of(costs);
    }
    return graph;
  }

  /** Whether the lengths are Chandy–Misra's. */
  public boolean isDistributed() {
    return distributed;
  }

  /** What has been done so far; empty if no lengths were asked for. */
  public Optional<Work> work() {
    return Optional.ofNullable(work);
  }

  /**
   * Gives all nodes' least lengths to a destination, or {@link Costs#UNREACHABLE}, in an array that
   * the next call overwrites. One for each thread.
   */
  public IntFunction<long[]> solver() {
    return solver(graph(), node -> node);
  }

  /** The same for a block, whose shortest routes never leave it, in the block's own numbers. */
  public IntFunction<long[]> solver(LengthGraph block, IntUnaryOperator numberInNetwork) {
    find();
    if (!distributed) {
      return new LeastLengths(block)::towards;
    }
    long[] column = new long[block.nodeCount()];
    return local -> {
      int destination = numberInNetwork.applyAsInt(local);
      int lastHop = soleChannelInto(destination);
      long[] row = lengths[lastHop < 0 ? destination : topology.tail(lastHop)];
      long more = lastHop < 0 ? 0 : costs.length(lastHop);
      Arrays.setAll(
          column,
          node -> Math.min(Costs.UNREACHABLE, row[numberInNetwork.applyAsInt(node)] + more));
      column[local] = 0;
      return column;
    };
  }

  /** Every node's shortest ports to every endpoint. */
  public ShortestPorts ports() {
    if (ports == null) {
      ports = ports(graph(), node -> node, topology::isEndpoint);
    }
    return ports;
  }

  /** The same within a block, towards the accepted nodes. */
  public ShortestPorts ports(
      LengthGraph block, IntUnaryOperator numberInNetwork, IntPredicate isDestination) {
    find();
    return new ShortestPorts(block, isDestination, () -> solver(block, numberInNetwork), progress);
  }

  /** What Chandy–Misra sends; in a large network, scaled up from a few of its runs. */
  public Work chandyMisraWork() {
    if (distributed) {
      find();
      return work().orElseThrow();
    }
    int[] all = initiators().toArray();
    int[] sample =
        Destinations.atMost(all, 1 + MOST_STEPS_TO_ESTIMATE / Destinations.stepsEach(topology));
    long[] unused = new long[topology.nodeCount()];
    Work some = run(sample, initiator -> unused);
    return new Work(all.length, some.messages() * all.length / sample.length, some.rounds());
  }

  /** Runs Chandy–Misra now, if it has yet to. Call it before handing solvers to other threads. */
  public Distances find() {
    if (work == null && distributed) {
      int nodes = topology.nodeCount();
      long[][] found = new long[nodes][];
      int[] all = initiators().toArray();
      Arrays.stream(all).forEach(initiator -> found[initiator] = new long[nodes]);
      work =
          new Batches(
                  "running Chandy-Misra",
                  all.length,
                  4 * Destinations.stepsEach(topology),
                  progress)
                  .map((from, to) -> run(Arrays.copyOfRange(all, from, to), node -> found[node]))
                  .stream()
                  .reduce(Work::beside)
                  .orElseThrow();
      lengths = found;
    } else if (work == null) {
      work = Work.CENTRAL;
    }
    return this;
  }

  private Work run(int[] initiators, IntFunction<long[]> lengthsOut) {
    ChandyMisraLengths protocol = new ChandyMisraLengths(costs);
    Work done = new Work(0, 0, 0);
    for (int initiator : initiators) {
      long messages = protocol.towards(initiator, lengthsOut.apply(initiator));
      done = done.beside(new Work(1, messages, protocol.rounds()));
    }
    return done;
  }

  /** A host that only one switch can reach needs no run: it lies one hop past that switch. */
  private IntStream initiators() {
    return IntStream.range(0, topology.nodeCount()).filter(node -> soleChannelInto(node) < 0);
  }

  /** The one channel from a switch by which a host is reached; -1 for any other node. */
  private int soleChannelInto(int node) {
    if (!topology.isHost(node)) {
      return -1;
    }
    int[] inward =
        IntStream.range(0, topology.degree(node))
            .map(port -> topology.reverse(topology.channel(node, port)))
            .filter(topology::carries)
            .toArray();
    return inward.length == 1 && !topology.isHost(topology.tail(inward[0])) ? inward[0] : -1;
  }
}
