package frond.cli.analyze;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyzeCommandTest {
  @TempDir Path folder;

  private static void assertDeadlockThenCure(JsonNode analysis) {
    JsonNode stuck = analysis.get("runs").get(0);
    assertThat(stuck.get("classes").asInt()).isEqualTo(1);
    assertThat(stuck.get("deadlocked").asBoolean()).isTrue();
    assertThat(stuck.get("knot").get("buffers")).hasSizeGreaterThan(1);
    JsonNode cured = analysis.get("runs").get(1);
    assertThat(cured.get("rule").asText()).isEqualTo("structured");
    assertThat(cured.get("delivered").asLong())
        .isEqualTo(cured.get("injected").asLong())
        .isGreaterThanOrEqualTo(stuck.get("injected").asLong());
  }

  @Test
  void defaultRunFitsOneScreen() {
    String out = frond("analyze").exits(0).out();
    assertThat(out)
        .startsWith("abilene: 11 nodes, 14 links")
        .containsPattern("shortest +110 +10 +0 +16 +1.000")
        .containsPattern("compact +28 +3 +0 +\\d+ +1.000")
        .contains("DEADLOCK (indirect)")
        .containsPattern("structured +6 +(\\d+) of \\1 ");
    assertThat(out.lines()).hasSizeLessThanOrEqualTo(30).allMatch(line -> line.length() <= 100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"link", "node"})
  void geantDeadlocksAndIsCured(String buffers) {
    Path geant = SharedData.path("topologies/zoo-gml/Geant2012.gml");
    assertDeadlockThenCure(
        frond("analyze", geant, "--buffers", buffers, "--effort", 0, "--json").exits(0).json());
  }

  @Test
  void treeCannotDeadlockUntilItsBuffersArePooled() {
    assertThat(frond("analyze", "tree:2,2").exits(0).out())
        .contains("cannot deadlock", "10,000 delivered")
        .doesNotContain("DEADLOCK");
    assertDeadlockThenCure(frond("analyze", "tree:2,2", "--buffers", "node", "--json").json());
  }

  @Test
  void singleNodeHasNothingToSend() {
    assertThat(frond("analyze", "line:1").exits(0).out()).contains("No two nodes are connected");
  }

  @Test
  void schemeThatCannotRouteIsLeftOut() throws IOException {
    Path ring = Files.writeString(folder.resolve("one-way.edges"), "a b\nb c\nc d\nd a\nx y\n");
    assertThat(frond("analyze", ring, "--directed").exits(0).out())
        .contains("2 disconnected components", "no ils: ", "DEADLOCK");
  }

  @Test
  void tablesThatLosePacketsAreAFinding() throws IOException {
    Path file = folder.resolve("plan.json");
    frond("route", "line:3", "--scheme", "shortest", "-o", file).exits(0);
    Files.writeString(file, Files.readString(file).replace("\"via\":\"2\"", "\"via\":\"0\""));
    assertThat(frond("analyze", file).exits(1).out()).contains("NO ROUTE for 2 pairs");
  }
}
