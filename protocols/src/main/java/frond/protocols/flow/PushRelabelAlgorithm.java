package frond.protocols.flow;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.flow.PushRelabel.Role;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Part;
import frond.protocols.setup.Weights;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.flow.EdmondsKarpMFImpl;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;

/** Runs and observes {@link PushRelabel}. A link's weight is its capacity; hosts do not forward. */
@AutoService(Algorithm.class)
public final class PushRelabelAlgorithm extends Algorithm {
  private static final Option SOURCE =
      new Option("--source", "NODE", "Where the flow starts (default: the first endpoint).");
  private static final Option SINK =
      new Option("--sink", "NODE", "Where it ends (default: the last endpoint).");

  /** The flow that goes over one link. */
  public record Flow(String from, String to, Number amount) {}

  public PushRelabelAlgorithm() {
    super(
        "push-relabel",
        "maximum flow: excess is pushed downhill, and stuck nodes rise",
        Assumption.reliable(),
        SOURCE,
        SINK);
  }

  @Override
  public Scenario read(Input input) {
    Topology topology = input.topology();
    int[] endpoints = topology.endpoints();
    int[] choices =
        endpoints.length > 1 ? endpoints : IntStream.range(0, topology.nodeCount()).toArray();
    int first = choices[0];
    int last = choices[choices.length - 1];
    int namedSink = input.value(SINK).map(topology::requireNode).orElse(-1);
    int source =
        input.value(SOURCE).map(topology::requireNode).orElse(namedSink == first ? last : first);
    int sink = namedSink >= 0 ? namedSink : source == last ? first : last;
    if (source == sink) {
      throw BadInputException.in(input.text(), "a flow needs a source and a sink that differ");
    }
    Part.leaveOutOthers(source, topology, input);
    return new Observer(new Weights(topology, input), source, sink);
  }

  private static final class Observer implements Scenario {
    private final Weights weights;
    private final Topology topology;
    private final Network network;
    private final int source;
    private final int sink;
    private final long maximum;

    Observer(Weights weights, int source, int sink) {
      this.weights = weights;
      this.source = source;
      this.sink = sink;
      topology = weights.topology();
      network = Network.of(topology);
      Graph<Integer, DefaultWeightedEdge> graph =
          new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
      network.nodes().forEach(graph::addVertex);
      for (int channel = 0; channel < topology.channelCount(); channel++) {
        int from = topology.tail(channel);
        int to = topology.head(channel);
        double parallel =
            graph.addEdge(from, to) == null ? graph.getEdgeWeight(graph.getEdge(from, to)) : 0;
        graph.setEdgeWeight(from, to, parallel + (double) capacity(channel));
      }
      maximum = Math.round(new EdmondsKarpMFImpl<>(graph).getMaximumFlowValue(source, sink));
    }

    private long capacity(int channel) {
      int to = topology.head(channel);
      boolean usable = topology.carries(channel) && (to == sink || !topology.isHost(to));
      return usable ? weights.units(channel) : 0;
    }

    @Override
    public Trial<PushRelabel.Message> trial(long seed) {
      List<PushRelabel> nodes = network.nodes().mapToObj(this::process).toList();
      return new Trial<>(network, nodes)
          .always(
              "the sink never gets more than the maximum flow",
              state -> nodes.get(sink).excess() <= maximum)
          .always(
              "no node rises to 2N",
              state -> nodes.get(state.lastNode()).height() < 2 * network.size())
          .eventually(
              "the flow keeps to the capacities, and both ends of a link agree on it",
              state ->
                  IntStream.range(0, topology.channelCount()).allMatch(ch -> isSound(nodes, ch)))
          .eventually(
              "no excess is left on the way",
              state ->
                  network
                      .nodes()
                      .allMatch(n -> n == source || n == sink || nodes.get(n).excess() == 0))
          .eventually(
              "the flow has the value that JGraphT finds",
              state -> nodes.get(sink).excess() == maximum,
              () -> "the maximum is " + weights.valueOf(maximum))
          .wordedBy(this::text)
          .measuredBy(units -> weights.valueOf(units).toString())
          .reporting(state -> report(nodes));
    }

    private PushRelabel process(int node) {
      long[] capacities =
          IntStream.range(0, topology.degree(node))
              .mapToLong(port -> capacity(topology.channel(node, port)))
              .toArray();
      Role role = node == source ? Role.SOURCE : node == sink ? Role.SINK : Role.INNER;
      return new PushRelabel(role, capacities, network.size());
    }

    private long flow(List<PushRelabel> nodes, int channel) {
      return capacity(channel)
          - nodes.get(topology.tail(channel)).residual(topology.portOut(channel));
    }

    private boolean isSound(List<PushRelabel> nodes, int channel) {
      long flow = flow(nodes, channel);
      return flow <= capacity(channel) && flow == -flow(nodes, topology.reverse(channel));
    }

    private String text(PushRelabel.Message message) {
      if (message instanceof PushRelabel.Push push) {
        return "push(" + weights.valueOf(push.amount()) + ", height " + push.height() + ")";
      }
      if (message instanceof PushRelabel.Refuse refusal) {
        return "refuse(" + weights.valueOf(refusal.amount()) + ", height " + refusal.height() + ")";
      }
      return "accept";
    }

    private Report report(List<PushRelabel> nodes) {
      List<Flow> flows = new ArrayList<>();
      for (int channel = 0; channel < topology.channelCount(); channel++) {
        if (flow(nodes, channel) > 0) {
          flows.add(
              new Flow(
                  topology.nodeName(topology.tail(channel)),
                  topology.nodeName(topology.head(channel)),
                  weights.valueOf(flow(nodes, channel))));
        }
      }
      Number value = weights.valueOf(nodes.get(sink).excess());
      return Report.of("value", value)
          .with("source", network.name(source))
          .with("sink", network.name(sink))
          .with("flows", flows)
          .saying(
              "The flow from %s to %s is %s:"
                  .formatted(network.name(source), network.name(sink), value))
          .saying(
              flows.stream()
                  .map(f -> "  " + f.from() + " → " + f.to() + ": " + f.amount())
                  .toList());
    }
  }
}
