package frond.routing.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.distributed.DistributedRouter.TableAlgorithm;
import frond.routing.distributed.DistributedRouter.TableShape;
import frond.routing.distributed.DistributedRoutes.Stage;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DistributedRouterTest {
  private static List<Topology> twoWayNetworks() {
    List<Topology> networks = new ArrayList<>();
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed * 7919L);
      Topology shape = TestTopologies.connected(random, 1 + random.nextInt(16), random.nextInt(20));
      networks.add(TestTopologies.weighted(shape, random, 4));
    }
    networks.add(TestTopologies.of("a-b b-c c-a H1-a H1-b H2-c H3-c"));
    return networks;
  }

  private static DistributedRoutes route(
      Topology topology, TableAlgorithm algorithm, TableShape shape, OptionalInt root) {
    return DistributedRouter.route(
        new Costs(topology, Metric.defaultFor(topology)), algorithm, shape, root, Progress.NONE);
  }

  @ParameterizedTest
  @EnumSource
  void deliversEveryPacketByAShortestRoute(TableAlgorithm algorithm) {
    List<Topology> networks = twoWayNetworks();
    for (String awkward :
        List.of("a-b c-d d-e f", "a>b b>c c>a c>d", "H1-a a-H2 H2-b b-H3 x-y", "H1-H2 z")) {
      networks.add(TestTopologies.of(awkward));
    }
    for (Topology topology : networks) {
      Routes plain =
          route(topology, algorithm, TableShape.PER_DESTINATION, OptionalInt.empty()).routes();
      Routes small = route(topology, algorithm, TableShape.INTERVALS, OptionalInt.empty()).routes();
      for (Routes routes : List.of(plain, small)) {
        Judgement judgement = Judge.judge(routes, Metric.defaultFor(topology), null, Progress.NONE);
        assertThat(judgement.valid()).isTrue();
        assertThat(judgement.optimal()).isTrue();
      }
      assertThat(plain.entries())
          .isEqualTo(
              Router.route(topology, RoutingRequest.of(Scheme.SHORTEST), Progress.NONE).entries())
          .isGreaterThanOrEqualTo(small.entries());
    }
  }

  @ParameterizedTest
  @CsvSource({"TREE,TREE", "TREE_WITH_FRONDS,ILS"})
  void givesTheLabelsAndTablesOfTheCentralLabelling(TableShape shape, Scheme scheme) {
    for (Topology topology : twoWayNetworks()) {
      for (int root = 0; root < topology.nodeCount(); root += 3) {
        RoutingRequest request = RoutingRequest.of(scheme).withRoot(topology.nodeName(root));
        Routes central = Router.route(topology, request, Progress.NONE);
        Routes routes =
            route(topology, TableAlgorithm.CHANDY_MISRA, shape, OptionalInt.of(root)).routes();
        for (int node = 0; node < topology.nodeCount(); node++) {
          assertThat(routes.label(node)).isEqualTo(central.label(node));
          assertThat(routes.table(node)).isEqualTo(central.table(node));
        }
        IntStream.range(0, topology.channelCount())
            .forEach(channel -> assertThat(routes.rule(channel)).isEqualTo(central.rule(channel)));
      }
    }
  }

  @Test
  void countsEachStage() {
    DistributedRoutes ring =
        route(
            Topologies.get("ring:10"),
            TableAlgorithm.CHANDY_MISRA,
            TableShape.INTERVALS,
            OptionalInt.empty());

    assertThat(ring.roots()).containsExactly("9");
    assertThat(ring.routes().maxEntries()).isEqualTo(2);
    assertThat(ring.stages())
        .extracting(Stage::name)
        .containsExactly("election", "labels", "census", "distances", "termination", "tables");
    assertThat(ring.stages().subList(1, 6))
        .extracting(Stage::messages)
        .containsExactly(20L, 18L, 400L, 18L, 20L);
    assertThat(ring.stages().get(1).rounds()).isEqualTo(20);
  }

  @Test
  void electsOnALongLineInLinearlyManyMessages() {
    DistributedRoutes line =
        route(
            Topologies.get("line:20000"),
            TableAlgorithm.TOUEG,
            TableShape.TREE,
            OptionalInt.empty());

    assertThat(line.messages()).isLessThan(10 * 20_000);
  }

  @Test
  void electsASwitchEvenIfAHostHasTheLargestName() {
    Topology topology = TestTopologies.of("A-B B-Hz");

    assertThat(route(topology, TableAlgorithm.TOUEG, TableShape.TREE, OptionalInt.empty()).roots())
        .containsExactly("B");
  }

  @Test
  void refusesATreeThatCannotSpan() {
    Topology topology = TestTopologies.of("a>b b>c c>a");

    assertThatThrownBy(
            () -> route(topology, TableAlgorithm.TOUEG, TableShape.TREE, OptionalInt.empty()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("two-way links");
  }

  @ParameterizedTest
  @EnumSource
  void staysPolynomialOnAChainOfDiamondsThatDoubleInWeight(TableAlgorithm algorithm) {
    StringBuilder links = new StringBuilder();
    for (int at = 0; at < 30; at++) {
      links.append(" n%d-a%d:%d a%d-n%d:0".formatted(at, at, 1L << at, at, at + 1));
      links.append(" n%d-b%d:0 b%d-n%d:0".formatted(at, at, at, at + 1));
    }
    Topology topology = TestTopologies.of(links.toString());

    assertThat(route(topology, algorithm, TableShape.INTERVALS, OptionalInt.empty()).messages())
        .isLessThan(50L * topology.nodeCount() * topology.channelCount());
  }
}
