package frond.protocols.mutex;

import static frond.protocols.testing.Checks.field;
import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.check.Outcome;
import frond.protocols.runtime.Kind;
import frond.protocols.runtime.Step;
import frond.protocols.testing.Checks;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MutualExclusionTest {
  @ParameterizedTest
  @ValueSource(strings = {"lelann-mutex", "lelann-mutex-tolerant", "ricart-agrawala", "misra"})
  void entriesAndExitsAlternate(String name) {
    Outcome run = Checks.of(name, "abilene").with("--entries", 3).passes(1);
    List<String> story =
        run.steps().stream()
            .flatMap(step -> step.notes().stream())
            .filter(note -> note.matches("enters|leaves"))
            .toList();

    assertThat(String.join("", story)).isEqualTo("entersleaves".repeat(33));
    assertThat(field(run, "entries")).isEqualTo(33);
  }

  @Test
  void ricartAgrawalaTakesTwoMessagesForEachOtherNode() {
    assertThat(Checks.of("ricart-agrawala", "ring:7").with("--entries", 5).passes(1).messages())
        .isEqualTo(35 * 12);
  }

  @Test
  void thePlainRingLosesItsTokenInAShortTrace() {
    Checks ring = Checks.of("lelann-mutex", "ring:8");

    for (Outcome failure :
        List.of(
            ring.losing(1).failsSomeSeed(),
            ring.losing(1).failsSomeSchedule(),
            ring.suffering(Kind.CRASH, "random").failsSomeSeed())) {
      assertThat(failure.violation().orElseThrow().property()).contains("is served");
      assertThat(failure.steps().size()).isLessThanOrEqualTo(8);
    }
    assertThat(ring.losing(1).failsSomeSeed().steps())
        .extracting(Step::kind)
        .containsExactly(Kind.START, Kind.TIMEOUT, Kind.LOSE);
  }

  @Test
  void aDoubledTokenLetsTwoIn() {
    Outcome failure = Checks.of("lelann-mutex", "ring:3").duplicating(1).failsSomeSchedule();

    assertThat(failure.violation().orElseThrow().property()).contains("two nodes");
  }

  @Test
  void theTolerantRingSurvivesCrashesAndDuplicates() {
    Checks small = Checks.of("lelann-mutex-tolerant", "ring:3").suffering(Kind.CRASH, "random");
    small.suffering(Kind.CRASH, "random").passesAllSchedules();
    Checks large = Checks.of("lelann-mutex-tolerant", "ring:6").duplicating(3);
    for (int crashes = 1; crashes <= 6; crashes++) {
      large = large.suffering(Kind.CRASH, "random");
      large.passesSeeds(200);
    }
  }

  @Test
  void misraReplacesEitherToken() {
    Checks.of("misra", "ring:3").losing(1).passesAllSchedules();
    Checks lossy = Checks.of("misra", "ring:4").with("--entries", 6).losing(1);
    Set<String> notes = new HashSet<>();
    for (int seed = 0; seed < 100; seed++) {
      lossy.passes(seed).steps().forEach(step -> notes.addAll(step.notes()));
    }

    assertThat(notes)
        .contains("finds ping lost, and remakes it", "finds pong lost, and remakes it");
  }

  @Test
  void misraCannotLoseBothTokens() {
    assertThat(Checks.of("misra", "ring:3").losing(2).failsSomeSchedule().steps())
        .filteredOn(step -> step.kind() == Kind.LOSE)
        .hasSize(2);
  }
}
