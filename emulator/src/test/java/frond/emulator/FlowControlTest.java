package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import frond.emulator.Settings.Window;
import frond.emulator.engine.DropCause;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Hardware.Arbitration;
import frond.emulator.hardware.Time;
import frond.emulator.result.Measurement.Occupancy;
import frond.emulator.result.Result;
import frond.emulator.result.Result.FlowResult;
import frond.emulator.result.Result.Outcome;
import frond.emulator.traffic.Arrivals;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Pattern;
import frond.emulator.traffic.Patterns;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassScheme;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Credits, pauses, losses and arbitration. */
class FlowControlTest {
  /** Nodes 0, 2 and 3 all send through node 1 to node 4. */
  private static final Plan FUNNEL = Plans.shortest(TestTopologies.of("a-m b-m c-m m-z"));

  private static final Traffic THREE_FLOWS =
      Traffic.flows(List.of(Flow.of(0, 4, 1000), Flow.of(2, 4, 1000), Flow.of(3, 4, 1000)));
  private static final Hardware DISTANT = Hardware.DEFAULT.withDelay(6 * Time.MICROSECOND);

  private static Result run(Plan plan, Hardware hardware, Traffic traffic) {
    return Emulator.run(plan, Settings.DEFAULT.with(hardware), traffic);
  }

  private static Traffic incast(double load) {
    return new SteadyTraffic(
        Patterns.incast(0, OptionalInt.empty()), new Arrivals.Poisson(), load, 20_000);
  }

  @Test
  void creditsAllowOneBufferfulForEachRoundTrip() {
    Plan link = Plans.shortest("line:2");
    Traffic flow = Traffic.flows(List.of(Flow.of(0, 1, 10_000)));
    // A credit comes back after one packet time and ten more for the round trip.
    assertThat(run(link, DISTANT.withBufferSizes(4), flow).measured().acceptedLoad())
        .isCloseTo(4.0 / 11, withinPercentage(0.5));
    assertThat(run(link, DISTANT, flow).measured().acceptedLoad())
        .isCloseTo(1, withinPercentage(0.5));
  }

  @Test
  void pauseLosesNothingUnlessHeadroomIsShort() {
    Result safe = run(FUNNEL, DISTANT.with(pfc(OptionalInt.empty())), THREE_FLOWS);
    assertThat(safe.delivered()).isEqualTo(3000);
    assertThat(safe.measured().occupancy().get(0).peakPackets()).isBetween(6 + 5, 6 + 12);

    Result cramped = run(FUNNEL, DISTANT.with(pfc(OptionalInt.of(2))), THREE_FLOWS);
    assertThat(cramped.drops()).containsOnlyKeys(DropCause.HEADROOM);
    assertThat(cramped.measured().occupancy().get(0).peakPackets()).isEqualTo(6 + 2);
  }

  private static FlowControl pfc(OptionalInt headroom) {
    return new FlowControl.Pfc(OptionalInt.of(6), OptionalInt.of(3), headroom);
  }

  @Test
  void lossySwitchDropsWhatItsLinkCannotCarry() {
    Result result = run(FUNNEL, Hardware.DEFAULT.with(FlowControl.LOSSY), THREE_FLOWS);
    assertThat(result.drops()).containsOnlyKeys(DropCause.BUFFER_FULL);
    assertThat(result.delivered()).isBetween(1000L, 1000L + 3 * 8);
  }

  @ParameterizedTest
  @EnumSource
  void lossyNetworkNeverDeadlocks(BufferModel buffers) {
    Plan ring = Plans.withClasses(Plans.shortest("ring:9"), buffers, ClassScheme.NONE);
    Result result = run(ring, Hardware.DEFAULT.with(FlowControl.LOSSY), Traffic.uniform(2, 10_000));
    assertThat(result.deadlocked()).isFalse();
    assertThat(result.dropped()).isPositive();
    assertThat(result.delivered() + result.dropped()).isEqualTo(10_000);
  }

  @Test
  void eachClassHasItsOwnSize() {
    Plan line = Plans.withClasses(Plans.shortest("line:6"), BufferModel.LINK, ClassScheme.HOPS);
    Result result = run(line, Hardware.DEFAULT.withBufferSizes(9, 5, 3), incast(1));
    assertThat(result.measured().occupancy().subList(1, 5))
        .extracting(Occupancy::peakPackets)
        .containsExactly(5, 3, 3, 3);
  }

  @ParameterizedTest
  @EnumSource
  void portsShareOneLinkEqually(BufferModel buffers) {
    Window brief = new Window(OptionalLong.empty(), OptionalLong.of(600 * Time.MICROSECOND));
    Result result =
        Emulator.run(
            FUNNEL.withClasses(buffers, FUNNEL.classes()),
            Settings.DEFAULT.with(brief),
            THREE_FLOWS);
    List<Long> delivered = result.flows().stream().map(FlowResult::delivered).sorted().toList();
    assertThat(delivered.get(2) - delivered.get(0)).isLessThanOrEqualTo(2);
    assertThat(result.measured().fairness()).isGreaterThan(0.999);
  }

  @Test
  void manyPortsShareOneLinkEqually() {
    Traffic incast =
        new SteadyTraffic(
            Patterns.incast(1, OptionalInt.empty()), new Arrivals.Poisson(), 1, 20_000);
    Result result = run(Plans.shortest("tree:1,100"), Hardware.DEFAULT, incast);
    assertThat(result.measured().acceptedLoad()).isCloseTo(0.01, withinPercentage(1));
    assertThat(result.measured().fairness()).isGreaterThan(0.999);
  }

  @Test
  void roundRobinSharesByPortAndFifoByWaitingPackets() {
    // A source has 16 packets waiting, and the link into it at most 4.
    Plan line = Plans.shortest("line:3");
    Traffic two = Traffic.flows(List.of(Flow.of(0, 2, 1_000_000), Flow.of(1, 2, 1_000_000)));
    Settings settings =
        Settings.DEFAULT.with(
            new Window(OptionalLong.empty(), OptionalLong.of(10 * Time.MILLISECOND)));
    Hardware small = Hardware.DEFAULT.withBufferSizes(4);

    assertThat(nearOverFar(Emulator.run(line, settings.with(small), two)))
        .isCloseTo(1, withinPercentage(2));
    assertThat(nearOverFar(Emulator.run(line, settings.with(small.with(Arbitration.FIFO)), two)))
        .isCloseTo(16.0 / 4, withinPercentage(3));
  }

  private static double nearOverFar(Result result) {
    return (double) result.flows().get(1).delivered() / (double) result.flows().get(0).delivered();
  }

  @Test
  void oneSaturatedCornerIsNotHiddenByTheRest() {
    // Of 82 sources, the two that share a link get 0.5 of their 0.8.
    String quiet =
        IntStream.range(0, 40).mapToObj(n -> "p" + n + "-q" + n).collect(Collectors.joining(" "));
    Plan plan = Plans.shortest(TestTopologies.of("a-m b-m m-z " + quiet));
    Pattern pattern =
        (topology, packets, random) ->
            IntStream.range(0, topology.nodeCount())
                .filter(node -> node != 1 && node != 3)
                .mapToObj(node -> Pattern.Talker.of(node, any -> node < 3 ? 3 : node ^ 1))
                .toList();
    Result result =
        run(
            plan,
            Hardware.DEFAULT,
            new SteadyTraffic(pattern, new Arrivals.Poisson(), 0.8, 80_000));
    assertThat(result.measured().acceptedLoad()).isGreaterThan(0.98 * 0.8);
    assertThat(result.outcome()).isEqualTo(Outcome.SATURATED);
  }

  @Test
  void farEndOfParkingLotStarvesWithoutDeadlock() {
    // Each node halves what those behind it get.
    Result result = run(Plans.shortest("line:14"), Hardware.DEFAULT, incast(1));
    assertThat(result.outcome()).isEqualTo(Outcome.STARVED);
    assertThat(result.measured().starved()).contains(9, 13).doesNotContain(1, 5);
    assertThat(result.measured().fairness()).isCloseTo(3.0 / 13, withinPercentage(2));
    assertThat(result.deliveredAll()).isTrue();

    assertThat(run(Plans.shortest("line:3"), Hardware.DEFAULT, incast(1)).outcome())
        .isEqualTo(Outcome.SATURATED);
    assertThat(run(Plans.shortest("line:14"), Hardware.DEFAULT, incast(0.05)).outcome())
        .isEqualTo(Outcome.STABLE);
  }
}
