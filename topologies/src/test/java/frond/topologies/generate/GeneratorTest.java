package frond.topologies.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.GraphView;
import frond.topologies.Topologies;
import frond.topologies.model.Demands;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.testing.Reading;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jgrapht.GraphMetrics;
import org.jgrapht.GraphTests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          line:1 1 0 0 0
          line:5 5 4 2 4
          ring:2 2 1 1 1
          ring:9 9 9 2 4
          mesh:3x4 12 17 4 5
          MESH:2X2x2 8 12 3 3
          torus:4x5 20 40 4 4
          torus:2x4 8 12 3 3
          hypercube:0 1 0 0 0
          hypercube:4 16 32 4 4
          tree:3,2 15 14 3 6
          tree:4,1 5 4 2 4
          tree:2,5 31 30 6 4
          fattree:4 20 32 4 4
          fattree:6 45 108 6 4
          fattree:4,0 20 32 4 4
          fattree:4,2 36 48 4 6
          leafspine:4,2,3 18 20 5 4
          leafspine:4,2,0 6 8 4 2
          dragonfly:4,2 36 90 5 3
          dragonfly:1,3 4 6 3 1
          """)
  void shapesHaveTheirKnownSizes(String spec, int nodes, int links, int ports, int diameter) {
    Topology topology = Topologies.get(spec);
    assertThat(Reading.names(topology))
        .isEqualTo(IntStream.range(0, nodes).mapToObj(String::valueOf).toList());
    assertThat(topology.linkCount()).isEqualTo(links);
    assertThat(IntStream.range(0, nodes).map(topology::degree).max()).hasValue(ports);
    assertThat(GraphTests.isSimple(GraphView.undirected(topology))).isTrue();
    assertThat(GraphMetrics.getDiameter(GraphView.undirected(topology))).isEqualTo(diameter);
  }

  @Test
  void hostsHangFromTheEdgeOrFromEverySwitch() {
    Topology tree = Topologies.get("fattree:4,2");
    assertThat(Arrays.stream(tree.endpoints()).map(host -> tree.neighbour(host, 0)))
        .containsExactly(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);

    ReadOptions two = ReadOptions.DEFAULT.withHosts(2);
    assertThat(Topologies.load("ring:3", two).topology().nodeName(8)).isEqualTo("8");
    assertThatThrownBy(() -> Topologies.load("fattree:4,2", two)).hasMessageContaining("own hosts");

    Topology bare =
        new Topology(
            "x", List.of(Node.ofSwitch("a"), Node.ofSwitch("a-h1")), List.of(Link.between(0, 1)));
    Loaded loaded =
        Hosts.onEverySwitch(
            Loaded.of(bare, "given").withDemands(new Demands(List.of(new Demands.Demand(0, 1, 6)))),
            2);
    assertThat(Reading.names(loaded.topology()))
        .containsExactly("a", "a-h1", "a-h1_", "a-h2", "a-h1-h1", "a-h1-h2");
    assertThat(loaded.demands().orElseThrow().pairs())
        .containsExactly(new Demands.Demand(2, 4, 3), new Demands.Demand(3, 5, 3));
  }

  @Test
  void everyTwoGroupsOfADragonflyShareOneLink() {
    assertThat(Topologies.get("dragonfly:3,2").links())
        .map(link -> List.of(link.a().node() / 3, link.b().node() / 3))
        .filteredOn(groups -> !groups.get(0).equals(groups.get(1)))
        .doesNotHaveDuplicates()
        .hasSize(7 * 6 / 2);
  }

  @ParameterizedTest
  @CsvSource({"2,1", "50,2", "8,3", "64,4", "30,28", "12,11"})
  void randomRegularGraphsAreSimpleConnectedAndRepeatable(int nodes, int degree) {
    for (int seed = 0; seed < 20; seed++) {
      String spec = "random-regular:" + nodes + "," + degree + "," + seed;
      Topology topology = Topologies.get(spec);
      assertThat(IntStream.range(0, nodes).map(topology::degree)).containsOnly(degree);
      assertThat(GraphTests.isSimple(GraphView.undirected(topology))).isTrue();
      assertThat(GraphTests.isConnected(GraphView.undirected(topology))).isTrue();
      assertThat(topology.links()).isEqualTo(Topologies.get(spec).links());
    }
  }

  @Test
  void nothingIsLeftOfTheRandomGraphsRegularStart() {
    Topology topology = Topologies.get("random-regular:200,4,1");
    // The circulant start has 200 triangles; a uniform 4-regular graph has 4.5 on average.
    assertThat(GraphMetrics.getNumberOfTriangles(GraphView.undirected(topology))).isLessThan(15);
    assertThat(topology.links()).isNotEqualTo(Topologies.get("random-regular:200,4,2").links());
  }

  @Test
  void aLineOfAMillionNodesFits() {
    assertThat(Topologies.get("line:1000000").linkCount()).isEqualTo(999_999);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hypercube:64 | too large
          mesh:4294967296x4294967296 | too large
          tree:1000,1000 | too large
          fattree:100000 | too large
          dragonfly:9999,9999 | too large
          random-regular:1000000,100,1 | too large
          line:99999999999999999999 | too large
          ring:0 | at least 1
          ring:-3 | ring:9
          mesh:4 | mesh:AxB
          torus | torus:AxB
          fattree:3 | even
          fattree:4,9999999 | too large
          fattree:4,2,1 | K[,HOSTS]
          leafspine:4,2 | LEAVES,SPINES,HOSTS
          leafspine:4,0,1 | at least 1
          random-regular:5,3,1 | even
          random-regular:4,4,1 | less than N
          """)
  void badArgumentsAreRefusedAtOnce(String spec, String cause) {
    assertThatThrownBy(() -> Topologies.get(spec))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(spec + ": ")
        .hasMessageContaining(cause);
  }
}
