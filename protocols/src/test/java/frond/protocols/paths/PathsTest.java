package frond.protocols.paths;

import static frond.protocols.testing.Checks.field;
import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.check.Outcome;
import frond.protocols.runtime.Kind;
import frond.protocols.testing.Checks;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm.SingleSourcePaths;
import org.jgrapht.alg.shortestpath.BellmanFordShortestPath;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.alg.shortestpath.NegativeCycleDetectedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest {
  private static void assertDistances(
      Object found, SingleSourcePaths<Integer, ?> expected, Topology topology) {
    for (int to = 0; to < topology.nodeCount(); to++) {
      Number distance = (Number) ((Map<?, ?>) found).get(topology.nodeName(to));
      if (to != expected.getSourceVertex()) {
        assertThat(distance == null ? Double.POSITIVE_INFINITY : distance.doubleValue())
            .isEqualTo(expected.getWeight(to));
      }
    }
  }

  @Test
  void chandyMisraEqualsDijkstraUnderRandomSchedules() {
    for (int seed = 0; seed < 100; seed++) {
      Topology topology = Checks.randomNetwork(seed / 4);
      Outcome run = Checks.of("chandy-misra", topology).passes(seed);

      assertDistances(
          field(run, "distances"),
          new DijkstraShortestPath<>(Checks.graphOf(topology)).getPaths(0),
          topology);
      assertThat(run.steps().stream().filter(step -> "ack".equals(step.message())))
          .hasSize((int) run.messages() / 2);
    }
  }

  @Test
  void chandyMisraEqualsBellmanFordWithNegativeWeights() {
    int cycles = 0;
    for (int seed = 0; seed < 300; seed++) {
      Topology topology = withNegativeArcs(Checks.randomNetwork(seed), new Random(seed * 31L));
      Outcome run = Checks.of("chandy-misra", topology).passes(seed);
      try {
        var paths = new BellmanFordShortestPath<>(Checks.graphOf(topology)).getPaths(0);
        assertDistances(field(run, "distances"), paths, topology);
        assertThat(field(run, "negativeCycle")).isEqualTo(false);
      } catch (NegativeCycleDetectedException e) {
        cycles++;
        assertThat(field(run, "negativeCycle")).isEqualTo(true);
      }
    }
    assertThat(cycles).isBetween(50, 250);
  }

  private static Topology withNegativeArcs(Topology shape, Random random) {
    List<Link> links = new ArrayList<>();
    for (Link link : shape.links()) {
      Arc back = random.nextBoolean() ? null : Arc.weighing(random.nextInt(9));
      links.add(new Link(link.a(), link.b(), Arc.weighing(random.nextInt(9) - 3), back));
    }
    return new Topology("negative", shape.nodes(), links);
  }

  @Test
  void chandyMisraFindsACycleThatAvoidsTheInitiatorUnderEverySchedule() {
    Topology shape = TestTopologies.of("a>z a>b b>c c>b c>d");
    List<Link> links = new ArrayList<>(shape.links());
    links.set(3, Link.between(3, 2, Arc.weighing(-2), null));
    Checks checks = Checks.of("chandy-misra", new Topology("test", shape.nodes(), links));

    checks.passesAllSchedules();
    Outcome run = checks.passes(1);
    assertThat(field(run, "unbounded")).isEqualTo(List.of("b", "c", "d"));
    assertThat(field(run, "distances"))
        .isEqualTo(Map.of("a", BigDecimal.ZERO, "z", BigDecimal.ONE));
    assertThat(run.report().finding()).isTrue();
    assertThat(field(checks.with("--source", "z").passes(1), "negativeCycle")).isEqualTo(false);
  }

  @Test
  void addsDecimalsExactlyAndPrintsRoundNumbersPlainly() {
    Outcome run =
        Checks.of("chandy-misra", TestTopologies.of("a-b:0.1 b-c:0.2 c-d:99.7")).passes(1);

    assertThat(field(run, "distances")).hasToString("{a=0, b=0.1, c=0.3, d=100}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"toueg", "netchange"})
  void allTablesEqualDijkstra(String name) {
    for (int seed = 0; seed < 30; seed++) {
      Topology topology = Checks.randomNetwork(seed);
      Outcome run = Checks.of(name, topology).passes(seed);
      var dijkstra = new DijkstraShortestPath<>(Checks.graphOf(topology));
      for (int from = 0; from < topology.nodeCount(); from++) {
        assertDistances(
            field(run, "distances", topology.nodeName(from)), dijkstra.getPaths(from), topology);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CRASH", "CUT", "PARTITION"})
  void netchangeRecoversFromOutages(Kind kind) {
    for (int network = 0; network < 12; network++) {
      Checks.of("netchange", Checks.randomNetwork(network))
          .suffering(kind, "random")
          .recoveringFrom(kind, "random")
          .recoveringFrom(Kind.CUT, "random")
          .recoveringFrom(Kind.CRASH, "random")
          .passesSeeds(20);
    }
    Checks.of("netchange", "line:2").recoveringFrom(kind, "random").passesAllSchedules();
  }

  @Test
  void netchangeGoesTheLongWayRoundAFailedLinkAndComesBack() {
    Checks ring = Checks.of("netchange", "ring:6");

    assertThat(field(ring.suffering(Kind.CUT, "0,1@900").passes(1), "distances", "0", "1"))
        .hasToString("5");
    assertThat(field(ring.suffering(Kind.CUT, "0,1@900-2000").passes(1), "distances", "0", "1"))
        .hasToString("1");
  }
}
