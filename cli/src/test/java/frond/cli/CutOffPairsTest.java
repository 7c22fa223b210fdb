package frond.cli;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every verdict and every run tells of the same pairs left out, in the same words. */
class CutOffPairsTest {
  /** Hosts at the corners of a square, and a switch on each side: no route crosses a diagonal. */
  private static final String SQUARE =
      """
      graph {
        a [role=host]; b [role=host]; c [role=host]; d [role=host];
        a -- north -- b -- east -- c -- south -- d -- west -- a;
      }
      """;

  private static final String STATEMENT =
      "Left out: 4 ordered pairs joined only through a host (hosts never forward).";

  @TempDir Path folder;
  private Path square;

  @BeforeEach
  void writeSquare() throws IOException {
    square = Files.writeString(folder.resolve("square.dot"), SQUARE);
  }

  private Run onSquare(String command) {
    List<Object> words = new ArrayList<>(List.of(command.split(" ", -1)));
    words.add(1, square);
    return frond(words.toArray()).exits(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "info",
        "verify",
        "analyze",
        "compare",
        "emulate --packets 500",
        "sweep --packets 500 --loads 0.1",
        "sweep --packets 500 --loads 0.1 --summary"
      })
  void textAndJsonAgree(String command) {
    assertThat(onSquare(command).out()).containsOnlyOnce(STATEMENT);
    JsonNode json = onSquare(command + " --json").json();
    assertThat(json.get("cutOffPairs").asInt()).isEqualTo(4);
    assertThat(json.get("cutOff"))
        .hasToString("{\"disconnected\":0,\"behindHosts\":4,\"oneWay\":0}");
  }

  @Test
  void outputWithNoPlaceForItGetsANote() {
    assertThat(onSquare("route").out()).contains(STATEMENT);
    assertThat(onSquare("route --json").err()).contains(STATEMENT);
    Run traces = onSquare("trace --all --json");
    assertThat(traces.jsonLines()).hasSize(8);
    assertThat(traces.err()).contains(STATEMENT);
    frond("trace", square, "a", "c").isRefused("through a host");
  }

  /** A wired host keeps its first link, so only a and b share a switch. */
  @ParameterizedTest
  @ValueSource(strings = {"export-flows", "mininet --layout"})
  void switchesLeaveOutWhatTheirWiringDoes(String command) {
    assertThat(onSquare(command).err()).contains("Left out: 10 ordered pairs in different");
  }

  @Test
  void csvHasAColumnForIt() throws IOException {
    Path csv = folder.resolve("run.csv");
    frond("emulate", square, "--packets=50", "--csv", csv).exits(0);
    for (String text : List.of(Files.readString(csv), onSquare("compare --csv").out())) {
      int column =
          List.of(text.lines().findFirst().orElseThrow().split(",", -1)).indexOf("cutOffPairs");
      assertThat(text.lines().skip(1).map(row -> row.split(",", -1)[column])).containsOnly("4");
    }
  }

  @Test
  void eachFailureCountsAllThatItsVerdictLeavesOut() {
    assertThat(onSquare("verify --failures 1 --json").json().get("failures"))
        .hasSize(8)
        .allMatch(failure -> failure.get("cutOffPairs").asInt() == 6);
    assertThat(onSquare("verify --failures 1").out()).contains("cuts off up to 2 pairs");
  }

  @Test
  void severalCausesAreCountedApart() throws IOException {
    Path arcs = Files.writeString(folder.resolve("arcs.edges"), "a b\nc d\nd c\n");
    assertThat(frond("verify", arcs, "--directed").exits(0).out())
        .contains("9 ordered pairs: 8 in different components, 1 kept apart by one-way links.");
    assertThat(frond("verify", "ring:4").out()).doesNotContain("Left out");
    assertThat(frond("verify", "ring:4", "--json").json().get("cutOffPairs")).hasToString("0");
  }

  @Test
  void reportWarnsOfThem() throws IOException {
    Path page = folder.resolve("page.html");
    frond("report", square, "-o", page).exits(0);
    assertThat(Files.readString(page)).contains("\"warnings\":[\"" + STATEMENT);
  }

  @Test
  void runsThatDidNotCountThemMergeAndResume() throws IOException {
    Path counted = folder.resolve("counted.jsonl");
    String sweep = "sweep --packets 500 --loads 0.1,0.2 --json -o ";
    String expected = onSquare(sweep + counted).out();
    String uncounted = expected.replaceAll(",\"cutOffPairs.*", "}");
    Path old = Files.writeString(folder.resolve("old.jsonl"), uncounted);
    assertThat(frond("sweep", "--merge", old).exits(0).out()).contains("did not count");
    assertThat(frond("sweep", "--json", "--merge", old, counted).out()).isEqualTo(expected);
    assertThat(frond("sweep", "--json", "--merge", counted, old).out()).isEqualTo(expected);
    // The network tells the pairs, but only a run could tell its reordering.
    assertThat(onSquare(sweep + old).out())
        .isEqualTo(expected.replaceAll("\"reordered\":\\d+", "\"reordered\":null"));
    assertThat(old).hasContent(uncounted);
  }

  @Test
  void storedResultsStillOpenAndResume() throws IOException {
    Path stored = SharedData.path("stored-5e2a72e");
    Path page = folder.resolve("page.html");
    frond("report", stored.resolve("sweep.jsonl"), stored.resolve("compare.jsonl"), "-o", page)
        .exits(0);
    List<String> half = Files.readAllLines(stored.resolve("sweep.jsonl")).subList(0, 2);
    Path journal = Files.write(folder.resolve("half.jsonl"), half);
    String sweep = "sweep torus:4x4 --scheme compact --loads 0.1,0.3 --seeds 2 --packets 2000 -o ";
    Run resumed = frond((Object[]) (sweep + journal).split(" ", -1)).exits(0);
    assertThat(resumed.err()).contains("resuming after 2");
    assertThat(frond("sweep", "--json", "--merge", journal).exits(0).jsonLines()).hasSize(4);
  }
}
