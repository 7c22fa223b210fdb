package frond.cli.emulate;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepCommandTest {
  private static final String GRID =
      "sweep ring:9 --loads 0.1,1 --scheme shortest,tree --classes none,hops --seeds 2 --packets 2000 --json";

  @TempDir private Path folder;

  private static Run run(String words, Object... more) {
    return frond(Stream.concat(Stream.of(words.split(" ", -1)), Stream.of(more)).toArray());
  }

  @Test
  void eachLineIsWhatEmulateGives() {
    List<JsonNode> runs = run(GRID).exits(1).jsonLines();
    assertThat(runs).hasSize(16);
    for (JsonNode line : runs) {
      JsonNode alone =
          run("emulate ring:9 --packets 2000 --json --load %s --seed %s --scheme %s --classes %s"
                  .formatted(
                      line.get("load"),
                      line.get("seed"),
                      line.get("scheme").asText(),
                      line.get("classRule").asText()))
              .json();
      for (String field :
          List.of("injected", "deadlocked", "packetHops", "acceptedLoad", "latencyMean")) {
        assertThat(line.get(field)).isEqualTo(alone.get(field));
      }
    }
  }

  @Test
  void threadsDoNotChangeTheOutput() {
    assertThat(run(GRID, "--threads", 5).out()).isEqualTo(run(GRID, "--threads", 1).out());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void shardsMergeIntoTheWhole(int first) {
    List<Path> files = Stream.of("a", "b", "c").map(folder::resolve).toList();
    for (int shard = 0; shard < 3; shard++) {
      run(GRID, "--shard", (first + shard) + "/3", "-o", files.get(shard));
    }
    assertThat(run("sweep --json --merge", files.toArray()).out()).isEqualTo(run(GRID).out());
    run("sweep --merge", files.get(0), files.get(2))
        .isRefused("of the sweep's 16 runs are missing");

    Path other = folder.resolve("other");
    run(GRID, "--buffer-size", 3, "-o", other);
    run("sweep --merge", files.get(0), other).isRefused("another sweep");
  }

  @Test
  void resumesAfterCutOffLineWithoutRedoingRuns() throws IOException {
    Path file = folder.resolve("runs.jsonl");
    String whole = run(GRID, "--threads", 1, "-o", file).out();
    List<String> lines = Files.readAllLines(file);
    // A changed figure shows that the run is read back and not done again.
    String marked = lines.get(0).replace("\"alarms\":0", "\"alarms\":77");
    Files.writeString(file, marked + "\n" + lines.get(1) + "\n" + lines.get(2).substring(0, 100));

    Run resumed = run(GRID, "-o", file);

    assertThat(resumed.err()).contains("after 2 finished runs");
    assertThat(resumed.out()).isEqualTo(whole.replace(lines.get(0), marked)).isNotEqualTo(whole);
    assertThat(Files.readAllLines(file))
        .containsExactlyInAnyOrderElementsOf(resumed.out().lines().toList());
  }

  @Test
  void fileThatHoldsSomethingElseIsLeftAlone() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes"), "{\"format\":1,\"mine\":true}");
    run(GRID, "-o", notes).isRefused("notes: line 1", "not a sweep's run");
    assertThat(notes).hasContent("{\"format\":1,\"mine\":true}");

    Path runs = folder.resolve("runs");
    run(GRID, "-o", runs);
    String before = Files.readString(runs);
    run(GRID, "--seed", 9, "-o", runs).isRefused("other input or options");
    assertThat(runs).hasContent(before);
  }

  @Test
  void runTooShortToTellIsNeitherStableNorSaturated() {
    String sweep = "sweep mesh:8x8 --scheme compact --traffic transpose --loads 0.13,0.15";
    assertThat(run(sweep).out()).contains("Saturates between loads 0.13 and 0.15");
    assertThat(run(sweep + " --packets 10").out())
        .contains("No load was shown to be stable or to saturate.", "too short to tell");
    assertThat(run(sweep + " --packets 10 --json --summary").out())
        .contains("\"stableLoad\":null", "\"saturationLoad\":null", "\"inconclusive\":1");
  }

  @Test
  void summaryHasIntervalsAndTheSaturationPoint() {
    // The two links of the line carry at most load 1.
    String sweep = "sweep line:2 --loads 0.3:1.5:0.3 --seeds 3 --packets 20000";
    double[] accepted =
        run(sweep, "--json").jsonLines().stream()
            .limit(3)
            .mapToDouble(line -> line.get("acceptedLoad").asDouble())
            .toArray();
    double mean = (accepted[0] + accepted[1] + accepted[2]) / 3;
    double squares = Arrays.stream(accepted).map(x -> (x - mean) * (x - mean)).sum();

    JsonNode curve = run(sweep, "--json", "--summary").exits(0).json();

    assertThat(curve.at("/points/0/acceptedLoad/halfWidth").asDouble())
        .isCloseTo(4.3027 * Math.sqrt(squares / 2 / 3), withinPercentage(0.01));
    assertThat(curve.get("peakAcceptedLoad").asDouble()).isCloseTo(1, withinPercentage(0.1));
    assertThat(run(sweep).out()).contains("Saturates between loads 0.9 and 1.2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--shard 3/2 | from 1 to N",
        "--shard 1 | I/N",
        "--loads 0.1,0 | above 0",
        "--loads 1:0:1 | rising",
        "--seeds 0 | from 1",
        "--threads 0 | at least 1",
        "--traffic transpose | partner"
      })
  void badOptionsAreRefused(String options, String cause) {
    run("sweep ring:5 " + options).isRefused(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"loads\": [0.1, 0]", "\"seeds\": 0"})
  void scenarioRangesNameTheirLine(String member) throws IOException {
    Path scenario =
        Files.writeString(folder.resolve("s.json"), "{\"input\": \"ring:4\",\n" + member + "}");
    run("sweep --scenario", scenario).isRefused("s.json: line 2", "must be");
  }

  /** A file resumes only under its own fingerprint. These are what release 0.1.0 prints. */
  @ParameterizedTest
  @CsvSource({
    "fdd005b6ced1e30b, ring:5 --scheme ils --root 0 --classes hops --packets 20",
    "d070ec38df30c3b0, line:4 --scheme tree --root 0 --classes none --buffers node --recovery probes --traffic hotspot --burst 4 --packets 20",
    "94267f1e9617da01, abilene --scheme tree --root Denver --classes structured --flow-control pfc --delay 1us --duration 50us --warmup 5us"
  })
  void fingerprintsOutliveARelease(String fingerprint, String options) {
    Object[] words = ("sweep --loads 0.1 --json " + options).split(" ", -1);
    assertThat(frond(words).json().get("sweep").asText()).isEqualTo(fingerprint);
  }
}
