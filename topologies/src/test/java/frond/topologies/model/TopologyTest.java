package frond.topologies.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.GraphView;
import frond.topologies.support.BadInputException;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.MaskSubgraph;
import org.junit.jupiter.api.Test;

class TopologyTest {
  @Test
  void everyChannelLeadsBackOverItsOwnLink() {
    Topology topology = TestTopologies.connected(new Random(1), 12, 40);
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int back = topology.channel(topology.head(channel), topology.portIn(channel));
      assertThat(back).isEqualTo(topology.reverse(channel));
      assertThat(topology.linkOf(back)).isEqualTo(topology.linkOf(channel));
      assertThat(topology.channel(topology.head(back), topology.portOut(channel)))
          .isEqualTo(channel);
    }
  }

  @Test
  void hostsAndOneWayLinksLimitReach() {
    Topology topology = TestTopologies.of("a-H1 H1-b b>c");
    Reachability reach = new Reachability(topology);
    assertThat(new Components(topology).count()).isEqualTo(1);
    assertThat(IntStream.range(0, 4).filter(reach.from(0))).containsExactly(0, 1);
    assertThat(IntStream.range(0, 4).filter(reach.towards(3))).containsExactly(1, 2, 3);
    assertThat(IntStream.range(0, 4).filter(reach.from(3))).containsExactly(3);
  }

  @Test
  void namesMatchButForCaseOnlyWhereThatIsClear() {
    Topology topology = TestTopologies.of("Oslo-ab ab-AB");
    assertThat(topology.requireNode("oslo")).isZero();
    assertThat(topology.requireNode("AB")).isEqualTo(2);
    assertThatThrownBy(() -> topology.requireNode("Ab")).isInstanceOf(BadInputException.class);
  }

  @Test
  void linkThatIsDownKeepsItsNumbersAndJoinsNothing() {
    Topology whole = TestTopologies.of("a-b b-c c>d");
    Topology damaged = whole.withLinksDown(link -> link == 0);
    assertThat(damaged.neighbour(1, 1)).isEqualTo(2);
    assertThat(IntStream.range(0, 6).filter(damaged::carries)).containsExactly(2, 3, 4);
    assertThat(new Components(damaged).count()).isEqualTo(2);
    assertThat(IntStream.range(0, 6).filter(damaged.withLinksDown(link -> false)::carries))
        .containsExactly(0, 1, 2, 3, 4);
  }

  @Test
  void cutOffPairsAreCountedByCause() {
    assertThat(new Reachability(TestTopologies.of("H1-a a-H2 H2-b b>H3 H4")).cutOff())
        .isEqualTo(new CutOff(6, 2, 1));
  }

  @Test
  void reachAgreesWithJGraphT() {
    Random random = new Random(3);
    for (int round = 0; round < 300; round++) {
      Topology shape = TestTopologies.connected(random, 2 + random.nextInt(8), random.nextInt(8));
      boolean hosts = random.nextBoolean();
      boolean oneWay = random.nextBoolean();
      List<Node> nodes =
          shape.nodes().stream()
              .map(node -> hosts && random.nextInt(3) == 0 ? Node.ofHost(node.name()) : node)
              .toList();
      List<Link> links =
          shape.links().stream()
              .map(
                  link ->
                      oneWay && random.nextBoolean()
                          ? new Link(link.a(), link.b(), Arc.PLAIN, null)
                          : link)
              .toList();
      Topology topology =
          new Topology("any", nodes, links).withLinksDown(link -> random.nextInt(5) == 0);
      Reachability reach = new Reachability(topology);
      long joined = 0;
      for (int source : topology.endpoints()) {
        var graph =
            new MaskSubgraph<>(
                GraphView.directed(topology),
                node -> false,
                channel ->
                    topology.isHost(topology.tail(channel)) && topology.tail(channel) != source);
        var paths = new BFSShortestPath<>(graph).getPaths(source);
        for (int destination : topology.endpoints()) {
          boolean hasWay = paths.getPath(destination) != null;
          assertThat(reach.from(source).test(destination)).isEqualTo(hasWay);
          assertThat(reach.towards(destination).test(source)).isEqualTo(hasWay);
          joined += hasWay && source != destination ? 1 : 0;
        }
      }
      assertThat(reach.joinedPairs()).isEqualTo(joined);
    }
  }
}
