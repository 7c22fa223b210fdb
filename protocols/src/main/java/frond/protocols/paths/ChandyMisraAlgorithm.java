package frond.protocols.paths;

import static frond.protocols.paths.Lengths.INFINITE;
import static frond.protocols.paths.Lengths.UNBOUNDED;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.paths.MisprintedChandyMisra.Misprint;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Weights;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Runs and observes {@link ChandyMisra}. */
@AutoService(Algorithm.class)
public final class ChandyMisraAlgorithm extends Algorithm {
  private static final Option SOURCE =
      new Option("--source", "NODE", "The initiator (default: the first node).");
  private static final Option MISPRINT =
      new Option(
          "--misprint",
          "WHICH",
          "Run a version from faulty lecture notes: ack-raises, no-ack or end-is-cycle.");

  public ChandyMisraAlgorithm() {
    super(
        "chandy-misra",
        "routing: distances from one node, with negative weights and cycles",
        Assumption.reliable(),
        SOURCE,
        Weights.METRIC,
        MISPRINT);
  }

  @Override
  public Scenario read(Input input) {
    Topology topology = input.topologyWithNegativeWeights();
    Weights weights = new Weights(topology, input);
    if (weights.anyNegative()) {
      noteTwoWayNegative(topology, input);
    }
    int source = input.value(SOURCE).map(topology::requireNode).orElse(0);
    Network network = Network.of(topology);
    long[][] edges = new long[network.size()][];
    Arrays.setAll(
        edges,
        node ->
            topology.isHost(node) && node != source
                ? new long[0]
                : TrueLengths.outOf(node, weights));
    IntFunction<ChandyMisra> maker;
    if (input.has(MISPRINT)) {
      Misprint misprint = input.choice(MISPRINT, Misprint.NO_ACK);
      maker = node -> new MisprintedChandyMisra(edges[node], node == source, misprint);
    } else if (weights.anyNegative()) {
      maker = node -> new ChandyMisraWithCycles(edges[node], node == source, weights::mustLoop);
    } else {
      maker = node -> new ChandyMisra(edges[node], node == source);
    }
    long[] truth = TrueLengths.from(source, weights, channel -> true);
    input.leaveOut(
        network.nodes().filter(node -> truth[node] == INFINITE).mapToObj(network::name).toList(),
        "no route leads there from " + network.name(source));
    return seed ->
        observe(network, network.nodes().mapToObj(maker).toList(), source, truth, weights);
  }

  /** People list a directed graph's arcs, and do not expect each to have a way back. */
  private static void noteTwoWayNegative(Topology topology, Input input) {
    for (Link link : topology.links()) {
      Double weight = link.forward().weight();
      if (weight != null && weight < 0 && link.forward().equals(link.backward())) {
        input.note(
            ("the link between %s and %s is negative both ways, so it is a negative cycle by"
                    + " itself; if the file lists one-way arcs, give --directed")
                .formatted(topology.nodeName(link.a().node()), topology.nodeName(link.b().node())));
        return;
      }
    }
  }

  private static Trial<ChandyMisra.Message> observe(
      Network network, List<ChandyMisra> nodes, int source, long[] truth, Weights weights) {
    ChandyMisra initiator = nodes.get(source);
    boolean cycle = Arrays.stream(truth).anyMatch(length -> length == UNBOUNDED);
    return new Trial<>(network, nodes)
        .always(
            "a negative cycle is reported only where there is one",
            state ->
                nodes.get(state.lastNode()).d != UNBOUNDED || truth[state.lastNode()] == UNBOUNDED)
        .always(
            "no distance falls below the true one",
            state -> nodes.get(state.lastNode()).d >= truth[state.lastNode()])
        .always(
            "without a negative cycle, the end is detected only when all distances are final",
            state -> state.lastNode() != source || !initiator.ended || cycle || agree(nodes, truth))
        .eventually(
            "the initiator detects the end",
            state -> initiator.ended,
            () -> "all is silent, but " + network.name(source) + " has num = " + initiator.num)
        .eventually("every distance is right", state -> agree(nodes, truth))
        .wordedBy(message -> text(message, weights))
        .measuredBy(length -> TrueLengths.text(length, weights))
        .reporting(state -> report(network, nodes, source, weights));
  }

  private static boolean agree(List<ChandyMisra> nodes, long[] truth) {
    return Arrays.equals(nodes.stream().mapToLong(ChandyMisra::distance).toArray(), truth);
  }

  private static String text(ChandyMisra.Message message, Weights weights) {
    if (message instanceof ChandyMisra.Length length) {
      return "length(" + TrueLengths.text(length.s(), weights) + ")";
    }
    if (message instanceof ChandyMisra.Over over) {
      return over.negative() ? "over-" : "over?";
    }
    return "ack";
  }

  private static Report report(
      Network network, List<ChandyMisra> nodes, int source, Weights weights) {
    Map<String, Number> distances = new LinkedHashMap<>();
    Map<String, String> predecessors = new LinkedHashMap<>();
    List<String> unbounded = new ArrayList<>();
    List<String> lines = new ArrayList<>(List.of("Distances from " + network.name(source) + ":"));
    for (int node = 0; node < nodes.size(); node++) {
      String name = network.name(node);
      long d = nodes.get(node).d;
      String line = "  " + name + ": " + TrueLengths.text(d, weights);
      if (d == UNBOUNDED) {
        unbounded.add(name);
      } else if (d != INFINITE) {
        distances.put(name, weights.valueOfLength(d));
        if (nodes.get(node).pred != Lengths.NO_PORT) {
          predecessors.put(name, network.name(network.neighbour(node, nodes.get(node).pred)));
          line += ", from " + predecessors.get(name);
        }
      }
      lines.add(line);
    }
    if (!unbounded.isEmpty()) {
      lines.add("A negative cycle can be reached from " + network.name(source) + ".");
    }
    return Report.of("distances", distances)
        .with("negativeCycle", !unbounded.isEmpty())
        .with("source", network.name(source))
        .with("predecessors", predecessors)
        .with("unbounded", unbounded)
        .saying(lines)
        .findingIf(!unbounded.isEmpty());
  }
}
