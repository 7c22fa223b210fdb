package frond.cli.emulate;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmulateCommandTest {
  @TempDir private Path folder;

  private static Run emulate(String words, Object... more) {
    return frond(
        Stream.concat(Stream.of(("emulate " + words).split(" ", -1)), Stream.of(more)).toArray());
  }

  @ParameterizedTest
  @CsvSource({"link, indirect", "node, direct"})
  void ringDeadlocksWithOneClassAndDeliversWithThePool(String buffers, String kind) {
    String ring =
        "ring:9 --traffic uniform --load 1 --packets 100000 --seed 3 --json --buffers " + buffers;

    JsonNode stuck = emulate(ring, "--classes", "none").exits(1).json();
    assertThat(stuck.get("deadlocked").asBoolean()).isTrue();
    assertThat(stuck.at("/knot/kind").asText()).isEqualTo(kind);
    assertThat(stuck.at("/knot/cycle/0/from").isNull()).isEqualTo(buffers.equals("node"));
    assertThat(stuck.get("injected").asLong())
        .isEqualTo(stuck.get("delivered").asLong() + stuck.get("inFlight").asLong());

    JsonNode safe = emulate(ring, "--classes", "structured").exits(0).json();
    assertThat(safe.get("delivered").asLong()).isEqualTo(100_000);
    assertThat(safe.get("packetHops").asDouble())
        .isCloseTo(100_000 * safe.get("meanHops").asDouble(), withinPercentage(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"3000, 2", "3kB, 2", "3KiB, 3", "3k, 3", "0.003 MB, 2", "'3,001', 3"})
  void messageSizeTakesUnits(String size, int packets) {
    JsonNode result = emulate("line:2 --json --traffic shift --message-size", size).exits(0).json();
    assertThat(result.get("delivered").asInt()).isEqualTo(2 * packets);
    assertThat(result.get("completionTime").asDouble())
        .isCloseTo(packets * 1.2e-6, withinPercentage(1e-6));
  }

  @Test
  void personSeesTheKnot() {
    assertThat(emulate("ring:9 --load 1 --classes none").exits(1).out())
        .contains("DEADLOCK (indirect)", "a knot of 9 full buffers", "waits for");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uniform",
        "transpose",
        "bit-complement",
        "Tornado",
        "permutation",
        "hotspot --target 5",
        "incast --fan-in 3",
        "on-off",
        "all-to-all",
        "tornado --burst 4",
        "shift",
        "ring-allreduce --spread adaptive",
        "permutation --spread packet --flows-per-pair 4",
        "provoke",
        "uniform --arrivals bernoulli --packet-size 64:3,9000:1 --arbitration fifo",
        "uniform --flow-control pfc --delay 1us --bandwidth 100Gbps --arbitration round-robin"
      })
  void everyTrafficIsDeliveredByDefault(String traffic) {
    JsonNode result =
        emulate("torus:6x6 --json --packets 2,000 --traffic " + traffic).exits(0).json();
    assertThat(result.get("delivered").asLong()).isEqualTo(2000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ring:9", "ring:5", "line:3 --buffers node"})
  void savedProvokingFlowsReplayTheSameDeadlock(String network) {
    Path flows = folder.resolve("flows.json");
    Run first =
        emulate(network + " --classes none --json --traffic provoke --save-flows", flows).exits(1);
    assertThat(emulate(network + " --classes none --json --traffic", flows).out())
        .isEqualTo(first.out());
    emulate(network + " --traffic", flows).exits(0);
    assertThat(emulate(network + " --classes none --traffic provoke --packets 1e5").out())
        .contains("DEADLOCK");
  }

  @Test
  void provokingSafeRoutesClaimsNoDeadlock() {
    Run run = emulate("line:4 --classes none --traffic provoke --json").exits(0);
    assertThat(run.json().get("deadlocked").asBoolean()).isFalse();
    assertThat(run.err()).contains("no dependency cycle");
  }

  @Test
  void demandsAloneChooseTheirTraffic() {
    Path demands = SharedData.root().resolve("examples/emulator/demands.csv");
    assertThat(emulate("abilene --packets 1000 --demands", demands).exits(0).out())
        .contains("demands traffic");
  }

  @Test
  void filesHoldTheResultAndKeepNamesAsText() throws IOException {
    Path network = Files.writeString(folder.resolve("net.edges"), "=1+1 b\nb c\n");
    Path flows = Files.writeString(folder.resolve("flows.txt"), "=1+1 c 2\n");
    List<Path> files =
        Stream.of("run.csv", "links.csv", "classes.csv", "times.csv", "events.jsonl")
            .map(folder::resolve)
            .toList();

    frond(
            "emulate",
            network,
            "--traffic",
            flows,
            "--csv",
            files.get(0),
            "--csv-links",
            files.get(1),
            "--csv-classes",
            files.get(2),
            "--csv-flows",
            files.get(3),
            "--events",
            files.get(4))
        .exits(0);

    assertThat(Files.readAllLines(files.get(0)).get(0))
        .startsWith("injected,delivered")
        .contains("drops.loop");
    assertThat(Files.readAllLines(files.get(1)))
        .hasSize(5)
        .anyMatch(row -> row.startsWith("'=1+1,b,0,2,0.666"));
    assertThat(Files.readAllLines(files.get(2)).get(0)).isEqualTo("class,meanPackets,peakPackets");
    assertThat(Files.readAllLines(files.get(3)).get(1)).isEqualTo("'=1+1,c,2,0.0,2,0,3.6E-6");
    List<JsonNode> events = new Run(0, Files.readString(files.get(4)), "").jsonLines();
    assertThat(
            events.stream()
                .filter(event -> event.path("packet").asInt(-1) == 1)
                .map(
                    event -> event.get("event").asText() + "@" + event.get("time").asLong() / 1000))
        .containsExactly(
            "inject@1200",
            "send@1200",
            "store@2400",
            "send@2400",
            "release@3600",
            "store@3600",
            "release@3600",
            "deliver@3600");
  }

  @Test
  void scenarioSetsOptionsAndTheCommandLineWins() throws IOException {
    Files.writeString(folder.resolve("net.edges"), "a b\nb c\nc a\n");
    Files.writeString(folder.resolve("flows.txt"), "a b 1000 0 0.1\n");
    Path scenario =
        Files.writeString(
            folder.resolve("scenario.json"),
            """
            {"format": 1, "input": "net.edges", "traffic": "flows.txt", "rerouteAfter": "120us",
             "buffer-size": [2, 3], "directed": false, "events": [{"at": "1206us", "fail": ["a", "b"]}]}
            """);

    assertThat(
            emulate("--json --scenario", scenario).exits(1).json().at("/drops/link-down").asInt())
        .isEqualTo(10);
    assertThat(
            emulate("--json --reroute-after 60us --scenario", scenario)
                .json()
                .get("dropped")
                .asInt())
        .isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"lod\": 1 | 'lod' is no option",
        "\"load\": -1 | above 0",
        "\"buffer-size\": [2, 0] | at least 1 packet",
        "\"bandwidth\": \"0Gbps\" | bandwidth above 0",
        "\"pfc-pause\": 0 | PFC pauses at 1",
        "\"pfc-resume\": -1 | resumes at 0 or more",
        "\"pfc-headroom\": -1 | headroom is 0 or more",
        "\"duration\": \"0us\" | must be above 0",
        "\"recovery-timeout\": \"0us\" | must be above 0",
        "\"burst\": 0 | at least 1 packet",
        "\"hot-fraction\": 2 | from 0 to 1",
        "\"fan-in\": 0 | at least 1 sender",
        "\"max-classes\": 0 | at least 1",
        "\"max-entries\": 0 | at least 1",
        "\"max-stretch\": 0.5 | at least 1",
        "\"mean-stretch\": 0.5 | at least 1",
        "\"effort\": -1 | effort",
        "\"csv\": \"out.csv\" | belongs on the command line",
        "\"controller\": \"none\" | belongs on the command line",
        "\"input\": \"ring:5\" | given twice",
        "\"events\": [{\"at\": 3, \"fail\": \"1\"}] | needs a unit",
        "\"events\": [{\"at\": \"1us\", \"fail\": [0, 2]}] | no link joins '0' and '2'",
        "\"events\": [{\"at\": \"1us\", \"fail\": [0, 1], \"parallel\": 2}] | from 1 to 1",
        "\"events\": [{\"at\": \"1us\"}] | either 'fail' or 'repair'"
      })
  void scenarioFaultsNameTheirLine(String member, String cause) throws IOException {
    Path scenario =
        Files.writeString(folder.resolve("s.json"), "{\"input\": \"ring:4\",\n" + member + "}");
    emulate("--scenario", scenario).isRefused("s.json: line 2", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--load 0 | above 0",
        "--load NaN | not a number",
        "--packets -1 | whole number",
        "--traffic unifrom | none of uniform",
        "--delay 5 | needs a unit",
        "--bandwidth 0Gbps | bandwidth above 0",
        "--bandwidth 1e9Tbps | too fast",
        "--buffer-size 0 | at least 1",
        "--packet-size 1,500 | without a comma",
        "--pfc-headroom 1 | need --flow-control pfc",
        "--fan-in 2 | needs --traffic incast",
        "--traffic demands | has no demands",
        "--warmup 2ms --duration 1ms | longer than the warm-up",
        "--pcap x.pcap | go together",
        "--csv no/such/folder.csv | no such folder"
      })
  void badOptionsAreRefused(String options, String cause) {
    emulate("ring:4 " + options).isRefused(cause);
  }
}
