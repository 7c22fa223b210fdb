package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Recovery;
import frond.emulator.engine.Recovery.Method;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result;
import frond.emulator.traffic.Arrivals;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Patterns;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassScheme;
import frond.topologies.testing.TestTopologies;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecoveryTest {
  private static final Settings SMALLEST =
      Settings.DEFAULT.with(Hardware.DEFAULT.withBufferSizes(1));

  /** One packet from each node of a ring of five fills its buffers after one packet time. */
  private static final Traffic ONE_KNOT =
      Traffic.flows(IntStream.range(0, 5).mapToObj(n -> Flow.of(n, (n + 2) % 5, 1)).toList());

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @Test
  void probesBreakOneKnotWithOneVictim() {
    Result result =
        Emulator.run(Plans.shortest("ring:5"), SMALLEST.with(Recovery.by(Method.PROBES)), ONE_KNOT);

    assertThat(result.delivered()).isEqualTo(4);
    assertThat(result.drops()).isEqualTo(Map.of(DropCause.VICTIM, 1L));
    // The poll at 18 us is the first to find the buffers 12 us old. A query and its reply then go
    // round five links, at 51.2 ns a frame.
    assertThat(result.recovery().orElseThrow().maxTimeToDetect())
        .isEqualTo(18_000_000 + 10 * 51_200 - 1_200_000);
  }

  @Test
  void watchdogEmptiesEveryQueueOfTheKnot() {
    Result result =
        Emulator.run(
            Plans.shortest("ring:5"), SMALLEST.with(Recovery.by(Method.WATCHDOG)), ONE_KNOT);

    Recovery.Report report = result.recovery().orElseThrow();
    assertThat(result.drops()).isEqualTo(Map.of(DropCause.WATCHDOG, 5L));
    assertThat(report.falseAlarms()).isZero();
    assertThat(report.maxTimeToDetect()).isBetween(report.timeout(), report.timeout() * 3 / 2);
  }

  @Test
  void mereCongestionFoolsTheWatchdogButNotTheProbes() {
    Plan line = Plans.shortest("line:14");
    Traffic incast =
        new SteadyTraffic(Patterns.incast(0, OptionalInt.empty()), new Arrivals.Poisson(), 1, 5000);

    Recovery.Report watchdog =
        Emulator.run(line, SMALLEST.with(Recovery.by(Method.WATCHDOG)), incast)
            .recovery()
            .orElseThrow();
    assertThat(watchdog.falseAlarms()).isPositive().isEqualTo(watchdog.alarms());

    Result probed = Emulator.run(line, SMALLEST.with(Recovery.by(Method.PROBES)), incast);
    assertThat(probed.recovery().orElseThrow().probeMessages()).isPositive();
    assertThat(probed.delivered()).isEqualTo(5000);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyKnotIsBrokenAndProbesRaiseNoFalseAlarm(int seed) {
    Random random = new Random(seed * 104_729L);
    Plan plan =
        Plans.withClasses(
            Plans.shortest(
                TestTopologies.connected(random, 8 + random.nextInt(16), 3 + random.nextInt(6))),
            random.nextBoolean() ? BufferModel.LINK : BufferModel.NODE,
            ClassScheme.NONE);
    Settings settings =
        Settings.DEFAULT.with(
            Hardware.DEFAULT
                .withBufferSizes(1 + random.nextInt(4))
                .withDelay(random.nextInt(3) * Time.MICROSECOND)
                .with(random.nextBoolean() ? FlowControl.CREDITS : FlowControl.PFC));
    Traffic traffic = Traffic.uniform(1, 1000);
    boolean deadlocks = Emulator.run(plan, settings, traffic).deadlocked();

    for (Method method : Method.values()) {
      Recovery hasty = new Recovery(method, OptionalLong.of(Time.MICROSECOND));
      Result result = Emulator.run(plan, settings.with(hasty), traffic);
      Recovery.Report report = result.recovery().orElseThrow();
      assertThat(result.delivered() + report.packetsLost()).isEqualTo(1000);
      if (method == Method.PROBES) {
        assertThat(report.falseAlarms()).isZero();
        assertThat(report.alarms() > 0).isEqualTo(deadlocks);
      }
    }
  }
}
