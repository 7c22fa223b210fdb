package frond.routing.scheme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.request.Metric;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RouterTest {
  private static final RoutingRequest QUICK = RoutingRequest.DEFAULT.withEffort(0.1);

  static IntStream seeds() {
    return IntStream.range(0, 120);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everySchemeDeliversEveryPair(int seed) {
    Router router = new Router(Networks.untidy(seed), QUICK, Progress.NONE);
    for (Scheme scheme : Scheme.values()) {
      assertDelivers(scheme, router.routes(scheme));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onlyTreesEverRefuseABrokenNetwork(int seed) {
    Router router = new Router(Networks.broken(seed), QUICK, Progress.NONE);
    for (Scheme scheme : Scheme.values()) {
      try {
        assertDelivers(scheme, router.routes(scheme));
      } catch (BadInputException refusal) {
        assertThat(scheme).isIn(Scheme.TREE, Scheme.ILS);
        assertThat(refusal).hasMessageContaining("tree and ils need");
      }
    }
  }

  private static void assertDelivers(Scheme scheme, Routes routes) {
    assertThat(Oracle.journeys(routes))
        .allMatch(journey -> !scheme.isShortest() || journey.cost() == journey.least());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void chandyMisraAndTheCentralSolverGiveTheSameTables(int seed) {
    Topology topology = Networks.broken(seed);
    Costs costs = new Costs(topology, Metric.COST);
    int[] labels = IntStream.range(0, topology.nodeCount()).toArray();
    Routes central = ShortestScheme.central(costs, labels, Progress.NONE);
    assertThat(tables(ShortestScheme.distributed(costs, labels, Progress.NONE)))
        .isEqualTo(tables(central));
    Oracle.assertShortest(central);
  }

  @Test
  void shortestHasAnEntryForEachReachableDestination() {
    Topology topology = TestTopologies.of("a-b b-c d-e f");
    assertThat(Router.route(topology, RoutingRequest.of(Scheme.SHORTEST), Progress.NONE).entries())
        .isEqualTo(3 * 2 + 2);
  }

  @ParameterizedTest
  @EnumSource(Scheme.class)
  void theNumberOfThreadsChangesNothing(Scheme scheme)
      throws InterruptedException, ExecutionException {
    Topology topology = Topologies.get("random-regular:150,3,5");
    RoutingRequest request = QUICK.withScheme(scheme).withEffort(0.02);
    Callable<List<IntervalTable>> job =
        () -> tables(Router.route(topology, request, Progress.NONE));
    assertThat(onThreads(1, job)).isEqualTo(onThreads(5, job));
  }

  private static <T> T onThreads(int threads, Callable<T> job)
      throws InterruptedException, ExecutionException {
    ForkJoinPool pool = new ForkJoinPool(threads);
    try {
      return pool.submit(job).get();
    } finally {
      pool.shutdown();
    }
  }

  @ParameterizedTest
  @EnumSource(
      names = {"TREE", "ILS"},
      mode = EnumSource.Mode.EXCLUDE)
  void keepsTheLabelsThatItIsGiven(Scheme scheme) {
    Topology topology = Topologies.get("abilene").withoutLinks(link -> link == 4);
    int[] labels = IntStream.range(0, 11).map(node -> node * 4 % 11).toArray();
    Routes routes =
        Router.route(topology, QUICK.withScheme(scheme).keepingLabels(labels), Progress.NONE);
    assertThat(IntStream.range(0, 11).map(routes::label).toArray()).isEqualTo(labels);
    assertDelivers(scheme, routes);
  }

  @ParameterizedTest
  @EnumSource(Scheme.class)
  void labelsALongLineUnlessThatTakesAllPairs(Scheme scheme) {
    Topology line = Topologies.get("line:70000");
    if (scheme == Scheme.SHORTEST) {
      assertThatThrownBy(() -> Router.route(line, RoutingRequest.of(scheme), Progress.NONE))
          .hasMessageContainingAll("all pairs of 70,000 nodes", "--scheme tree or ils");
    } else {
      assertThat(Router.route(line, RoutingRequest.of(scheme), Progress.NONE).entries())
          .isEqualTo(line.channelCount());
    }
  }

  @Test
  void stopsWhenCancelled() {
    Progress cancelling =
        (task, done, total) -> {
          throw new CancellationException();
        };
    Topology topology = Topologies.get("random-regular:40,4,1");
    assertThatThrownBy(() -> Router.route(topology, QUICK, cancelling))
        .isInstanceOf(CancellationException.class);
  }

  private static List<IntervalTable> tables(Routes routes) {
    return IntStream.range(0, routes.topology().nodeCount()).mapToObj(routes::table).toList();
  }
}
