package frond.cli.plan;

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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanCommandsTest {
  private static final Path EXAMPLE = SharedData.root().resolve("examples/worked-example.edges");

  @TempDir Path folder;

  @Test
  void showsEachChannelWithItsRuleAndTheCounterExamples() {
    Run run = frond("route", EXAMPLE, "--scheme", "ils", "--root", "a", "--node", "f").exits(0);
    assertThat(run.out())
        .containsIgnoringWhitespaces(
            """
            f (label 5)
              port  to  labels  rule                  destinations
                 0  e   [4,0)   d: parent, own label  e
                 1  b   [1,4)   a: frond              b, c, d
                 2  a   [0,1)   a: frond              a
            """)
        .containsPattern("valid +yes")
        .containsPattern("neighbourly +no +\\w > \\w > ")
        .contains("delivers 30 pairs");
  }

  @Test
  void workedExampleHasFiftyHops() {
    List<JsonNode> routes =
        frond("trace", EXAMPLE, "--all", "--scheme", "ils", "--root", "a", "--json").jsonLines();
    assertThat(routes).hasSize(30);
    assertThat(routes.stream().mapToInt(route -> route.get("path").size() - 1).sum()).isEqualTo(50);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shortest", "compact", "tree", "ils"})
  void tracesAreWhatTheWrittenTablesSay(String scheme) {
    Path file = folder.resolve("plan.json");
    JsonNode plan = frond("route", "abilene", "--scheme", scheme, "-o", file, "--json").json();
    Run traced = frond("trace", file, "--all", "--json").exits(0);
    assertThat(traced).isEqualTo(frond("trace", "abilene", "--all", "--json", "--scheme", scheme));
    assertThat(traced.jsonLines()).hasSize(11 * 10);
    for (JsonNode route : traced.jsonLines()) {
      assertThat(route.get("path"))
          .map(JsonNode::asText)
          .isEqualTo(walk(plan, route.get("from").asText(), route.get("to").asText()));
    }
  }

  private static List<String> walk(JsonNode plan, String from, String to) {
    int circle = plan.get("labels").size();
    int label = plan.get("labels").get(to).asInt();
    List<String> path = new ArrayList<>(List.of(from));
    for (int hop = 0; hop < circle && !path.get(hop).equals(to); hop++) {
      for (JsonNode entry : plan.get("tables").get(path.get(hop))) {
        int start = entry.get("from").asInt();
        int last = entry.get("to").asInt() - 1;
        if (Math.floorMod(label - start, circle) <= Math.floorMod(last - start, circle)) {
          path.add(entry.get("via").asText());
        }
      }
    }
    return path;
  }

  @Test
  void nodesCanMakeTheSamePlanThemselves() {
    Run central = frond("trace", EXAMPLE, "--all", "--scheme", "ILS", "--root", "a").exits(0);
    assertThat(frond("trace", "--distributed", EXAMPLE, "--all", "--scheme", "ils", "--root", "a"))
        .isEqualTo(central);
    assertThat(frond("route", EXAMPLE, "--distributed=toueg").exits(0).out())
        .contains("Made by the nodes");
  }

  @Test
  void disconnectedNetworkIsRoutedByComponentAndSaysSo() throws IOException {
    Path file = Files.writeString(folder.resolve("two.edges"), "a b\nb c\nx y\n");
    Run run = frond("trace", file, "--all", "--json").exits(0);
    assertThat(run.jsonLines()).hasSize(6 + 2);
    assertThat(run.err()).contains("disconnected", "2 components");
    assertThat(frond("trace", file, "a", "y").exits(2).err()).contains("no path leads from 'a'");
  }

  @Test
  void editedPlanThatLoopsIsAFindingAndIsNotSavedAgain() throws IOException {
    Path file = folder.resolve("plan.json");
    frond("route", "line:3", "--scheme", "shortest", "-o", file).exits(0);
    String text = Files.readString(file);
    Files.writeString(file, text.replace("\"via\":\"2\"", "\"via\":\"0\""));
    JsonNode trace = frond("trace", file, 0, 2, "--json").exits(1).json();
    assertThat(trace.get("outcome").asText()).isEqualTo("loop");
    frond("route", file, "-o", folder.resolve("copy.json")).exits(1);
    assertThat(folder.resolve("copy.json")).doesNotExist();
  }

  @Test
  void storedPlanTakesOtherClassesButNoOtherRoutes() {
    Path file = folder.resolve("plan.json");
    Run unsafe = frond("route", "ring:9", "--classes", "none", "-o", file).exits(0);
    assertThat(unsafe.err()).contains("can deadlock");
    assertThat(frond("trace", file, 0, 3, "--json").json().get("classes")).hasToString("[0,0,0,0]");
    Run counted = frond("trace", file, 0, 3, "--classes", "hops", "--scheme", "balanced", "--json");
    assertThat(counted.json().get("classes")).hasToString("[0,1,2,3]");
    frond("trace", file, 0, 3, "--scheme", "tree").isRefused("made already");
  }

  @Test
  void badInputGetsOneMessageAndLeavesNoFile() throws IOException {
    Path out = folder.resolve("plan.json");
    Path negative = Files.writeString(folder.resolve("n.edges"), "a b 1\nb c -2\n");
    frond("route", negative, "-o", out).isRefused("n.edges", "line 2", "negative");
    frond("route", folder.resolve("absent.gml"), "-o", out).isRefused("absent.gml", "no such file");
    frond("route", "abilene", "--shceme", "ils", "-o", out).isRefused("--shceme");
    frond("route", "abilene", "--node", "Paris", "-o", out).isRefused("Paris");
    frond("route", "hypercube:40", "-o", out).isRefused("hypercube:40");
    frond("route", "abilene", "--scheme", "isl").isRefused("'isl' is not one of shortest, compact");
    frond("trace", "abilene", "Denver").isRefused("FROM and TO");
    assertThat(folder.toFile().list()).containsExactly("n.edges");
  }
}
