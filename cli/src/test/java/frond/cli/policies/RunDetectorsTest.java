package frond.cli.policies;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.protocols.deadlock.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The policies behind {@code frond run}. */
class RunDetectorsTest {
  @ParameterizedTest
  @EnumSource
  void aDeadlockIsAFindingAndThenAllFinish(Method method, @TempDir Path folder) throws IOException {
    Path cycle = Files.writeString(folder.resolve("cycle.txt"), "A p q\nB q p\n");
    Path chain = Files.writeString(folder.resolve("chain.txt"), "A p q\nB q r\n");

    JsonNode result =
        frond("run", method, cycle, "--json").exits(method.detects() ? 1 : 0).json().get("result");

    assertThat(result.get("deadlock").asBoolean()).isEqualTo(method.detects());
    assertThat(result.get("committed").asInt()).isEqualTo(2);
    assertThat(frond("run", method, chain, "--json").exits(0).json().at("/result/deadlock"))
        .hasToString("false");
  }

  @Test
  void withoutRecoveryTheDeadlockStands() {
    JsonNode run =
        frond("run", "path-pushing", "two-sites", "--no-recovery", "--json").exits(1).json();

    assertThat(run.at("/result/committed").asInt()).isZero();
    assertThat(run.at("/result/deadlocks/0/members")).hasToString("[\"P2\",\"P3\",\"P4\"]");
  }

  @Test
  void onlyTheNaiveCoordinatorFailsTheCheck() {
    frond("run", "centralized", "phantom", "--seeds", 50).exits(0);

    assertThat(frond("run", "centralized", "phantom", "--seeds", 50, "--naive").exits(1).out())
        .contains("Phantom deadlock: P2 -> P1 -> P2", "(release on its way)");
  }
}
