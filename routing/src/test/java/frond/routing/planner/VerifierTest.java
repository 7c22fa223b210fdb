package frond.routing.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Metric;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Delivery;
import frond.plan.verify.Flow;
import frond.plan.verify.Succession;
import frond.plan.verify.Verdict;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.plan.verify.Wait;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class VerifierTest {
  private static final int PLANS_PER_SEED = 36;

  static IntStream seeds() {
    return IntStream.range(0, 20);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithFollowingEachPair(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < PLANS_PER_SEED; round++) {
      assertAgrees(
          anyPlan(
              random.nextBoolean()
                  ? Networks.untidy(random.nextInt())
                  : Networks.broken(random.nextInt()),
              random));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesOnForestsWhoseTablesMayBeFlawed(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < PLANS_PER_SEED; round++) {
      Topology sparse = TestTopologies.connected(random, 1 + random.nextInt(10), random.nextInt(3));
      assertAgrees(anyPlan(sparse.withoutLinks(link -> link % 7 == 3), Scheme.TREE, random));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void findsTheCyclesOfAChangeover(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < PLANS_PER_SEED / 3; round++) {
      Topology whole = TestTopologies.connected(random, 4 + random.nextInt(6), random.nextInt(6));
      int failed = random.nextInt(whole.linkCount());
      Plan old = anyPlan(whole, random);
      Plan other = anyPlan(whole.withoutLinks(link -> link == failed), random);
      Plan next = other.withClasses(old.buffers(), other.classes());
      Succession succession = new Succession(old, link -> link == failed, next);

      List<PairByPair.Dependency> both = new ArrayList<>(new PairByPair(old).dependencies());

      for (PairByPair.Dependency each : new PairByPair(next).dependencies()) {
        Buffer held = succession.asBefore(each.held());
        both.add(new PairByPair.Dependency(held, succession.asBefore(each.needed()), -1));
      }
      assertThat(succession.isSafeBothWays()).isEqualTo(PairByPair.girth(both) == 0);
      both.removeIf(dependency -> dependency.link() == failed);
      assertThat(succession.cycle()).hasSize(PairByPair.girth(both));
    }
  }

  @ParameterizedTest
  @CsvSource({"ring:9,LINK,9", "ring:9,NODE,2", "line:9,LINK,0", "line:9,NODE,2", "ring:3,LINK,0"})
  void oneClassOnTextbookNetworks(String spec, BufferModel buffers, int cycle) {
    ClassRequest none = ClassRequest.DEFAULT.withScheme(ClassScheme.NONE).withBuffers(buffers);
    Plan plan = Planner.plan(Topologies.get(spec), RoutingRequest.DEFAULT, none, Progress.NONE);
    assertThat(Verifier.verify(plan, Progress.NONE).cycle()).hasSize(cycle);
  }

  @ParameterizedTest
  @CsvSource({"line:200000,ILS", "torus:400x500,TREE"})
  void provesTablesOnALargeForestWithoutWalkingItsPairs(String spec, Scheme scheme) {
    RoutingRequest request = RoutingRequest.of(scheme).withRoot("0");
    Plan plan = Planner.plan(Topologies.get(spec), request, ClassRequest.DEFAULT, Progress.NONE);
    Verification verification = Verifier.verify(plan, Progress.NONE);
    assertThat(verification.passed()).isTrue();
    assertThat(verification.delivery().pairs()).isEqualTo(200_000L * 199_999);
  }

  @Test
  void refusesWhatWouldTakeTooLong() {
    RoutingRequest request = RoutingRequest.of(Scheme.ILS).withRoot("0");
    Routes routes = Router.route(Topologies.get("ring:200000"), request, Progress.NONE);
    Plan plan = new Plan("ils", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
    assertThatThrownBy(() -> Verifier.verify(plan, Progress.NONE))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the limit is 10,000,000,000");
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

  /** Good or damaged tables, under any kind of rule, sound or not. */
  private static Plan anyPlan(Topology topology, Random random) {
    return anyPlan(topology, random.nextBoolean() ? Scheme.SHORTEST : Scheme.COMPACT, random);
  }

  private static Plan anyPlan(Topology topology, Scheme scheme, Random random) {
    Routes routes = Router.route(topology, RoutingRequest.of(scheme).withEffort(0), Progress.NONE);
    int classes = 1 + random.nextInt(5);
    List<ClassRule> rules =
        List.of(
            new ClassRule.Single(),
            new ClassRule.Hops(classes),
            new ClassRule.Structured(classes),
            new ClassRule.Destination(topology.nodeCount()),
            anyTurns(topology, classes, random));
    return new Plan(
        "any",
        Metric.HOPS,
        random.nextBoolean() ? routes : damaged(routes, random),
        random.nextInt(3) == 0 ? BufferModel.NODE : BufferModel.LINK,
        rules.get(random.nextInt(rules.size())));
  }

  private static Routes damaged(Routes routes, Random random) {
    Topology topology = routes.topology();
    int[] all = IntStream.range(0, topology.nodeCount()).toArray();
    List<IntervalTable> tables =
        IntStream.of(all).mapToObj(routes::table).collect(Collectors.toCollection(ArrayList::new));
    for (int faults = 1 + random.nextInt(4); faults > 0; faults--) {
      int node = random.nextInt(all.length);
      int[] ports = IntStream.of(all).map(tables.get(node)::lookup).toArray();
      ports[random.nextInt(all.length)] = random.nextInt(topology.degree(node) + 1) - 1;
      tables.set(node, IntervalTable.cutAt(all, ports));
    }
    return new Routes(topology, IntStream.of(all).map(routes::label).toArray(), tables);
  }

  private static Turns anyTurns(Topology topology, int classes, Random random) {
    List<Turns.Turn> turns = new ArrayList<>();
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int node = topology.tail(channel);
      for (int current = 0; current < classes; current++) {
        int portIn = Turns.ANY_PORT + random.nextInt(topology.degree(node) + 2);
        int next = random.nextInt(classes);
        turns.add(new Turns.Turn(node, portIn, topology.portOut(channel), current, next));
      }
    }
    return new Turns(turns);
  }
}
