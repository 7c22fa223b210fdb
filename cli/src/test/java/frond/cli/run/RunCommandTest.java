package frond.cli.run;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.cli.Run;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class RunCommandTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("frond.root"), "examples");

  @TempDir Path folder;

  @Test
  void everyListedAlgorithmRunsAndHasHelp() {
    List<String> names = new ArrayList<>();
    frond("run", "--list", "--json").exits(0).json().forEach(name -> names.add(name.asText()));

    assertThat(names).contains("chandy-misra", "bully", "push-relabel").doesNotHaveDuplicates();
    for (String name : names) {
      JsonNode json = frond("run", name, "--seed", 1, "--json").json();
      assertThat(json.get("passed").asBoolean()).as(name).isTrue();
      assertThat(json.get("messages").isIntegralNumber()).isTrue();
      assertThat(json.get("result").isObject()).isTrue();
      assertThat(frond("run", name, "--help").exits(0).out()).contains(name + ": ", "It assumes");
    }
  }

  @Test
  void anElectionNamesItsLeader() {
    JsonNode json = frond("run", "--json", "lelann", "ring:12").exits(0).json();

    assertThat(json.get("result").toString()).isEqualTo("{\"leader\":\"11\"}");
    assertThat(json.get("messages").asInt()).isEqualTo(144);
  }

  @Test
  void aNegativeCycleIsAFinding() {
    Path file = EXAMPLES.resolve("negative-cycle.edges");
    JsonNode result =
        frond("run", "chandy-misra", "--source", "a", file, "--directed", "--json")
            .exits(1)
            .json()
            .get("result");

    assertThat(result.get("negativeCycle").asBoolean()).isTrue();
    assertThat(result.get("distances").toString()).isEqualTo("{\"a\":0,\"b\":4}");
  }

  @Test
  void aNegativeTwoWayLinkPointsToDirected() {
    Path file = EXAMPLES.resolve("negative-cycle.edges");

    assertThat(frond("run", "chandy-misra", file).exits(1).err())
        .contains("negative both ways", "--directed");
    assertThat(frond("run", "chandy-misra", file, "--directed").err()).doesNotContain("--directed");
  }

  @Test
  void aFailureIsShrunkSavedAndReplayed() {
    Path trace = folder.resolve("lost.json");
    Run found =
        frond(
            "run",
            "lelann-mutex",
            "ring:6",
            "--entries",
            3,
            "--loss",
            0.05,
            "--force",
            "--seeds",
            100,
            "--trace",
            trace);

    assertThat(found.exits(1).out())
        .contains("A failing run of 3 steps", "LOST", "FAILED: every request");
    assertThat(frond("run", "--replay", trace).exits(1).out())
        .endsWith(found.out().substring(found.out().indexOf("A failing run")));
    frond("run", "bully", "--replay", trace).isRefused("lost.json", "step 2", "cannot happen");
  }

  @Test
  void theLogGivesReasonsAndVariables() {
    assertThat(frond("run", "chandy-misra", "line:3", "--log").exits(0).out())
        .containsSubsequence(
            "every node: d = ∞; pred = -; num = 0",
            "gets length(1) from 0",
            "takes it: 1 < d = ∞",
            "now d = 1; pred = 0; num = 2",
            "ignores it: 2 > d = 0",
            "Held:",
            "every distance is right");
    JsonNode json = frond("run", "chandy-misra", "line:3", "--log", "--json").json();
    assertThat(json.at("/initialVariables/2/d").asText()).isEqualTo("∞");
    assertThat(json.at("/steps/1/variables/pred").asText()).isEqualTo("0");
  }

  @Test
  void aShrunkFailureIsExplainedAndItsTraceIsAsWithoutTheLog() throws IOException {
    String search = "run chandy-misra ring:3 --misprint no-ack --exhaustive --trace ";
    Path plain = folder.resolve("plain.json");
    Path logged = folder.resolve("logged.json");
    frond((Object[]) (search + plain).split(" ", -1)).exits(1);
    assertThat(frond((Object[]) (search + logged + " --log").split(" ", -1)).exits(1).out())
        .containsSubsequence(
            "sends no ack, as misprinted",
            "FAILED",
            "The run stopped there, with no verdict on",
            "no distance falls below");
    assertThat(Files.readString(logged))
        .isEqualTo(Files.readString(plain))
        .doesNotContain("variables");
  }

  @Test
  void aStoredTraceReplaysWithReasons() {
    Path stored = SharedData.path("stored-5e2a72e/bully.trace.json");
    assertThat(frond("run", "--replay", stored, "--log").exits(0).out())
        .contains("now electing = false; leader = 3", "29 messages");
  }

  @Test
  void theVerdictSaysWhatItLeavesOut() throws IOException {
    Path split = Files.writeString(folder.resolve("split.edges"), "a b\nb c\nx y\n");
    Path svg = folder.resolve("split.svg");
    String leftOut = "Left out: x, y, since no route leads there from a.";
    assertThat(frond("run", "chandy-misra", split, "--svg", svg).exits(0).out())
        .containsSubsequence("Held:", leftOut);
    assertThat(Files.readString(svg)).contains(leftOut);
    assertThat(frond("run", "chandy-misra", split, "--json").json().at("/leftOut/0").asText())
        .isEqualTo(leftOut);
  }

  @Test
  void theDiagramCutsNoStepShort() throws Exception {
    Path svg = folder.resolve("long.svg");
    frond("run", "hierarchical", "workload:transactions=30,gap=1", "--svg", svg);
    String drawn =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(svg.toFile())
            .getDocumentElement()
            .getTextContent()
            .replace("\n", "");
    JsonNode steps =
        frond("run", "hierarchical", "workload:transactions=30,gap=1", "--log", "--json")
            .json()
            .get("steps");
    List<String> notes = new ArrayList<>();
    steps.forEach(step -> step.get("notes").forEach(note -> notes.add(note.asText())));
    assertThat(drawn).contains(notes).doesNotContain("…");
    assertThat(frond("run", "bully", "ring:12", "--log").out())
        .contains("ELECTION to 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11");
  }

  @Test
  void aBrokenTraceFileIsRefused() throws IOException {
    Path trace = folder.resolve("trace.json");
    frond("run", "echo", "ring:3", "--trace", trace).exits(0);
    String whole = Files.readString(trace);
    frond("run", "--replay", Files.writeString(trace, "\uFEFF" + whole.replace("\n", "\r\n")))
        .exits(0);

    frond("run", "--replay", Files.writeString(trace, whole.substring(0, 400)))
        .isRefused("trace.json", "line");
    frond("run", "--replay", Files.writeString(trace, "{\"format\": 1}")).isRefused("trace.json");
    frond("run", "--replay", Files.writeString(trace, "{\"format\": 2}")).isRefused("format 1");
    Files.writeString(trace, whole.replace("\"echo\"", "\"Mine.java\""));
    frond("run", "--replay", trace).isRefused("not built in");
  }

  @Test
  void aSearchSaysWhetherItWasComplete() {
    JsonNode json =
        frond("run", "chang-roberts", "ring:4", "--exhaustive", "--json").exits(0).json();
    Run cutShort = frond("run", "chang-roberts", "ring:4", "--exhaustive", "--max-states", 5);

    assertThat(json.get("complete").asBoolean()).isTrue();
    assertThat(json.get("mostMessages").asInt()).isEqualTo(11);
    assertThat(cutShort.exits(2).err()).contains("gave up after 5 states");
  }

  @Test
  void aRunStopsAtItsBudgetAndSaysSo() {
    assertThat(frond("run", "lelann", "ring:50", "--budget", 100).exits(1).out())
        .contains("budget of 100 messages");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lelann ring:4 --reorder | assumes FIFO links; add --force
          echo ring:4 --crash 1 | assumes no crash
          misra ring:4 --loss 0.1 | --max-losses 1
          bully ring:4 --delay 1-500 | bounded delays
          bully ring:4 --partition 1 | no failed link
          lelann-mutex-tolerant ring:4 --crash 1@5-9 | no restart
          chang-robert ring:4 | no algorithm is named
          echo ring:4 --source 1 | --source
          echo ring:4 --root 9 | no node is named
          bully ring:4 --crash 9 | no node of this run is named
          bully ring:4 --crash 1@9-5 | ends before it begins
          netchange ring:4 --cut 0,2 | neighbours
          misra ring:4 --entries many | whole number
          lelann ring:4 --order sideways | one of given
          echo ring:4 --delay 9-1 | --delay
          echo ring:4 --loss 2 | chance from 0 to 1
          echo ring:4 --seeds 0 | at least 1
          echo ring:4 --seeds 5 --exhaustive | only one of
          echo ring:400 --exhaustive | use --seeds
          """)
  void badUsageGetsOneMessage(String arguments, String words) {
    frond((Object[]) ("run " + arguments).split(" ", -1)).isRefused(words);
  }

  @Test
  void aUsersOwnFileGetsTheSameChecks() {
    Path example = EXAMPLES.resolve("FloodMax.java");
    Path trace = folder.resolve("hasty.json");

    assertThat(frond("run", example, "ring:4", "--exhaustive").exits(0).out())
        .contains("all that there are");
    assertThat(
            frond("run", example, "line:4", "--hasty", "--exhaustive", "--trace", trace)
                .exits(1)
                .out())
        .contains("FAILED: every node knows the largest name");
    frond("run", example, "--replay", trace).exits(1);
  }

  @Test
  void aUsersFileThatDoesNotCompileIsRefusedByLine() throws IOException {
    Path broken =
        Files.writeString(folder.resolve("Broken.java"), "class Broken {\n  int x = y;\n}");
    Path plain = Files.writeString(folder.resolve("Plain.java"), "class Plain {}");

    frond("run", broken, "ring:3").isRefused("Broken.java: line 2: cannot find symbol");
    frond("run", plain, "ring:3").isRefused("no class in it extends");
  }

  @Test
  void namesStayTextInTheDiagram() throws Exception {
    Path network = Files.writeString(folder.resolve("odd.csv"), "<b>&x,c\nc,d\n");
    Path svg = folder.resolve("run.svg");
    JsonNode run = frond("run", "echo", network, "--svg", svg, "--log", "--json").exits(0).json();
    Document drawing =
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(svg.toFile());

    assertThat(drawing.getElementsByTagName("b").getLength()).isZero();
    assertThat(drawing.getDocumentElement().getTextContent()).contains("<b>&x starts");
    assertThat(drawing.getElementsByTagName("g").getLength()).isEqualTo(run.get("steps").size());
  }

  @Test
  void theShiVizLogHasTrueVectorClocks() throws IOException {
    Path log = folder.resolve("run.log");
    frond("run", "tarry", "abilene", "--shiviz", log).exits(0);
    List<String> lines = Files.readAllLines(log);

    assertThat(lines.get(0)).contains("(?<host>", "(?<clock>", "(?<event>");
    assertThat(lines.get(1)).isEmpty();
    // One token walks, so each step comes after all the steps before it.
    Map<String, Integer> stepsSoFar = new HashMap<>();
    for (String line : lines.subList(2, lines.size())) {
      String[] fields = line.split("\t", -1);
      stepsSoFar.merge(fields[0], 1, Integer::sum);
      assertThat(new JsonMapper().readValue(fields[1], Object.class)).isEqualTo(stepsSoFar);
    }
    assertThat(stepsSoFar).hasSize(11);
  }
}
