package frond.routing.path;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Costs;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DirectedWeightedMultigraph;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

class ChandyMisraLengthsTest {
  @RepeatedTest(20)
  void equalsDijkstraWithAsymmetricAndZeroWeights(RepetitionInfo repetition) {
    Random random = new Random(repetition.getCurrentRepetition());
    Topology topology =
        TestTopologies.weighted(
            TestTopologies.connected(random, 1 + random.nextInt(30), random.nextInt(40)),
            random,
            4);
    var graph = new DirectedWeightedMultigraph<Integer, Integer>(null, null);
    IntStream.range(0, topology.nodeCount()).forEach(graph::addVertex);
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      graph.addEdge(topology.tail(channel), topology.head(channel), channel);
      graph.setEdgeWeight(channel, topology.arc(channel).weight());
    }
    Costs costs = new Costs(topology, Metric.COST);
    ChandyMisraLengths search = new ChandyMisraLengths(costs);
    long[] lengths = new long[topology.nodeCount()];
    for (int to = 0; to < lengths.length; to++) {
      assertThat(search.towards(to, lengths)).isEqualTo(2L * topology.channelCount());
      for (int from = 0; from < lengths.length; from++) {
        assertThat(costs.valueOf(lengths[from]))
            .isEqualTo(new DijkstraShortestPath<>(graph).getPathWeight(from, to));
      }
    }
  }

  @Test
  void keepsToOneWayLinksAndAvoidsHosts() {
    Topology topology = TestTopologies.of("a-H H-b b>c c>a z");
    Costs costs = new Costs(topology, Metric.HOPS);
    long[] lengths = new long[topology.nodeCount()];
    new ChandyMisraLengths(costs).towards(topology.requireNode("b"), lengths);

    assertThat(costs.hopsOf(lengths[topology.requireNode("H")])).isEqualTo(1);
    for (String cutOff : new String[] {"a", "c", "z"}) {
      assertThat(lengths[topology.requireNode(cutOff)]).isEqualTo(Costs.UNREACHABLE);
    }
  }

  @Test
  void staysLinearOnAChainOfDetoursThatDoubleInWeight() {
    StringBuilder links = new StringBuilder();
    for (int at = 0; at < 40; at++) {
      links.append(" n%d-n%d:%d".formatted(at, at + 1, 1L << (40 - at)));
      links.append(" n%d-m%d:0 m%d-n%d:0".formatted(at, at, at, at + 1));
    }
    Topology topology = TestTopologies.of(links.toString());
    long[] lengths = new long[topology.nodeCount()];

    assertThat(new ChandyMisraLengths(new Costs(topology, Metric.COST)).towards(0, lengths))
        .isEqualTo(2L * topology.channelCount());
  }
}
