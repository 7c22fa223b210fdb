package frond.cli.policies;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PoliciesCommandTest {
  private static Map<String, Double> column(JsonNode result, String field) {
    Map<String, Double> values = new LinkedHashMap<>();
    result
        .get("policies")
        .forEach(row -> values.put(row.get("policy").asText(), row.get(field).asDouble()));
    return values;
  }

  @Test
  void onlyTheNaiveDetectorSeesPhantoms() {
    JsonNode result = frond("policies", "phantom", "--seeds", 30, "--json").exits(0).json();

    Map<String, Double> phantoms = column(result, "phantoms");
    assertThat(phantoms).hasSize(14);
    assertThat(phantoms.remove("centralized --naive")).isPositive();
    assertThat(phantoms.values()).containsOnly(0.0);
    assertThat(column(result, "deadlocks").values()).containsOnly(0.0);
  }

  @Test
  void aLongerPeriodDetectsLater() {
    JsonNode result =
        frond("policies", "crossing", "--policies", "centralized", "--period", 500, "--json")
            .exits(0)
            .json();

    Map<String, Double> ticks = column(result, "timeToDetect");
    assertThat(Objects.requireNonNull(ticks.get("centralized --report change")))
        .isBetween(1.0, 200.0);
    assertThat(ticks.get("centralized --report periodic")).isGreaterThan(300.0);
    assertThat(column(result, "rollbacks").values()).containsOnly(1.0);
  }

  @Test
  void theTableShowsStarvation() {
    String out =
        frond("policies", "starvation", "--policies", "priority,wound-wait").exits(0).out();

    assertThat(out)
        .containsPattern("(?m)^  priority .* 5$")
        .containsPattern("(?m)^  wound-wait .* 0$");
  }

  @Test
  void aChoiceOfLocksIsForMessageWaitAlone(@TempDir Path folder) throws IOException {
    Path script = Files.writeString(folder.resolve("any.txt"), "0 T1 any A\n0 T1 any B\n");

    assertThat(column(frond("policies", script, "--json").exits(0).json(), "messages"))
        .containsOnlyKeys("message-wait");
    frond("policies", script, "--policies", "banker").isRefused("only message-wait");
  }

  @Test
  void badOptionsAreRefused() {
    frond("policies", "--seeds", 0).isRefused("--seeds");
    frond("policies", "--fanout", 1).isRefused("--fanout");
    frond("policies", "--period", 0).isRefused("--period");
  }
}
