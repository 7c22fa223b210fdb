package frond.topologies;

import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jgrapht.graph.AsWeightedGraph;
import org.jgrapht.graph.DirectedMultigraph;
import org.jgrapht.graph.Multigraph;

/** A topology for JGraphT's algorithms. Vertices are node numbers; hosts are like any other. */
public final class GraphView {
  private GraphView() {}

  /** An edge for each channel that carries packets, numbered as the channel, with its weight. */
  public static Graph<Integer, Integer> directed(Topology topology) {
    Graph<Integer, Integer> graph =
        withNodes(new DirectedMultigraph<>(null, null, false), topology);
    IntStream.range(0, topology.channelCount())
        .filter(topology::carries)
        .forEach(channel -> graph.addEdge(topology.tail(channel), topology.head(channel), channel));
    double[] weights = LinkProperties.weights(topology);
    return new AsUnmodifiableGraph<>(
        new AsWeightedGraph<>(graph, channel -> weights[channel], false, false));
  }

  /** An edge for each link that is up, numbered as the link, without weights or directions. */
  public static Graph<Integer, Integer> undirected(Topology topology) {
    Graph<Integer, Integer> graph = withNodes(new Multigraph<>(null, null, false), topology);
    for (int index = 0; index < topology.linkCount(); index++) {
      var link = topology.links().get(index);
      if (!topology.isDown(index)) {
        graph.addEdge(link.a().node(), link.b().node(), index);
      }
    }
    return new AsUnmodifiableGraph<>(graph);
  }

  private static Graph<Integer, Integer> withNodes(
      Graph<Integer, Integer> graph, Topology topology) {
    IntStream.range(0, topology.nodeCount()).forEach(graph::addVertex);
    return graph;
  }
}
