package frond.protocols.wave;

import com.google.auto.service.AutoService;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.api.Input;
import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.api.Trial;
import frond.protocols.runtime.Network;
import frond.protocols.setup.Weights;
import frond.topologies.model.Components;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.spanning.KruskalMinimumSpanningTree;
import org.jgrapht.graph.AsWeightedGraph;
import org.jgrapht.graph.Multigraph;

/** Runs and observes {@link Ghs}. A disconnected network gets a tree in each part. */
@AutoService(Algorithm.class)
public final class GhsAlgorithm extends Algorithm {
  public GhsAlgorithm() {
    super(
        "ghs",
        "spanning tree: of least weight, by merging fragments",
        Assumption.reliable(Assumption.FIFO),
        Weights.METRIC);
  }

  @Override
  public Scenario read(Input input) {
    Observer observer = new Observer(new Weights(input.topologyWithNegativeWeights(), input));
    int parts = observer.components.count();
    if (parts > 1) {
      input.leaveOut(
          "a tree over the whole network, which is in "
              + parts
              + " parts; each gets a tree of its own");
    }
    return observer;
  }

  private static final class Observer implements Scenario {
    private final Weights weights;
    private final Topology topology;
    private final Network network;
    private final Components components;
    private final long[] units; // by link: the lesser of its two directions
    private final int[] ranks; // by link: its place by weight, which breaks ties
    private final Set<Integer> treeLinks;

    Observer(Weights weights) {
      this.weights = weights;
      topology = weights.topology();
      network = Network.of(topology);
      components = new Components(topology);
      units = new long[topology.linkCount()];
      Arrays.fill(units, Long.MAX_VALUE);
      for (int channel : channels().filter(topology::carries).toArray()) {
        int link = topology.linkOf(channel);
        units[link] = Math.min(units[link], weights.units(channel));
      }
      List<Integer> byWeight =
          IntStream.range(0, units.length)
              .boxed()
              .sorted(Comparator.comparingLong(link -> units[link]))
              .toList();
      ranks = new int[units.length];
      IntStream.range(0, ranks.length).forEach(rank -> ranks[byWeight.get(rank)] = rank);
      treeLinks = kruskal();
    }

    private Set<Integer> kruskal() {
      Graph<Integer, Integer> graph = new Multigraph<>(Integer.class);
      network.nodes().forEach(graph::addVertex);
      for (int index = 0; index < ranks.length; index++) {
        Link link = topology.links().get(index);
        graph.addEdge(link.a().node(), link.b().node(), index);
      }
      var weighted = new AsWeightedGraph<>(graph, link -> (double) ranks[link], false, false);
      return new KruskalMinimumSpanningTree<>(weighted).getSpanningTree().getEdges();
    }

    @Override
    public Trial<Ghs.Message> trial(long seed) {
      List<Ghs> nodes =
          network
              .nodes()
              .mapToObj(n -> new Ghs(channelsOf(n).map(ch -> ranks[topology.linkOf(ch)]).toArray()))
              .toList();
      double n = network.size();
      double bound = 5 * n * Math.log(n) / Math.log(2) + topology.channelCount();
      return new Trial<>(network, nodes)
          .always(
              "every branch is in the tree that JGraphT finds",
              state ->
                  channelsOf(state.lastNode()).allMatch(ch -> !isBranch(nodes, ch) || inTree(ch)))
          .eventually(
              "both ends of every edge of that tree take it for a branch",
              state -> channels().filter(this::inTree).allMatch(ch -> isBranch(nodes, ch)))
          .eventually(
              "the end is detected",
              state ->
                  network
                          .nodes()
                          .filter(at -> nodes.get(at).hasHalted())
                          .map(components::of)
                          .distinct()
                          .count()
                      == components.count())
          .eventually(
              "at most 5N log₂ N + 2E messages are sent", state -> state.messages() <= bound)
          .reporting(state -> report(nodes));
    }

    private Report report(List<Ghs> nodes) {
      List<List<String>> edges = new ArrayList<>();
      List<String> lines = new ArrayList<>();
      long total = 0;
      for (int channel : channels().filter(ch -> isBranch(nodes, ch)).toArray()) {
        if (channel < topology.reverse(channel) || !isBranch(nodes, topology.reverse(channel))) {
          long weight = units[topology.linkOf(channel)];
          String from = topology.nodeName(topology.tail(channel));
          String to = topology.nodeName(topology.head(channel));
          total += weight;
          edges.add(List.of(from, to));
          lines.add("  " + from + " – " + to + ": " + weights.valueOf(weight));
        }
      }
      return Report.of("weight", weights.valueOf(total))
          .with("edges", edges)
          .saying(
              "The "
                  + (components.count() > 1 ? "forest" : "tree")
                  + " weighs "
                  + weights.valueOf(total)
                  + ":")
          .saying(lines);
    }

    private boolean isBranch(List<Ghs> nodes, int channel) {
      return nodes.get(topology.tail(channel)).isBranch(topology.portOut(channel));
    }

    private boolean inTree(int channel) {
      return treeLinks.contains(topology.linkOf(channel));
    }

    private IntStream channels() {
      return IntStream.range(0, topology.channelCount());
    }

    private IntStream channelsOf(int node) {
      return IntStream.range(0, topology.degree(node)).map(port -> topology.channel(node, port));
    }
  }
}
