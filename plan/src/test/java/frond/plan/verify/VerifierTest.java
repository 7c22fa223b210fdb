package frond.plan.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.plan.testing.RandomPlans;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VerifierTest {
  private static final int PLANS_PER_SEED = 60;

  static IntStream seeds() {
    return IntStream.range(0, 20);
  }

  private static Stream<Plan> plans(int seed) {
    Random random = new Random(seed * 7919L);
    return Stream.generate(() -> RandomPlans.any(RandomPlans.network(random), random))
        .limit(PLANS_PER_SEED);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithFollowingEveryPathOfEachPair(int seed) {
    plans(seed).forEach(VerifierTest::assertAgrees);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void furtherDependenciesCountAsThePlansOwn(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < PLANS_PER_SEED / 10; round++) {
      Topology topology = RandomPlans.network(random);
      Plan plan = RandomPlans.any(topology, random);
      Plan other = RandomPlans.any(topology, random);
      List<PairByPair.Dependency> all =
          new ArrayList<>(
              new PairByPair(other.withClasses(plan.buffers(), other.classes())).dependencies());
      List<Dependency> further =
          all.stream().map(each -> new Dependency(each.held(), each.needed(), 0, "other")).toList();
      all.addAll(new PairByPair(plan).dependencies());
      assertThat(Verifier.verify(plan, further, Progress.NONE).cycle())
          .hasSize(PairByPair.girth(all));
    }
  }

  @Test
  void theRandomPlansTakeEveryShortCut() {
    List<Plan> plans = plans(0).toList();
    assertThat(plans)
        .anyMatch(plan -> plan.routes().groups() > 0)
        .anyMatch(plan -> ForestProof.of(plan).isPresent())
        .anyMatch(
            plan -> HostGroups.of(plan).leaders().length < plan.topology().endpoints().length);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void tracesAreThePathsOfTheOracle(int seed) {
    plans(seed)
        .limit(PLANS_PER_SEED / 4)
        .forEach(
            plan -> {
              PairByPair oracle = new PairByPair(plan);
              for (Flow flow : oracle.flows()) {
                List<PairByPair.Path> paths = oracle.paths(flow);
                Trace trace = Trace.of(plan, flow.source(), flow.destination());
                assertThat(trace.outcome()).isEqualTo(oracle.outcome(flow));
                assertThat(paths).map(PairByPair.Path::channels).contains(trace.channels());
                if (trace.delivered()) {
                  assertThat(trace.share())
                      .isCloseTo(
                          paths.stream().mapToDouble(PairByPair.Path::share).max().orElseThrow(),
                          within(1e-9));
                  List<Trace> every = Trace.every(plan, flow.source(), flow.destination()).toList();
                  assertThat(every)
                      .map(Trace::channels)
                      .isEqualTo(paths.stream().map(PairByPair.Path::channels).toList());
                  assertThat(every.stream().mapToDouble(Trace::share).sum())
                      .isCloseTo(1, within(1e-9));
                }
              }
            });
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void findsTheCyclesOfAChangeover(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < PLANS_PER_SEED / 5; round++) {
      Topology whole = TestTopologies.connected(random, 4 + random.nextInt(6), random.nextInt(6));
      int failed = random.nextInt(whole.linkCount());
      Plan old = RandomPlans.any(whole, random);
      Plan other = RandomPlans.any(whole.withLinksDown(link -> link == failed), random);
      Plan next = other.withClasses(old.buffers(), other.classes());
      List<PairByPair.Dependency> both = new ArrayList<>(new PairByPair(old).dependencies());
      both.addAll(new PairByPair(next).dependencies());
      assertThat(Changeover.isSafe(List.of(next), old, Progress.NONE))
          .isEqualTo(PairByPair.girth(both) == 0);
      both.removeIf(dependency -> dependency.link() == failed);
      assertThat(Changeover.cycle(old, next, Progress.NONE)).hasSize(PairByPair.girth(both));
    }
  }

  @Test
  void changeoverKnowsANetworkThatWasBuiltAnewByItsNames() {
    // Each plan sends round half of the ring, in the same sense.
    Topology ring = TestTopologies.of("a>b b>c c>d d>a");
    Plan first = along(ring, Map.of("a", "cd", "b", "cd", "c", "d"));
    Topology grown = TestTopologies.of("x y a>b b>c c>d d>a");
    assertThat(
            Changeover.isSafe(
                List.of(first), along(grown, Map.of("c", "a", "d", "a")), Progress.NONE))
        .isTrue();
    assertThat(
            Changeover.isSafe(
                List.of(first),
                along(grown, Map.of("c", "ab", "d", "ab", "a", "b")),
                Progress.NONE))
        .isFalse();
  }

  /** On one-way links, each node sends on only for the destinations listed. */
  private static Plan along(Topology topology, Map<String, String> destinations) {
    int[] nodes = IntStream.range(0, topology.nodeCount()).toArray();
    List<IntervalTable> tables = new ArrayList<>();
    for (int node : nodes) {
      int port =
          IntStream.range(0, topology.degree(node))
              .filter(out -> topology.carries(topology.channel(node, out)))
              .findFirst()
              .orElse(0);
      String listed = destinations.getOrDefault(topology.nodeName(node), "");
      tables.add(
          IntervalTable.cutAt(
              nodes,
              IntStream.of(nodes)
                  .map(to -> listed.contains(topology.nodeName(to)) ? port : IntervalTable.NO_PORT)
                  .toArray()));
    }
    return new Plan(
        "test",
        Metric.HOPS,
        new Routes(topology, nodes, tables),
        BufferModel.LINK,
        new ClassRule.Single());
  }

  private static void assertAgrees(Plan plan) {
    PairByPair oracle = new PairByPair(plan);
    Verification verification = Verifier.verify(plan, Progress.NONE);
    assertDelivery(verification.delivery(), oracle);

    List<PairByPair.Dependency> dependencies = oracle.dependencies();
    List<Wait> cycle = verification.cycle();
    assertThat(cycle).hasSize(PairByPair.girth(dependencies));
    assertThat(Verifier.cycles(plan, Progress.NONE).findFirst().orElse(List.of()))
        .isEqualTo(cycle.stream().map(Wait::buffer).toList());
    for (int at = 0; at < cycle.size(); at++) {
      Buffer needed = cycle.get((at + 1) % cycle.size()).buffer();
      assertThat(oracle.causes(cycle.get(at).flow(), cycle.get(at).buffer(), needed)).isTrue();
    }
    if (verification.verdict() instanceof Verdict.DeadlockFree free) {
      List<Buffer> order = free.order().toList();
      assertThat(order).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo((int) free.size());
      for (PairByPair.Dependency each : dependencies) {
        Buffer own = each.held();
        int lowest = plan.classes().allowsLowerClasses() ? 0 : own.lane();
        for (int level = lowest; level <= own.lane(); level++) {
          assertThat(order.indexOf(new Buffer(own.node(), own.port(), level)))
              .isNotNegative()
              .isLessThan(order.indexOf(each.needed()));
        }
      }
    }
  }

  private static void assertDelivery(Delivery delivery, PairByPair oracle) {
    Map<Trace.Outcome, List<Flow>> expected =
        oracle.flows().stream()
            .collect(
                Collectors.groupingBy(
                    oracle::outcome,
                    () -> new EnumMap<>(Trace.Outcome.class),
                    Collectors.toList()));
    expected.remove(Trace.Outcome.DELIVERED);
    assertThat(delivery.pairs()).isEqualTo(oracle.flows().size());
    assertThat(delivery.failures())
        .isEqualTo(
            expected.entrySet().stream()
                .map(
                    e -> new Delivery.Failure(e.getKey(), e.getValue().size(), e.getValue().get(0)))
                .toList());
  }
}
