package frond.cli.verify;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyCommandTest {
  private static Path example(String name) {
    return SharedData.root().resolve("examples/deadlock").resolve(name);
  }

  private static Run with(List<?> first, Object... more) {
    return frond(Stream.concat(first.stream(), Stream.of(more)).toArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"fewest", "structured", "hops", "destination"})
  void theOrderHoldsForEveryTrace(String classes) {
    List<String> options = List.of("torus:3x5", "--classes", classes, "--json");
    JsonNode verdict = with(List.of("verify"), options.toArray()).exits(0).json();
    List<String> order = new ArrayList<>();
    verdict
        .get("order")
        .forEach(b -> order.add(b.get("from") + ">" + b.get("node") + b.get("class")));

    List<JsonNode> traces = with(List.of("trace", "--all"), options.toArray()).jsonLines();
    assertThat(traces).hasSize(verdict.get("pairs").asInt());
    for (JsonNode trace : traces) {
      JsonNode path = trace.get("path");
      int before = -1;
      for (int at = 1; at < path.size(); at++) {
        int place =
            order.indexOf(path.get(at - 1) + ">" + path.get(at) + trace.get("classes").get(at));
        assertThat(place).isGreaterThan(before);
        before = place;
      }
    }
  }

  @Test
  void aCycleNamesItsBuffersAndFlows() {
    JsonNode verdict = frond("verify", "ring:9", "--classes", "none", "--json").exits(1).json();
    assertThat(verdict.get("delivers").asBoolean()).isTrue();
    assertThat(verdict.get("deadlockFree").asBoolean()).isFalse();
    JsonNode cycle = verdict.get("cycle");
    assertThat(cycle).hasSize(9);
    for (int at = 0; at < 9; at++) {
      JsonNode next = cycle.get((at + 1) % 9);
      assertThat(next.get("from")).isEqualTo(cycle.get(at).get("node"));
      assertThat(cycle.get(at).get("source")).isEqualTo(cycle.get(at).get("from"));
      assertThat(cycle.get(at).get("destination")).isEqualTo(next.get("node"));
    }
  }

  @Test
  void aNodePoolIsFedByNoOneLink() {
    JsonNode verdict =
        frond("verify", example("direct.edges"), "--buffers", "node", "--classes", "none", "--json")
            .exits(1)
            .json();
    assertThat(verdict.get("buffers").asText()).isEqualTo("node");
    assertThat(verdict.get("cycle")).hasSize(2).allMatch(wait -> wait.get("from").isNull());
  }

  @ParameterizedTest
  @ValueSource(strings = {"link", "node"})
  void eachCureWorksAsItIsPrinted(String buffers) {
    JsonNode cures =
        frond("verify", "abilene", "--buffers", buffers, "--classes", "none", "--json")
            .exits(1)
            .json()
            .get("cures");
    assertThat(cures).hasSizeGreaterThanOrEqualTo(3);
    for (JsonNode cure : cures) {
      List<String> command = new ArrayList<>(List.of("verify", "abilene", "--json"));
      cure.get("options").forEach(word -> command.add(word.asText()));
      assertThat(with(command).exits(0).json().get("classes")).isEqualTo(cure.get("classes"));
    }
  }

  @Test
  void curesCanBeLeftUntried() {
    Run run = frond("verify", "ring:9", "--classes", "none", "--no-cures").exits(1);
    assertThat(run.out()).contains("Options to try", "--max-classes 1").doesNotContain("tried and");
  }

  @Test
  void theFatTreeDeadlocksOnlyAfterAFailure() {
    List<Object> verify = List.of("verify", example("fat-tree.dot"), "--json");
    assertThat(with(verify, "--classes", "none").exits(0).json().get("traffic").asText())
        .isEqualTo("host-to-host");

    JsonNode failures =
        with(verify, "--classes", "none", "--failures", 1).exits(1).json().get("failures");
    assertThat(failures)
        .filteredOn(failure -> !failure.get("deadlockFree").asBoolean())
        .hasSize(2)
        .allSatisfy(
            failure -> {
              assertThat(failure.get("link"))
                  .extracting(JsonNode::asText)
                  .contains("spine2")
                  .containsAnyOf("leaf2", "leaf3");
              assertThat(failure.get("cycle")).hasSize(4);
            });
    with(verify, "--failures", 1).exits(0);
  }

  @ParameterizedTest
  @CsvSource({"direct.edges,node", "indirect.edges,link", "fat-tree-failed.dot,link"})
  void theExamplesDeadlockWithoutClassesAndNotWithThem(
      String name, String buffers, @TempDir Path folder) {
    Path flows = folder.resolve("flows.json");
    List<Object> emulate = List.of("emulate", example(name), "--buffers", buffers, "--json");
    Run provoked =
        with(emulate, "--classes", "none", "--traffic", "provoke", "--save-flows", flows);
    assertThat(provoked.exits(1).err()).doesNotContain("--buffer-size");

    JsonNode replay = with(emulate, "--classes", "none", "--traffic", flows).exits(1).json();
    assertThat(replay.get("deadlocked").asBoolean()).isTrue();
    JsonNode cured = with(emulate, "--traffic", flows).exits(0).json();
    assertThat(cured.get("delivered")).isEqualTo(cured.get("injected"));
  }

  @Test
  void matchesIbdmchkAndProvokesEachOfItsLoops() throws IOException {
    List<String> rows = Files.readAllLines(SharedData.path("opensm/verdicts.tsv"));
    for (String row : rows.subList(1, rows.size())) {
      Path folder = SharedData.path("opensm/" + row.substring(0, row.indexOf('\t')));
      boolean loops = row.endsWith("yes");
      Object[] input = {
        folder.resolve("ibnetdiscover.txt"),
        "--tables",
        folder.resolve("opensm-lfts.dump"),
        "--json"
      };
      JsonNode verdict = with(List.of("verify", "--no-cures"), input).json();
      assertThat(verdict.get("deadlockFree").asBoolean()).as(row).isEqualTo(!loops);
      if (loops) {
        Run run = with(List.of("emulate", "--traffic", "provoke", "--buffer-size", 8), input);
        assertThat(run.json().get("deadlocked").asBoolean()).as(row).isTrue();
      }
    }
  }

  @Test
  void aForwardingLoopIsAFindingWithItsPath(@TempDir Path folder) throws IOException {
    Path plan = folder.resolve("plan.json");
    Path edges = Files.writeString(folder.resolve("line.edges"), "a b\nb c\n");
    String sound = frond("route", edges, "--scheme", "shortest", "--json").out();
    Files.writeString(plan, sound.replace("\"via\":\"c\"", "\"via\":\"a\""));

    JsonNode fault = frond("verify", plan, "--json").exits(1).json().get("undelivered").get(0);
    assertThat(fault.get("outcome").asText()).isEqualTo("loop");
    assertThat(fault.get("path")).extracting(JsonNode::asText).containsExactly("a", "b", "a");
    assertThat(frond("verify", plan).out()).contains("Delivery: FAILS for 2 pairs", "a > b > a");
  }

  @Test
  void refusesWhatItCannotDo() {
    frond("verify", "ring:5", "--max-classes", 0).isRefused("at least 1");
    frond("verify", "ring:5", "--buffers", "node", "--max-classes", 1).isRefused("--buffers link");
  }
}
