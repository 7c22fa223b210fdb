package frond.protocols.deadlock;

import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.api.Input;
import frond.protocols.api.Scenario;
import frond.protocols.check.Checker;
import frond.protocols.check.Environment;
import frond.protocols.check.Outcome;
import frond.protocols.check.Survey;
import frond.protocols.deadlock.Samples.Variant;
import frond.protocols.deadlock.detection.Reporting;
import frond.protocols.deadlock.workload.Workload;
import frond.topologies.support.Progress;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small cases under every order of messages and timers. */
class EveryScheduleTest {
  private static final int MOST_STATES = 200_000;

  private static final String CYCLE = "S1 P1 P2\nS2 P2 P1\n";

  /** The timers of the other ways of reporting multiply the states a hundredfold. */
  static Stream<Variant> untimed() {
    return Samples.all().filter(variant -> variant.reporting() == Reporting.CHANGE);
  }

  private static void exhaust(Variant variant, Workload workload, boolean recover) {
    DeadlockAlgorithm algorithm = new DeadlockAlgorithm(variant.method());
    Scenario scenario =
        seed ->
            new Setup(workload, variant.method(), variant.options(recover))
                .judgingPhantoms()
                .trial();

    Survey survey =
        new Checker(algorithm, scenario, Environment.usualFor(algorithm))
            .exhaust(1, MOST_STATES, Progress.NONE);

    assertThat(survey.failure().flatMap(Outcome::violation)).isEmpty();
    assertThat(survey.complete()).isTrue();
  }

  @ParameterizedTest
  @MethodSource("untimed")
  void aRequestThatOvertakesAReleaseMakesNoPhantom(Variant variant) {
    exhaust(variant, Samples.named("phantom"), true);
  }

  @ParameterizedTest
  @MethodSource("untimed")
  void allCommitDespiteACycle(Variant variant) {
    exhaust(variant, Samples.of(CYCLE), true);
  }

  @ParameterizedTest
  @MethodSource("frond.protocols.deadlock.Samples#detectors")
  void aCycleIsNeverMissed(Variant variant) {
    exhaust(variant, Samples.of(CYCLE), false);
  }

  @ParameterizedTest
  @EnumSource(names = {"PATH_PUSHING", "TRANSACTION_PROBE", "MESSAGE_WAIT"})
  void cyclesThatShareAMemberAreBrokenWithoutAPhantom(Method method) {
    exhaust(
        new Variant(method, Reporting.CHANGE),
        Samples.of("S1 P1 P3\nS2 P3 P1\nS1 P2 P3\nS2 P3 P2\n"),
        true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"change", "periodic", "request"})
  void theNaiveCoordinatorIsCaughtWithAShortTrace(String reporting) {
    Input input = Input.of("phantom").with("--naive", true).with("--report", reporting);
    Checker checker = new Checker(new Services.Centralized(), input);

    Outcome failure = checker.exhaust(1, MOST_STATES, Progress.NONE).failure().orElseThrow();

    assertThat(failure.violation().orElseThrow().evidence()).contains("declares P2 -> P1 -> P2");
    assertThat(failure.steps()).hasSizeLessThan(25);
    assertThat(checker.replay(failure.seed(), failure.steps(), "trace").violation())
        .isEqualTo(failure.violation());
  }

  @Test
  void seedsAloneCatchTheNaiveCoordinatorToo() {
    Checker checker =
        new Checker(new Services.Centralized(), Input.of("phantom").with("--naive", true));

    Outcome failure = checker.trySeeds(1, 100, Progress.NONE).failure().orElseThrow();

    assertThat(failure.violation().orElseThrow().property()).contains("phantom");
    assertThat(failure.steps()).hasSizeLessThan(15);
  }
}
