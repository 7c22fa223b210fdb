package frond.routing.scheme.bounded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.Routes;
import frond.plan.request.Bounds;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Oracle;
import frond.routing.scheme.Oracle.Journey;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedSchemeTest {
  static IntStream seeds() {
    return IntStream.range(0, 100);
  }

  private static Router router(Topology topology) {
    return new Router(topology, RoutingRequest.DEFAULT.withEffort(0.3), Progress.NONE);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void keepsToBoundsOnStretch(int seed) {
    Router router = router(seed % 3 == 0 ? Networks.broken(seed) : Networks.untidy(seed));
    long compact = router.routes(Scheme.COMPACT).entries();
    for (double bound : new double[] {1, 1.1, 1.5, 2.5}) {
      Routes capped = router.bounded(Bounds.NONE.withMaxStretch(bound));
      assertThat(Oracle.journeys(capped)).allMatch(journey -> journey.stretch() <= bound);
      Routes averaged = router.bounded(Bounds.NONE.withMeanStretch(bound));
      assertThat(Oracle.meanStretch(Oracle.journeys(averaged))).isLessThanOrEqualTo(bound);
      assertThat(List.of(capped.entries(), averaged.entries()))
          .allMatch(entries -> entries <= compact);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void fitsEveryTableWhereATreeWould(int seed) {
    Router router = router(Networks.untidy(seed));
    Routes tree = router.routes(Scheme.TREE);
    int limit = Math.max(1, tree.maxEntries());
    Routes routes = router.bounded(Bounds.NONE.withMaxEntries(limit));
    assertThat(routes.maxEntries()).isLessThanOrEqualTo(limit);
    assertThat(Oracle.journeys(routes)).hasSameSizeAs(Oracle.journeys(tree));
  }

  @Test
  void moreEntriesBuyLessStretch() {
    Router router = router(Topologies.get("random-regular:40,4,1"));
    double last = Double.POSITIVE_INFINITY;
    for (int limit : new int[] {2, 3, 5, 8, 30}) {
      Routes routes = router.bounded(Bounds.NONE.withMaxEntries(limit));
      double stretch = Oracle.meanStretch(Oracle.journeys(routes));
      assertThat(routes.maxEntries()).isLessThanOrEqualTo(limit);
      assertThat(stretch).isLessThan(last);
      last = stretch;
    }
    assertThat(last).isEqualTo(1);
  }

  @Test
  void keepsToBothKindsOfBoundAtOnce() {
    Bounds bounds = Bounds.NONE.withMaxEntries(9).withMaxStretch(2);
    Routes routes = router(Topologies.get("random-regular:40,4,1")).bounded(bounds);
    assertThat(routes.maxEntries()).isLessThanOrEqualTo(9);
    assertThat(Oracle.journeys(routes).stream().mapToDouble(Journey::stretch).max().orElseThrow())
        .isLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ring:7", "ring:60", "hypercube:3", "torus:4x5"})
  void oneEntrySendsEverythingRoundOneCycle(String spec) {
    Topology topology = Topologies.get(spec);
    Routes routes = router(topology).bounded(Bounds.NONE.withMaxEntries(1));
    assertThat(routes.entries()).isEqualTo(topology.nodeCount());
    assertThat(Oracle.journeys(routes)).hasSize(topology.nodeCount() * (topology.nodeCount() - 1));
  }

  @Test
  void saysWhyABoundCannotBeMet() {
    Topology star = TestTopologies.of("hub-a hub-b hub-c hub-d c-d");
    assertThatThrownBy(() -> router(star).bounded(Bounds.NONE.withMaxEntries(2)))
        .hasMessageContainingAll("no tables fit `maxEntries` 2", "node hub", "3 parts");
    assertThatThrownBy(
            () -> router(Topologies.get("petersen")).bounded(Bounds.NONE.withMaxEntries(1)))
        .hasMessageContainingAll("found no tables within `maxEntries` 1", "--frontier");
  }

  @Test
  void refusesSenselessBounds() {
    assertThatThrownBy(() -> Bounds.NONE.withMaxEntries(0)).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> Bounds.NONE.withMaxStretch(0.9)).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> Bounds.NONE.withMeanStretch(Double.NaN))
        .isInstanceOf(BadInputException.class);
  }
}
