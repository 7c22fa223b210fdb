package frond.topologies.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
  private enum Ending {
    DELIVERED,
    NO_ROUTE
  }

  @Test
  void writesLowerCaseWithHyphens() {
    assertThat(Spelling.listed(Ending.values())).isEqualTo("delivered, no-route");
  }

  @ParameterizedTest
  @ValueSource(strings = {"no-route", "NO_ROUTE", "No-Route"})
  void readsAnyLetterCaseAndEitherJoiner(String text) {
    assertThat(Spelling.find(text, Ending.values())).contains(Ending.NO_ROUTE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "no", "noroute"})
  void findsNothingForOtherWords(String text) {
    assertThat(Spelling.find(text, Ending.values())).isEmpty();
  }
}
