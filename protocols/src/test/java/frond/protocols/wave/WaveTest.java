package frond.protocols.wave;

import static frond.protocols.testing.Checks.field;
import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.check.Outcome;
import frond.protocols.testing.Checks;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.alg.spanning.PrimMinimumSpanningTree;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.WeightedMultigraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaveTest {
  @ParameterizedTest
  @ValueSource(strings = {"echo", "tarry", "dfs"})
  void takesTwoMessagesALinkAndGivesAllButTheRootAParent(String name) {
    Outcome run = Checks.of(name, "torus:4x4").with("--root", "5").passes(1);

    assertThat(run.messages()).isEqualTo(64);
    assertThat(((Map<?, ?>) field(run, "parents")).size()).isEqualTo(15);
    assertThat(field(run, "parents", "5")).isNull();
  }

  @Test
  void dfsLabelsTheWorkedExample() {
    Outcome run = Checks.of("dfs", TestTopologies.of("a-b b-c c-d c-e e-f a-d b-f a-f")).passes(1);

    assertThat(field(run, "labels")).hasToString("{a=0, b=1, c=2, d=3, e=4, f=5}");
    assertThat(field(run, "parents")).hasToString("{b=a, c=b, d=c, e=c, f=e}");
  }

  @Test
  void ghsFindsTheWeightThatPrimFinds() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed * 7919L);
      Topology topology =
          TestTopologies.weighted(TestTopologies.connected(random, 2 + seed, 2 * seed), random, 9);
      var graph = new WeightedMultigraph<Integer, DefaultWeightedEdge>(DefaultWeightedEdge.class);
      IntStream.range(0, topology.nodeCount()).forEach(graph::addVertex);
      for (Link link : topology.links()) {
        double weight = Math.min(link.forward().weight(), link.backward().weight());
        graph.setEdgeWeight(graph.addEdge(link.a().node(), link.b().node()), weight);
      }

      assertThat(((Number) field(Checks.of("ghs", topology).passes(seed), "weight")).doubleValue())
          .isEqualTo(new PrimMinimumSpanningTree<>(graph).getSpanningTree().getWeight());
    }
  }

  @Test
  void ghsIsRightUnderEveryScheduleOnATriangle() {
    assertThat(Checks.of("ghs", "ring:3").passesAllSchedules().tried()).isGreaterThan(50);
  }
}
