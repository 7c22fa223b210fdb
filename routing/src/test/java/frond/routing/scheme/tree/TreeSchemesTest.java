package frond.routing.scheme.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.ChannelRule;
import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.Search;
import frond.routing.scheme.Oracle;
import frond.routing.scheme.Oracle.Journey;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TreeSchemesTest {
  private static final Topology WORKED_EXAMPLE =
      TestTopologies.of("a-b b-c c-d c-e e-f a-d b-f a-f");

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  private static TreeSchemes schemes(Topology topology) {
    return new TreeSchemes(new Costs(topology, Metric.COST), Search.DEFAULT, Progress.NONE);
  }

  private static Topology random(int seed) {
    Random random = new Random(seed * 7919L);
    int nodes = 2 + random.nextInt(16);
    return TestTopologies.connected(random, nodes, random.nextInt(2 * nodes));
  }

  @Test
  void labelsTheWorkedExample() {
    Routes routes = schemes(WORKED_EXAMPLE).ils(0);
    assertThat(IntStream.range(0, 6).map(routes::label)).containsExactly(0, 1, 2, 3, 4, 5);
    assertThat(IntStream.range(0, 6).mapToObj(node -> channels(routes, node)))
        .containsExactly(
            "1>b CHILD, 3>d FROND, 5>f FROND",
            "0>a PARENT, 2>c CHILD, 5>f FROND",
            "0>b PARENT, 3>d CHILD, 4>e CHILD",
            "0>a FROND, 4>c PARENT",
            "0>c PARENT, 5>f CHILD",
            "0>a FROND, 1>b FROND, 4>e PARENT_OWN_LABEL");
    assertThat(Oracle.journeys(routes).stream().mapToDouble(Journey::cost).sum()).isEqualTo(50);
  }

  private static String channels(Routes routes, int node) {
    Topology topology = routes.topology();
    return routes.table(node).entries().stream()
        .map(
            entry -> {
              int channel = topology.channel(node, entry.port());
              String neighbour = topology.nodeName(topology.head(channel));
              return entry.from() + ">" + neighbour + " " + routes.rule(channel).orElseThrow();
            })
        .collect(Collectors.joining(", "));
  }

  @Test
  void aTreeLeavesTheFrondsUnlabelled() {
    Routes routes = schemes(WORKED_EXAMPLE).tree(0);
    assertThat(channels(routes, 5)).isEqualTo("0>e PARENT");
    assertThat(routes.entries()).isEqualTo(10);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyHopKeepsTheThreeLemmas(int seed) {
    Topology topology = random(seed);
    for (Routes routes :
        List.of(schemes(topology).ils(seed % topology.nodeCount()), schemes(topology).ils())) {
      int[] parents = parents(routes);
      for (Journey journey : Oracle.journeys(routes)) {
        int u = journey.source();
        int v = journey.destination();
        int w = journey.trace().path().get(1);
        if (routes.label(u) > routes.label(v)) {
          assertThat(routes.label(w)).isLessThan(routes.label(u));
        } else {
          assertThat(routes.label(w)).isLessThanOrEqualTo(routes.label(v));
          assertThat(
                  Arrays.compare(
                      potential(routes, parents, w, v), potential(routes, parents, u, v)))
              .isNegative();
        }
      }
    }
  }

  private static int[] parents(Routes routes) {
    Topology topology = routes.topology();
    int[] parents = new int[topology.nodeCount()];
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      if (routes.rule(channel).filter(ChannelRule.CHILD::equals).isPresent()) {
        parents[topology.head(channel)] = topology.tail(channel);
      }
    }
    return parents;
  }

  private static int[] potential(Routes routes, int[] parents, int node, int destination) {
    int a = node;
    int b = destination;
    while (a != b) {
      if (routes.label(a) > routes.label(b)) {
        a = parents[a];
      } else {
        b = parents[b];
      }
    }
    return new int[] {-routes.label(a), routes.label(node)};
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noRootInFileOrderHasLessStretchThanTheSearch(int seed) {
    Topology topology = random(seed);
    TreeSchemes schemes = schemes(topology);
    double ils = stretch(schemes.ils());
    double tree = stretch(schemes.tree());
    for (int root = 0; root < topology.nodeCount(); root++) {
      assertThat(ils).isLessThanOrEqualTo(stretch(schemes.ils(root)) + 1e-9);
      assertThat(tree).isLessThanOrEqualTo(stretch(schemes.tree(root)) + 1e-9);
    }
  }

  private static double stretch(Routes routes) {
    return Oracle.meanStretch(Oracle.journeys(routes));
  }

  @Test
  void theCheapestOfParallelLinksTakesTheLabel() {
    Routes routes = schemes(TestTopologies.of("a-b:5 a-b:2 a-b:3")).ils(0);
    assertThat(routes.entries()).isEqualTo(2);
    Oracle.assertShortest(routes);
  }

  @Test
  void findsALineThroughAMesh() {
    Routes routes = schemes(Topologies.get("mesh:5x6")).treeOfDegree(2, 7).orElseThrow();
    assertThat(routes.maxEntries()).isEqualTo(2);
    assertThat(Oracle.journeys(routes)).hasSize(30 * 29);
  }

  @Test
  void takesTheFabricThatReachesAllHosts() {
    Topology rails = TestTopologies.of("a-H1 a-H2 b-H1 b-H2 b-H3");
    assertThat(Oracle.journeys(schemes(rails).tree())).hasSize(6);
    assertThat(Oracle.journeys(schemes(rails).ils())).hasSize(6);
  }

  @Test
  void saysWhatDefeatsATree() {
    assertThatThrownBy(() -> schemes(TestTopologies.of("a>b b>c c>a")).ils())
        .hasMessageContainingAll("links that go both ways", "from a to b", "`scheme` compact");
    assertThatThrownBy(() -> schemes(TestTopologies.of("H1-a a-H2 H2-b b-H3")).tree())
        .hasMessageContainingAll("host H2", "hosts never forward");
  }
}
