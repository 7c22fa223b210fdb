package frond.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private static final long SECOND = 1_000_000_000L;

  @Test
  void timeLeftFollowsThePaceSoFar() {
    assertThat(ProgressBar.timeLeft(SECOND / 10, 5, 100)).isEmpty();
    assertThat(ProgressBar.timeLeft(2 * SECOND, 0, 100)).isEmpty();
    assertThat(ProgressBar.timeLeft(2 * SECOND, 8, 100)).isEqualTo(", 25 s left");
    assertThat(ProgressBar.timeLeft(2 * SECOND, 8, 1200)).isEqualTo(", 5 min left");
    assertThat(ProgressBar.timeLeft(2 * SECOND, 1, 5400)).isEqualTo(", 3 h left");
  }
}
