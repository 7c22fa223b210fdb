package frond.protocols.deadlock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.protocols.api.Input;
import frond.protocols.check.Checker;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadlockAlgorithmTest {
  private static final String CYCLE = "S1 P1 P2\nS2 P2 P1\n";

  private static boolean findsDeadlock(Input input) {
    return new Checker(new Services.Centralized(), input).run(1).report().finding();
  }

  @Test
  void anUploadIsReadWhateverItIsCalled() {
    assertThat(findsDeadlock(Input.of(Source.of("probe-chain", CYCLE)))).isTrue();
  }

  @Test
  void aNameFromARequestIsNeverTakenForAPath(@TempDir Path folder) throws IOException {
    String path = Files.writeString(folder.resolve("waits.txt"), CYCLE).toString();

    assertThat(findsDeadlock(Input.of(path))).isTrue();
    assertThat(findsDeadlock(Input.withoutFiles("two-sites"))).isTrue();
    assertThatThrownBy(() -> findsDeadlock(Input.withoutFiles(path)))
        .isInstanceOf(BadInputException.class);
  }
}
