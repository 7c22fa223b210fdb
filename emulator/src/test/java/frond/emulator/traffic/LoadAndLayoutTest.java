package frond.emulator.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import frond.emulator.Emulator;
import frond.emulator.Plans;
import frond.emulator.Settings;
import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Hardware;
import frond.emulator.result.Result;
import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.isomorphism.VF2GraphIsomorphismInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is offered depends on the network, not on how it is written down or on one odd link. */
class LoadAndLayoutTest {
  private static Topology withSpeed(Topology topology, int link, double bitsPerSecond) {
    List<Link> links = new ArrayList<>();
    for (Link each : topology.links()) {
      Arc arc = new Arc(null, null, links.size() == link ? bitsPerSecond : 10e9);
      links.add(Link.between(each.a().node(), each.b().node(), arc, arc));
    }
    return new Topology("odd", topology.nodes(), links);
  }

  private static List<Double> gigabitsOffered(Topology topology) {
    return Traffic.uniform(0.5, 1)
        .generators(new Dimensions(topology, Hardware.DEFAULT), new SplittableRandom(1))
        .stream()
        .map(generator -> Math.rint(generator.packetsIn(1e6) * 1500 * 8) / 1000)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(doubles = {2.5e9, 40e9})
  void oddLinkChangesOnlyTheLoadOfItsOwnHost(double speed) {
    Topology ring = withSpeed(Topologies.get("ring:3"), 0, speed);
    assertThat(gigabitsOffered(ring)).containsOnly(5.0);
    Topology fabric = TestTopologies.of("Ha-s Hb-s s-t Hc-t");
    assertThat(gigabitsOffered(withSpeed(fabric, 2, speed))).containsOnly(5.0);
    assertThat(gigabitsOffered(withSpeed(fabric, 0, speed))).containsExactly(speed / 2e9, 5.0, 5.0);
  }

  @Test
  void acceptedLoadCountsEachHostByItsOwnLink() {
    Topology fabric = withSpeed(TestTopologies.of("Ha-s Hb-s Hc-s"), 0, 2.5e9);
    Result result =
        Emulator.run(Plans.shortest(fabric), Settings.DEFAULT, Traffic.uniform(0.1, 50_000));
    assertThat(result.measured().acceptedLoad()).isCloseTo(0.1, withinPercentage(3));
    assertThat(result.measured().bitsPerSecond()).isCloseTo(2.25e9, withinPercentage(3));
  }

  /** Nodes are numbered as they appear, so this shuffles their order too. */
  private static Topology shuffled(Topology grid, boolean withHosts, Random random) {
    List<String> links =
        grid.links().stream()
            .map(link -> "s" + link.a().node() + "-s" + link.b().node())
            .collect(Collectors.toCollection(ArrayList::new));
    IntStream.range(0, withHosts ? grid.nodeCount() : 0)
        .forEach(n -> links.add("H" + n + "-s" + n));
    Collections.shuffle(links, random);
    return TestTopologies.of(String.join(" ", links));
  }

  /** The switches' links both ways, and a path through a node of its own for each flow. */
  private static Graph<Integer, DefaultEdge> withFlows(Topology topology, Pattern pattern) {
    Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    IntStream.range(0, topology.channelCount())
        .filter(at -> !topology.isHost(topology.tail(at)) && !topology.isHost(topology.head(at)))
        .forEach(at -> Graphs.addEdgeWithVertices(graph, topology.tail(at), topology.head(at)));
    SplittableRandom random = new SplittableRandom(1);
    for (Pattern.Talker talker : pattern.talkers(topology, 1, random)) {
      int flow = -1 - talker.node();
      int partner = talker.destinations().applyAsInt(random);
      Graphs.addEdgeWithVertices(graph, switchOf(topology, talker.node()), flow);
      Graphs.addEdgeWithVertices(graph, flow, switchOf(topology, partner));
    }
    return graph;
  }

  private static int switchOf(Topology topology, int node) {
    return topology.isHost(node) ? topology.neighbour(node, 0) : node;
  }

  @ParameterizedTest
  @CsvSource({
    "torus:6x6, torus:6x6",
    "mesh:3x5, mesh:5x3",
    "torus:4x7, torus:7x4",
    "torus:3x3, torus:3x3",
    "mesh:2x3x4, mesh:4x2x3",
    "hypercube:4, torus:4x4",
    "ring:9, ring:9",
    "line:6, line:6"
  })
  void gridPatternsAreTheSameHoweverTheGridIsWritten(String generated, String same) {
    Random random = new Random(1);
    for (Pattern pattern :
        List.of(Permutations.tornado(), Permutations.transpose(), Permutations.bitComplement())) {
      for (boolean withHosts : new boolean[] {false, true}) {
        var expected = withFlows(Topologies.get(generated), pattern);
        var found = withFlows(shuffled(Topologies.get(same), withHosts, random), pattern);
        assertThat(new VF2GraphIsomorphismInspector<>(expected, found).isomorphismExists())
            .isTrue();
      }
    }
  }
}
