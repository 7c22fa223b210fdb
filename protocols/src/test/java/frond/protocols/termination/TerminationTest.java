package frond.protocols.termination;

import static frond.protocols.testing.Checks.field;
import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.check.Outcome;
import frond.protocols.testing.Checks;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TerminationTest {
  @ParameterizedTest
  @ValueSource(strings = {"dijkstra-scholten", "safra"})
  void announcesInTheVeryLastStep(String name) {
    for (int seed = 0; seed < 50; seed++) {
      Outcome run =
          Checks.of(name, "abilene").with("--work", 60).with("--root", "Denver").passes(seed);

      assertThat(field(run, "basicMessages")).isEqualTo(60L);
      assertThat(run.steps().get(run.steps().size() - 1).notes())
          .containsExactly("announces termination");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dijkstra-scholten", "safra"})
  void announcesTooEarlyWhenMessagesAreDoubled(String name) {
    Outcome failure =
        Checks.of(name, "ring:3").with("--work", 2).duplicating(1).failsSomeSchedule();

    assertThat(failure.violation().orElseThrow().property()).containsAnyOf("announced", "signal");
  }
}
