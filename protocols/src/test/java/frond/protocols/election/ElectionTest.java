package frond.protocols.election;

import static frond.protocols.testing.Checks.field;
import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.check.Outcome;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Conditions.Mishap;
import frond.protocols.runtime.Kind;
import frond.protocols.testing.Checks;
import frond.topologies.testing.TestTopologies;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ElectionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "lelann",
        "chang-roberts",
        "hirschberg-sinclair",
        "dolev-klawe-rodeh",
        "bully",
        "echo-election"
      })
  void theLargestNameWinsAndNumbersCompareAsNumbers(String name) {
    assertThat(field(Checks.of(name, "ring:12").passes(1), "leader")).isEqualTo("11");
    assertThat(field(Checks.of(name, TestTopologies.of("b-d d-a a-c")).passes(1), "leader"))
        .isEqualTo("d");
    assertThat(field(Checks.of(name, TestTopologies.of("2.5-10 10-9")).passes(1), "leader"))
        .isEqualTo("10");
  }

  @ParameterizedTest
  @CsvSource({
    "lelann, given, 400",
    "lelann, shuffled, 400",
    "chang-roberts, descending, 230",
    "chang-roberts, ascending, 59"
  })
  void twentyNodesSendExactlyWhatTheFormulaSays(String name, String order, long messages) {
    var counts = Checks.of(name, "ring:20").with("--order", order).passesSeeds(20).messages();

    assertThat(counts.getMin()).isEqualTo(counts.getMax()).isEqualTo(messages);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4-3 3-2 2-1 1-4", "4-3 2-1 1-4 3-2", "1>4 2>1 3>2 4>3"})
  void aRealRingIsFollowedAsItIsWritten(String ring) {
    assertThat(Checks.of("chang-roberts", TestTopologies.of(ring)).passes(1).messages())
        .isEqualTo(4 * 5 / 2 + 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hirschberg-sinclair", "dolev-klawe-rodeh"})
  void theFastOnesKeepTheirBoundsInEveryOrder(String name) {
    for (String order : new String[] {"shuffled", "ascending", "descending"}) {
      for (int size : new int[] {3, 8, 33, 256}) {
        Checks.of(name, "ring:" + size).with("--order", order).passesSeeds(5);
      }
    }
  }

  @Test
  void changRobertsNeedsOnlyOneInitiator() {
    Checks checks = Checks.of("chang-roberts", "ring:5");

    assertThat(checks.with("--initiators", "4").passes(1).messages()).isEqualTo(10);
    assertThat(checks.with("--initiators", "0").passes(1).messages()).isEqualTo(14);
    checks.with("--initiators", "0,2").passesAllSchedules();
  }

  @Test
  void changRobertsElectsAmongAHundredThousand() {
    Outcome run =
        Checks.of("chang-roberts", "ring:100000").with("--order", "shuffled").checker().run(1);

    assertThat(run.passed()).isTrue();
    assertThat(field(run, "leader")).isEqualTo("99999");
    assertThat(run.messages()).isBetween(1_000_000L, 2_000_000L); // N H(N) + N on average
  }

  @Test
  void bullyReplacesACrashedLeaderAndYieldsWhenItReturns() {
    Checks checks = Checks.of("bully", "ring:6");

    assertThat(field(checks.suffering(Kind.CRASH, "5@500").passes(1), "leader")).isEqualTo("4");
    assertThat(field(checks.suffering(Kind.CRASH, "5@500-3000").passes(1), "leader"))
        .isEqualTo("5");
  }

  @Test
  void bullySurvivesCrashesAndRestarts() {
    Checks checks = Checks.of("bully", "ring:4").suffering(Kind.CRASH, "random");
    checks.recoveringFrom(Kind.CRASH, "3").recoveringFrom(Kind.CRASH, "random").passesSeeds(2_000);
    checks.with("--initiators", "0").suffering(Kind.CRASH, "random").passesSeeds(500);
    Checks.of("bully", "line:3")
        .with("--initiators", "1")
        .recoveringFrom(Kind.CRASH, "2")
        .passesAllSchedules();
  }

  @Test
  void bullyHasTwoLeadersWhenAnswersComeLateOrThePartitionLasts() {
    Checks checks = Checks.of("bully", "ring:3");
    Conditions slow = new Conditions(1, 2_000, true, Mishap.NEVER, Mishap.NEVER);

    for (Checks broken : new Checks[] {checks.under(slow), checks.suffering(Kind.PARTITION, "2")}) {
      assertThat(broken.failsSomeSeed().violation().orElseThrow().property())
          .isEqualTo("a node leads only if every larger one has crashed");
    }
  }

  @Test
  void leLannNeedsFifoLinks() {
    Outcome failure =
        Checks.of("lelann", "ring:3").under(Conditions.reliable(false)).failsSomeSchedule();

    assertThat(failure.violation().orElseThrow().property()).contains("largest name");
  }
}
