package frond.benchmarks;

import frond.plan.Routes;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;

/**
 * Every node's shortest-path table against JGraphT's Dijkstra from every source, on a weighted
 * 4-regular graph of 5,000 nodes, by CPU time since only frond uses all cores. Given a number of
 * nodes, frond alone and by hops, in a process of its own.
 */
public final class AllPairsTables {
  private static final int NODES = 5_000;
  private static final int GREATEST_WEIGHT = 100;
  private static final String ALONE = "--alone";

  private AllPairsTables() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length == 0) {
      againstDijkstra();
    } else if (args[0].equals(ALONE)) {
      System.out.printf("%,d entries", tables(shape(args[1])).entries());
    } else {
      String java = ProcessHandle.current().info().command().orElseThrow();
      String classPath = System.getProperty("java.class.path");
      Measure.Usage usage =
          Measure.process(
              List.of(
                  java,
                  "-XX:+UseSerialGC",
                  "-XX:MaxRAMPercentage=70",
                  "-cp",
                  classPath,
                  AllPairsTables.class.getName(),
                  ALONE,
                  args[0]));
      System.out.printf(
          "%s: %.1f s, %.1f s of CPU, %,.0f MiB%n",
          usage.out(), usage.seconds(), usage.cpuSeconds(), usage.peakMebibytes());
    }
  }

  private static void againstDijkstra() {
    Topology topology = weighted(shape(Integer.toString(NODES)));
    Graph<Integer, DefaultWeightedEdge> graph =
        new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
    double[] weights = LinkProperties.weights(topology);
    for (int channel = 0; channel < weights.length; channel++) {
      if (topology.tail(channel) < topology.head(channel)) {
        Graphs.addEdgeWithVertices(
            graph, topology.tail(channel), topology.head(channel), weights[channel]);
      }
    }
    DijkstraShortestPath<Integer, DefaultWeightedEdge> dijkstra = new DijkstraShortestPath<>(graph);
    double ours = Measure.cpuSeconds(() -> tables(topology));
    double theirs = Measure.cpuSeconds(() -> graph.vertexSet().forEach(dijkstra::getPaths));
    System.out.printf("frond %.2f s of CPU, JGraphT %.2f s of CPU%n", ours, theirs);
    Measure.atLeast("JGraphT's CPU time over frond's", theirs / ours, 5);
  }

  private static Topology shape(String nodes) {
    return Topologies.get("random-regular:" + nodes + ",4,1");
  }

  private static Topology weighted(Topology shape) {
    Random random = new Random(1);
    List<Link> links = shape.links().stream().map(link -> weighted(link, random)).toList();
    return new Topology("weighted", shape.nodes(), links);
  }

  private static Link weighted(Link link, Random random) {
    Arc arc = Arc.weighing(1 + random.nextInt(GREATEST_WEIGHT));
    return new Link(link.a(), link.b(), arc, arc);
  }

  private static Routes tables(Topology topology) {
    return Router.route(topology, RoutingRequest.of(Scheme.SHORTEST), Progress.NONE);
  }
}
