package frond.routing.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.testing.RandomPlans;
import frond.routing.judge.Judgement.Route;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Oracle;
import frond.routing.scheme.Oracle.Journey;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JudgeTest {
  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  private static Routes route(Topology topology, Scheme scheme) {
    RoutingRequest request = RoutingRequest.of(scheme).withRoot(topology.nodeName(0));
    return Router.route(topology, request, Progress.NONE);
  }

  private static Judgement judge(Routes routes) {
    return Judge.judge(routes, Metric.COST, null, Progress.NONE);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithFollowingEveryPacket(int seed) {
    Routes routes = route(Networks.untidy(seed), Scheme.ILS);
    List<Journey> journeys = Oracle.journeys(routes);
    Judgement judgement = judge(routes);
    assertThat(judgement.valid()).isTrue();
    assertThat(judgement.optimal())
        .isEqualTo(journeys.stream().allMatch(each -> each.stretch() == 1));
    assertThat(judgement.stretch().mean()).isCloseTo(Oracle.meanStretch(journeys), within(1e-9));
    assertThat(judgement.stretch().max())
        .isEqualTo(
            journeys.stream()
                .mapToDouble(Journey::stretch)
                .filter(Double::isFinite)
                .max()
                .orElse(1));
    double[] loads = new double[routes.topology().channelCount()];
    journeys.forEach(journey -> journey.trace().channels().forEach(channel -> loads[channel]++));
    assertThat(judgement.load().byChannel().stream().mapToDouble(load -> load).toArray())
        .isEqualTo(loads);
  }

  @Test
  void agreesWithListingEveryPathOfEverySet() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      Topology topology = RandomPlans.network(random);
      Routes routes = RandomPlans.routes(topology, true, random.nextInt(4), random);
      assertAgreesWithPaths(routes, RandomPlans.routes(topology, false, 0, random));
    }
  }

  private static Plan plan(Routes routes) {
    return new Plan("", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
  }

  private static void assertAgreesWithPaths(Routes routes, Routes shortest) {
    Topology topology = routes.topology();
    double[] loads = new double[topology.channelCount()];
    DoubleSummaryStatistics means = new DoubleSummaryStatistics();
    double max = 1;
    boolean valid = true;
    for (int source : topology.endpoints()) {
      for (int destination : topology.endpoints()) {
        Trace least = Trace.of(plan(shortest), source, destination);
        List<Trace> paths = Trace.every(plan(routes), source, destination).toList();
        if (source == destination || !paths.stream().allMatch(Trace::delivered)) {
          valid &= source == destination || !least.delivered();
          continue;
        }
        double mean = 0;
        for (Trace path : paths) {
          double stretch = (double) path.channels().size() / least.channels().size();
          mean += path.share() * stretch;
          max = Math.max(max, stretch);
          path.channels().forEach(channel -> loads[channel] += path.share());
        }
        means.accept(mean);
      }
    }

    Judgement judgement = Judge.judge(plan(routes), Progress.NONE);

    assertThat(judgement.valid()).isEqualTo(valid);
    assertThat(judgement.stretch().max()).isEqualTo(max);
    assertThat(judgement.stretch().mean()).isCloseTo(Math.max(1, means.getAverage()), within(1e-9));
    assertThat(judgement.load().byChannel().stream().mapToDouble(load -> load).toArray())
        .containsExactly(loads, within(1e-9));
    judgement
        .detour()
        .ifPresent(worst -> assertThat(worst.route().path()).hasSize((int) worst.cost() + 1));
  }

  @Test
  void aSlowLinkCountsItsLoadForMore() {
    Topology line = Topologies.get("line:4");
    List<Link> links = new ArrayList<>();
    for (Link link : line.links()) {
      Arc arc = new Arc(null, null, links.size() == 2 ? 1e9 : 4e9);
      links.add(new Link(link.a(), link.b(), arc, arc));
    }
    Topology topology = new Topology("slow end", line.nodes(), links);

    Judgement.Load load = judge(route(topology, Scheme.COMPACT)).load();

    assertThat(load.busiest()).isEqualTo(3 * 4);
    assertThat(topology.linkOf(load.busiestChannel())).isEqualTo(2);
  }

  @Test
  void theWorkedExampleIsValidAndNothingElse() {
    Judgement judgement =
        judge(route(TestTopologies.of("a-b b-c c-d c-e e-f a-d b-f a-f"), Scheme.ILS));
    assertThat(
            List.of(
                judgement.valid(),
                judgement.optimal(),
                judgement.neighbourly(),
                judgement.linear()))
        .containsExactly(true, false, false, false);
    assertThat(judgement.indirect()).hasValue(new Route(List.of(3, 0, 1, 2), 2));
    assertThat(judgement.detour().orElseThrow().cost()).isEqualTo(3);
    assertThat(judgement.wrapping())
        .hasValue(new Judgement.Wrap(0, new IntervalTable.Entry(5, 1, 2)));
  }

  @Test
  void showsAPacketThatLoops() {
    IntervalTable firstPort = IntervalTable.cutAt(new int[] {0}, new int[] {0});
    Routes routes =
        new Routes(
            TestTopologies.of("a-b b-c"),
            new int[] {0, 1, 2},
            List.of(firstPort, firstPort, firstPort));
    Judgement judgement = judge(routes);
    assertThat(judgement.undelivered()).hasValue(new Route(List.of(0, 1, 0), 2));
    assertThat(judgement.optimal()).isFalse();
  }

  @Test
  void measuresLoadAndWhatAFailureBreaks() {
    Judgement.Load load = judge(route(Topologies.get("line:4"), Scheme.COMPACT)).load();
    assertThat(load.busiest()).isEqualTo(4);
    assertThat(load.evenness()).isCloseTo(100.0 / (3 * 34), within(1e-12));
    assertThat(load.meanDisturbed()).isCloseTo(20.0 / 3 / 12, within(1e-12));
    assertThat(load.maxDisturbed()).isEqualTo(8.0 / 12);
  }

  @Test
  void samplesAVeryLargeNetwork() {
    Judgement judgement = judge(route(Topologies.get("line:20000"), Scheme.COMPACT));
    assertThat(judgement.sampled()).isTrue();
    assertThat(judgement.load().busiest()).isCloseTo(1e8, within(2e6));
  }
}
