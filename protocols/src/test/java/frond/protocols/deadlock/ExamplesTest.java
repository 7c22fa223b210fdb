package frond.protocols.deadlock;

import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.api.Input;
import frond.protocols.check.Checker;
import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.observe.Outcome;
import frond.protocols.deadlock.observe.Outcome.Declared;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The bundled examples do what the textbooks say, whatever the delays. */
class ExamplesTest {
  static LongStream seeds() {
    return LongStream.range(0, 10);
  }

  /** All that a run prints, with single spaces. */
  private static String told(Method method, String example, long seed) {
    var run = new Checker(new DeadlockAlgorithm(method), Input.of(example)).run(seed, 10_000);
    assertThat(run.violation()).isEmpty();
    StringBuilder text = new StringBuilder(String.join("\n", run.introduction()) + "\n");
    run.steps().forEach(step -> step.notes().forEach(note -> text.append(note).append('\n')));
    return (text + String.join("\n", run.report().lines())).replaceAll(" +", " ");
  }

  private static Outcome outcome(Method method, String example, long seed) {
    return Measurement.of(Samples.named(example), method, Detection.DEFAULT, seed).outcome();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void underWaitDieP1WaitsAndP3Dies(long seed) {
    assertThat(told(Method.WAIT_DIE, "timestamps", seed))
        .contains("P3 (timestamp 15) is no older than P2 (10): it dies", "P3 is rolled back")
        .contains("P1 (timestamp 5) is older than P2 (10): it waits")
        .doesNotContain("P1 is rolled back", "P2 is rolled back");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void underWoundWaitP1WoundsP2AndP3Waits(long seed) {
    assertThat(told(Method.WOUND_WAIT, "timestamps", seed))
        .contains("P3 (timestamp 15) is no older than P2 (10): it waits")
        .contains("P1 (timestamp 5) is older than P2 (10): it wounds P2", "P2 is rolled back")
        .doesNotContain("P1 is rolled back", "P3 is rolled back");
  }

  @Test
  void prioritiesStarveForAsLongAsNewcomersArriveAndTimestampsDoNot() {
    for (int newcomers : new int[] {5, 50}) {
      String script =
          IntStream.rangeClosed(1, newcomers)
              .mapToObj(
                  i ->
                      "%2$s H%1$s priority %1$s\n%2$s H%1$s lock R\n%3$s H%1$s commit\n"
                          .formatted(i, 1000 * i, 1000 * i + 1000))
              .collect(Collectors.joining("", "0 Low begin\n1500 Low lock R\n", ""));
      for (Method method : List.of(Method.PRIORITY, Method.WAIT_DIE, Method.WOUND_WAIT)) {
        Outcome outcome =
            Measurement.of(Samples.of(script), method, Detection.DEFAULT, 1).outcome();
        if (method == Method.PRIORITY) {
          assertThat(outcome.mostOvertaken()).isEqualTo(newcomers);
          assertThat(outcome.mostRollbacks()).isGreaterThanOrEqualTo(newcomers / 2);
        } else {
          assertThat(outcome.mostOvertaken()).isLessThanOrEqualTo(1);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void crossingRequestsAreMadeHarmless(long seed) {
    assertThat(outcome(Method.CENTRALIZED, "crossing", seed).deadlocks()).hasSize(1);
    assertThat(told(Method.RESOURCE_ORDERING, "crossing", seed))
        .contains("T2 S2 0 0 - lock A; lock B; work 1000; work 1000; commit");
    assertThat(told(Method.ALL_AT_ONCE, "crossing", seed))
        .contains("lock B, A; work 1000; work 1000; commit")
        .contains("must wait: not all that it asks for is free");
    assertThat(told(Method.BANKER, "crossing", seed)).contains("unsafe");
  }

  @Test
  void theBankerPostponesNothingThatIsSafe() {
    String script = "0 T1 lock A\n0 T2 lock B\n1000 T1 lock B\n2000 T2 commit\n";

    Outcome outcome =
        Measurement.of(Samples.of(script), Method.BANKER, Detection.DEFAULT, 1).outcome();

    assertThat(outcome.time()).isLessThan(3000);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void pathPushingFindsTheCycleThatNeitherSiteHas(long seed) {
    assertThat(told(Method.PATH_PUSHING, "two-sites", seed))
        .contains("Deadlock: P2 -> P3 -> P4 -> P2", "The victim is P4", "Committed: 3 of 3")
        .contains("S1 Pex -> P2, P2 -> P3, P3 -> Pex\n")
        .containsAnyOf(
            "joins path(Pex -> P2 -> P3 -> Pex)", "joins path(Pex -> P3 -> P4 -> P2 -> Pex)");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theHierarchyFindsEachCycleAtTheLowestCommonAncestor(long seed) {
    assertThat(outcome(Method.HIERARCHICAL, "four-sites", seed).deadlocks())
        .extracting(found -> found.text() + " at " + found.foundBy())
        .containsExactlyInAnyOrder(
            "P1 -> P2 -> P1 at S1",
            "P5 -> P6 -> P5 at controller-2",
            "P3 -> P4 -> P3 at controller-3");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aChainOfWaitsLearnsItsHeadAndThenItsCycle(long seed) {
    assertThat(told(Method.TRANSACTION_PROBE, "probe-chain", seed))
        .contains("T0 - - T1\n", "T1 T0 T0 T2\n", "T2 T0 T1 -\n", "No deadlock.");
    assertThat(told(Method.TRANSACTION_PROBE, "probe-cycle", seed))
        .contains("T2 has its Wait_for, T0, in its Request_Q", "Deadlock: T0 -> T2 -> T1 -> T0");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aCycleIsNoDeadlockWhileP5Runs(long seed) {
    assertThat(outcome(Method.MESSAGE_WAIT, "messages-running", seed).deadlocks()).isEmpty();
    assertThat(outcome(Method.CENTRALIZED, "messages-running", seed).deadlocks()).isNotEmpty();
    assertThat(outcome(Method.MESSAGE_WAIT, "messages-knot", seed).deadlocks())
        .extracting(Declared::text)
        .containsExactly("{P1, P2, P3, P5}");
  }
}
