package frond.routing.scheme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.request.Goal;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.path.Distances;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        assertThat(scheme).matches(Scheme::takesRoot);
        assertThat(refusal).hasMessageMatching(".*(tree and ils|updown) need.*");
      }
    }
  }

  private static void assertDelivers(Scheme scheme, Routes routes) {
    assertThat(Oracle.journeys(routes))
        .allMatch(
            journey ->
                scheme.takesRoot()
                    || scheme == Scheme.BOUNDED
                    || journey.cost() == journey.least());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void chandyMisraAndTheCentralSolverGiveTheSameTables(int seed) {
    assertSameEitherWay(Networks.broken(seed));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "line:9",
        "tree:3,3",
        "ring:7",
        "ring:8",
        "mesh:3x5",
        "torus:5x6",
        "torus:4x4",
        "hypercube:4",
        "fattree:4",
        "dragonfly:2,1"
      })
  void knownShapesHaveTheSameTablesEitherWay(String name) {
    assertSameEitherWay(Networks.shuffled(Topologies.get(name), new Random(1)));
  }

  private static void assertSameEitherWay(Topology topology) {
    Costs costs = new Costs(topology, Metric.COST);
    for (RoutingRequest request : List.of(QUICK, QUICK.withGoal(Goal.RULES))) {
      Router distributed = new Router(Distances.of(costs, Progress.NONE), request, Progress.NONE);
      Router central = new Router(Distances.central(costs, Progress.NONE), request, Progress.NONE);
      assertThat(distributed.distances().isDistributed()).isTrue();
      for (Scheme scheme :
          EnumSet.complementOf(EnumSet.of(Scheme.TREE, Scheme.ILS, Scheme.UPDOWN))) {
        assertThat(tables(distributed.routes(scheme)))
            .as("%s", scheme)
            .isEqualTo(tables(central.routes(scheme)));
      }
    }
  }

  /** Each run sends a length and an acknowledgement each way over each link. */
  @ParameterizedTest
  @ValueSource(strings = {"tree:2,3", "torus:4x5", "abilene"})
  void allSchemesShareOneRunFromEachNode(String name) {
    Topology topology = Topologies.get(name);
    long messages = 4L * topology.linkCount() * topology.nodeCount();
    Router shared = new Router(topology, QUICK, Progress.NONE);
    for (Scheme scheme : EnumSet.complementOf(EnumSet.of(Scheme.TREE, Scheme.ILS, Scheme.UPDOWN))) {
      Router alone = new Router(topology, QUICK, Progress.NONE);
      for (Router router : List.of(alone, shared)) {
        router.routes(scheme);
        assertThat(router.distances().work().map(Distances.Work::messages)).hasValue(messages);
      }
    }
  }

  @Test
  void hostsShareTheRunOfTheirSwitch() {
    Router router =
        new Router(TestTopologies.of("a-b a-H1 a-H2 b-H3 a-H4 b-H4"), QUICK, Progress.NONE);
    Oracle.assertShortest(router.routes(Scheme.SHORTEST));
    assertThat(router.distances().work().map(Distances.Work::runs)).hasValue(3); // a, b and H4;
  }

  @Test
  void aLargeNetworkClaimsNoMessages() {
    Router router = new Router(Topologies.get("ring:1500"), QUICK, Progress.NONE);
    router.routes(Scheme.COMPACT);
    assertThat(router.distances().work()).isEmpty();
    router.routes(Scheme.SHORTEST);
    assertThat(router.distances().work()).hasValue(new Distances.Work(0, 0, 0));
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

  @Test
  void boundedKeepsTheLabelsThatItIsGiven() {
    Topology topology = Topologies.get("abilene").withoutLinks(link -> link == 4);
    int[] labels = IntStream.range(0, 11).map(node -> node * 4 % 11).toArray();
    Routes routes = new Router(topology, QUICK, Progress.NONE).boundedWith(labels);
    assertThat(routes.labels()).isEqualTo(labels);
    assertDelivers(Scheme.BOUNDED, routes);
  }

  @ParameterizedTest
  @EnumSource(Scheme.class)
  void labelsALongLineUnlessThatTakesAllPairs(Scheme scheme) {
    Topology line = Topologies.get("line:70000");
    if (EnumSet.of(Scheme.SHORTEST, Scheme.ECMP, Scheme.UPDOWN).contains(scheme)) {
      assertThatThrownBy(() -> Router.route(line, RoutingRequest.of(scheme), Progress.NONE))
          .hasMessageContainingAll("all pairs of 70,000 nodes", "`scheme` tree or ils");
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
