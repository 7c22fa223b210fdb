package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.PacketSizes;
import frond.emulator.hardware.Time;
import frond.emulator.result.Measurement;
import frond.emulator.result.Result;
import frond.emulator.result.Result.Outcome;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The emulator against results that can be worked out by hand. */
class TheoryTest {
  private static final double PACKET_TIME = 1.2 * Time.MICROSECOND;

  private static Link link(int from, double delaySeconds, double bitsPerSecond) {
    Arc arc = new Arc(null, delaySeconds, bitsPerSecond);
    return Link.between(from, from + 1, arc, arc);
  }

  @ParameterizedTest
  @EnumSource
  void zeroLoadLatencyIsExact(BufferModel buffers) {
    List<Link> links = List.of(link(0, 2e-3, 1e9), link(1, 0, 40e9), link(2, 5e-6, 100e6));
    Plan line = Plans.shortest(new Topology("line", Topologies.get("line:4").nodes(), links));
    long nanoseconds = (2_000_000 + 12_000) + 300 + (5_000 + 120_000);
    for (FlowControl control : List.of(FlowControl.CREDITS, FlowControl.PFC, FlowControl.LOSSY)) {
      Result result =
          Emulator.run(
              line.withClasses(buffers, line.classes()),
              Settings.DEFAULT.with(Hardware.DEFAULT.with(control)),
              Traffic.flows(List.of(Flow.of(0, 3, 1))));
      assertThat(result.measured().latency().max()).isEqualTo(nanoseconds * Time.NANOSECOND);
      assertThat(result.packetHops()).isEqualTo(3);
    }
  }

  @Test
  void trainOfPacketsIsPipelined() {
    Result result =
        Emulator.run(
            Plans.shortest("line:6"), Settings.DEFAULT, Traffic.flows(List.of(Flow.of(0, 5, 100))));
    assertThat(result.flows().get(0).completionTime()).hasValue((long) ((100 + 4) * PACKET_TIME));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.2, 0.5, 0.8, 0.9})
  void oneLinkIsAnMd1Queue(double load) {
    Measurement measured =
        Emulator.run(Plans.shortest("line:2"), Settings.DEFAULT, Traffic.uniform(load, 1_500_000))
            .measured();
    double expected = PACKET_TIME * (1 + load / (2 * (1 - load)));
    assertThat(measured.latency().mean()).isCloseTo(expected, withinPercentage(3));
    assertThat(measured.links().get(0).utilization()).isCloseTo(load, withinPercentage(1));
  }

  @Test
  void percentilesFollowErlangsFormula() {
    // For t below one service time, P(wait <= t) = (1 - load) * exp(load * t).
    double load = 0.3;
    double wait = Math.log(0.9 / (1 - load)) / load;
    Result result =
        Emulator.run(Plans.shortest("line:2"), Settings.DEFAULT, Traffic.uniform(load, 300_000));
    assertThat((double) result.measured().latency().p90())
        .isCloseTo(PACKET_TIME * (1 + wait), withinPercentage(1));
  }

  @Test
  void mixedSizesFollowPollaczekKhinchine() {
    double load = 0.6;
    double mean = (7 * 64 + 4 * 594 + 1518) / 12.0;
    double meanSquare = (7 * 64 * 64 + 4 * 594 * 594 + 1518 * 1518) / 12.0;
    Settings imix = Settings.DEFAULT.with(Hardware.DEFAULT.with(PacketSizes.IMIX));
    Result result = Emulator.run(Plans.shortest("line:2"), imix, Traffic.uniform(load, 500_000));
    double bytes = mean + load * meanSquare / (2 * mean * (1 - load));
    assertThat(result.measured().latency().mean())
        .isCloseTo(bytes * PACKET_TIME / 1500, withinPercentage(2));
  }

  @Test
  void occupancyFollowsLittlesLaw() {
    // Packets that never wait spend one packet time in the middle node of the line.
    Traffic paced = Traffic.flows(List.of(Flow.of(0, 2, 10_000).withLoad(0.25)));
    Measurement measured =
        Emulator.run(Plans.shortest("line:3"), Settings.DEFAULT, paced).measured();
    assertThat(measured.occupancy().get(0).meanPackets()).isCloseTo(0.25, within(0.001));
    assertThat(measured.occupancy().get(0).peakPackets()).isEqualTo(1);
    assertThat(measured.bitsPerSecond()).isCloseTo(2.5e9, withinPercentage(0.1));
  }

  @Test
  void theDefaultMeshCarriesLightLoadAndSaturatesBelowItsBisection() {
    Plan mesh = Planner.plan(Topologies.get("mesh:8x8"));

    Result light = Emulator.run(mesh, Settings.DEFAULT, Traffic.uniform(0.1, 100_000));
    assertThat(light.meanHops()).isCloseTo(16.0 / 3, withinPercentage(0.5));
    assertThat(light.measured().acceptedLoad()).isCloseTo(0.1, withinPercentage(1));
    assertThat(light.outcome()).isEqualTo(Outcome.STABLE);

    assertThat(Emulator.run(mesh, Settings.DEFAULT, Traffic.uniform(0.35, 100_000)).outcome())
        .isEqualTo(Outcome.STABLE);

    Result heavy = Emulator.run(mesh, Settings.DEFAULT, Traffic.uniform(1, 100_000));
    assertThat(heavy.measured().acceptedLoad()).isBetween(0.35, 0.5);
    assertThat(heavy.outcome()).isEqualTo(Outcome.SATURATED);
  }

  @Test
  void shortRunOverLongLinksIsNotTakenForSaturation() {
    Result result =
        Emulator.run(
            Planner.plan(Topologies.get("abilene")), Settings.DEFAULT, Traffic.uniform(0.2, 5_000));
    assertThat(result.measured().to()).isLessThan((long) result.measured().latency().mean());
    assertThat(result.measured().acceptedLoad()).isCloseTo(0.2, withinPercentage(5));
    assertThat(result.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
  }
}
