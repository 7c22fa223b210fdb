package frond.emulator;

import static frond.emulator.result.Result.Outcome.INCONCLUSIVE;
import static frond.emulator.result.Result.Outcome.SATURATED;
import static frond.emulator.result.Result.Outcome.STABLE;
import static frond.emulator.result.Result.Outcome.STARVED;
import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.Settings.Window;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.PacketSizes;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result.Outcome;
import frond.emulator.traffic.Arrivals;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Pattern;
import frond.emulator.traffic.Patterns;
import frond.emulator.traffic.Permutations;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Verdicts on both sides of the load that fills a network's busiest link. */
class StabilityTest {
  private static final Arrivals POISSON = new Arrivals.Poisson();
  private static final Hardware USUAL = Hardware.DEFAULT;

  private record Case(
      String name, Plan plan, Pattern pattern, Arrivals arrivals, Hardware hardware, double bound) {
    List<Outcome> at(double partOfBound, long packets, int seeds) {
      Traffic traffic = new SteadyTraffic(pattern, arrivals, partOfBound * bound, packets);
      return LongStream.rangeClosed(1, seeds)
          .mapToObj(seed -> Settings.DEFAULT.with(hardware).withSeed(seed))
          .map(settings -> Emulator.run(plan, settings, traffic).outcome())
          .toList();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static Pattern incast(int target) {
    return Patterns.incast(target, OptionalInt.empty());
  }

  static Stream<Case> cases() {
    Plan link = Plans.shortest("line:2");
    Hardware roomy = USUAL.withBufferSizes(100_000);
    Hardware pausing = USUAL.with(FlowControl.PFC).withDelay(5 * Time.MICROSECOND);
    return Stream.of(
        new Case("transpose", Plans.mesh(8), Permutations.transpose(), POISSON, USUAL, 1.0 / 7),
        new Case("mixed sizes", link, Patterns.uniform(), POISSON, USUAL.with(PacketSizes.IMIX), 1),
        new Case("a fair incast", Plans.shortest("tree:1,100"), incast(1), POISSON, USUAL, 0.01),
        new Case("parking lot", Plans.shortest("line:6"), incast(0), POISSON, pausing, 0.2),
        new Case("periodic", Plans.mesh(4), incast(0), new Arrivals.Periodic(), USUAL, 1.0 / 12),
        new Case("bursts", Plans.shortest("line:3"), incast(0), new Arrivals.Bursts(4), USUAL, 0.5),
        new Case(
            "deep buffers",
            Plans.shortest("ring:7"),
            Permutations.tornado(),
            POISSON,
            roomy,
            1.0 / 3));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void longRunTellsOneTwentiethUnderFromOneTwentiethOver(Case example) {
    assertThat(example.at(0.95, 100_000, 2)).containsOnly(STABLE);
    assertThat(example.at(1.05, 100_000, 2)).containsOnly(SATURATED);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void shortRunMayNotTellButIsNotWrong(Case example) {
    for (long packets : new long[] {10, 150, 3000}) {
      assertThat(example.at(0.9, packets, 8)).doesNotContain(SATURATED, STARVED);
      assertThat(example.at(1.1, packets, 8)).doesNotContain(STABLE);
    }
    assertThat(example.at(0.3, 10, 8)).containsOnly(INCONCLUSIVE);
  }

  @Test
  void manyQueuesThatAreStillFillingAreNotGrowth() {
    Case star = new Case("star", Plans.shortest("tree:1,500"), incast(0), POISSON, USUAL, 1);
    assertThat(star.at(0.95, 20_000, 6)).containsOnly(INCONCLUSIVE);
  }

  @Test
  void runThatEndsBeforeItsPacketsMeetIsInconclusive() {
    Hardware far = USUAL.withDelay(10 * Time.MILLISECOND);
    Case line = new Case("line", Plans.shortest("line:3"), incast(0), POISSON, far, 0.5);
    assertThat(line.at(1.5, 5_000, 2)).containsOnly(INCONCLUSIVE);
    assertThat(line.at(1.5, 100_000, 1)).containsOnly(SATURATED);
  }

  @Test
  void runOfSetDurationIsJudgedAlike() {
    Window window = new Window(OptionalLong.empty(), OptionalLong.of(100 * Time.MILLISECOND));
    Plan star = Plans.shortest("tree:1,100");
    assertThat(
            Stream.of(0.0095, 0.0105)
                .map(load -> new SteadyTraffic(incast(1), POISSON, load, Traffic.ENDLESS))
                .map(
                    traffic ->
                        Emulator.run(star, Settings.DEFAULT.with(window), traffic).outcome()))
        .containsExactly(STABLE, SATURATED);
  }

  @Test
  void sourcesThatRunOutOfPacketsStillFallBehind() {
    Case mesh = new Case("rounds", Plans.mesh(4), Patterns.allToAll(), POISSON, USUAL, 15.0 / 16);
    assertThat(mesh.at(0.5, 24_000, 1)).containsOnly(STABLE);
    assertThat(mesh.at(1.2, 24_000, 1)).containsOnly(SATURATED);
    assertThat(twoFlowsAt(0.48)).isEqualTo(STABLE);
    assertThat(twoFlowsAt(0.55)).isEqualTo(SATURATED);
  }

  private static Outcome twoFlowsAt(double load) {
    Traffic flows =
        Traffic.flows(List.of(Flow.of(0, 2, 10_000), Flow.of(1, 2, 10_000))).withDefaultLoad(load);
    return Emulator.run(Plans.shortest("line:3"), Settings.DEFAULT, flows).outcome();
  }

  @Test
  void lossyNetworkSaturatesByWhatItDrops() {
    Hardware lossy = USUAL.with(FlowControl.LOSSY);
    Case star = new Case("star", Plans.shortest("tree:1,3"), incast(1), POISSON, lossy, 1.0 / 3);
    assertThat(star.at(0.5, 20_000, 1)).containsOnly(STABLE);
    assertThat(star.at(1.2, 20_000, 1)).containsOnly(SATURATED);
  }
}
