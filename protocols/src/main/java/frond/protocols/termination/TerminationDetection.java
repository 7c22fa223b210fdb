package frond.protocols.termination;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.GlobalState;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Preorder;
import frond.protocols.setup.Rooted;
import frond.protocols.termination.Chatter.Work;
import frond.protocols.termination.Detector.Envelope;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Runs and observes the detectors, on {@link Chatter} that starts at the root. */
public final class TerminationDetection {
  private static final Option WORK =
      new Option("--work", "N", "The messages that the computation sends (default: 20).");
  private static final int USUAL_WORK = 20;
  private static final int MOST_WORK = 1_000_000_000;

  private TerminationDetection() {}

  /** See {@link DijkstraScholten}. */
  @AutoService(Algorithm.class)
  public static final class BySignals extends Algorithm {
    public BySignals() {
      super(
          "dijkstra-scholten",
          "termination: the busy nodes hang in a tree, and every message is answered",
          Assumption.reliable(),
          Rooted.ROOT,
          WORK);
    }

    @Override
    public Scenario read(Input input) {
      int work = input.number(WORK, 0, MOST_WORK, USUAL_WORK);
      Rooted start = Rooted.read(input);
      Network network = Network.of(start.topology());
      return seed -> {
        List<DijkstraScholten<Work>> nodes = new ArrayList<>();
        for (int node = 0; node < network.size(); node++) {
          boolean root = node == start.root();
          IntStream ports = IntStream.range(0, network.ports(node));
          nodes.add(new DijkstraScholten<>(chatter(ports, root ? work : 0, seed), root));
        }
        return observe(network, nodes, start.root())
            .eventually(
                "there is exactly one signal for each basic message",
                state -> state.messages() == 2 * basicMessages(nodes));
      };
    }
  }

  /** See {@link Safra}. The work follows the real links, and the token a virtual ring. */
  @AutoService(Algorithm.class)
  public static final class ByToken extends Algorithm {
    public ByToken() {
      super(
          "safra",
          "termination: a token on a ring adds up the messages sent and received",
          Assumption.reliable(Assumption.RING),
          Rooted.ROOT,
          WORK);
    }

    @Override
    public Scenario read(Input input) {
      int work = input.number(WORK, 0, MOST_WORK, USUAL_WORK);
      Rooted start = Rooted.read(input);
      Topology topology = start.topology();
      Network network = Network.complete(Network.of(topology).names());
      List<Integer> ring = Preorder.ring(topology);
      int[] next = new int[ring.size()];
      for (int at = 0; at < next.length; at++) {
        next[ring.get(at)] = ring.get((at + 1) % next.length);
      }
      return seed -> {
        List<Safra<Work>> nodes = new ArrayList<>();
        for (int node = 0; node < next.length; node++) {
          boolean root = node == start.root();
          Chatter inner = chatter(neighbours(topology, node), root ? work : 0, seed);
          nodes.add(new Safra<>(inner, root, next[node]));
        }
        return observe(network, nodes, start.root()).comparingStatesBy(n -> nodes.get(n).state());
      };
    }

    private static IntStream neighbours(Topology topology, int node) {
      return IntStream.range(0, topology.degree(node)).map(port -> topology.neighbour(node, port));
    }
  }

  private static Chatter chatter(IntStream ports, int work, long seed) {
    return new Chatter(ports.toArray(), new Work(work, new SplittableRandom(seed).nextLong()));
  }

  private static Trial<Envelope<Work>> observe(
      Network network, List<? extends Detector<Work>> nodes, int root) {
    Detector<Work> initiator = nodes.get(root);
    return new Trial<>(network, nodes)
        .always(
            "termination is announced only when all is quiet",
            state -> !initiator.hasAnnounced() || isQuiet(nodes, state))
        .eventually("termination is announced", state -> initiator.hasAnnounced())
        .reporting(
            state -> {
              long basic = basicMessages(nodes);
              long control = state.messages() - basic;
              return Report.of("terminated", initiator.hasAnnounced())
                  .with("basicMessages", basic)
                  .with("controlMessages", control)
                  .saying(
                      "Messages of the work: %d; of the detector: %d.".formatted(basic, control));
            });
  }

  private static boolean isQuiet(
      List<? extends Detector<Work>> nodes, GlobalState<Envelope<Work>> state) {
    return nodes.stream().allMatch(Detector::isPassive)
        && state.inFlight().stream().noneMatch(each -> each.message() instanceof Detector.Basic);
  }

  private static long basicMessages(List<? extends Detector<Work>> nodes) {
    return nodes.stream().mapToLong(Detector::basicMessages).sum();
  }
}
