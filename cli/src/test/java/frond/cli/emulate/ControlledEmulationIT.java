package frond.cli.emulate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole chain: a controller, OpenFlow over loopback sockets, the switches and the engine. */
@Timeout(600)
class ControlledEmulationIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "ring:9"})
  void provokingTrafficDeadlocksWithoutClassesAndIsDeliveredWithThem(String input)
      throws IOException {
    Path flows = folder.resolve("flows.json");
    try (RunningController controller = new RunningController("--classes none " + input)) {
      JsonNode stuck =
          controller
              .emulate("ring:9 --traffic provoke --json --save-flows " + flows)
              .exits(1)
              .json();

      assertThat(stuck.get("deadlocked").asBoolean()).isTrue();
      assertThat(stuck.get("dropped").asLong()).isZero();
      assertThat(stuck.get("inFlight").asLong()).isPositive();
    }
    for (String traffic : List.of("provoke", flows.toString())) {
      try (RunningController controller = new RunningController(input)) {
        JsonNode safe = controller.emulate("ring:9 --json --traffic " + traffic).exits(0).json();

        assertThat(safe.get("deadlocked").asBoolean()).isFalse();
        assertThat(safe.get("delivered").asLong())
            .isPositive()
            .isEqualTo(safe.get("injected").asLong());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "abilene --paths 1",
        "torus:5x5 --buffers node --paths 1",
        "torus:9x9 --scheme ils"
      })
  void rulesGiveWhatThePlanBehindThemGives(String input) throws IOException {
    String run = input + " --load 0.6 --packets 4000 --json";
    JsonNode byPlan = Run.frond((Object[]) ("emulate " + run).split(" ", -1)).exits(0).json();
    try (RunningController controller = new RunningController(input)) {
      JsonNode byRules = controller.emulate(run).exits(0).json();

      assertThat(byRules.fieldNames()).toIterable().containsExactlyElementsOf(byPlan::fieldNames);
      for (String field :
          List.of("delivered", "packetHops", "acceptedLoad", "latencyMean", "links")) {
        assertThat(byRules.required(field)).as(field).isEqualTo(byPlan.required(field));
      }
    }
  }

  @Test
  void routesAreReadForPairsBeyondTheSampleToo() throws IOException {
    try (RunningController controller = new RunningController("--classes none")) {
      Run run = controller.emulate("ring:90 --traffic provoke --json").exits(1);
      assertThat(run.json().get("deadlocked").asBoolean()).isTrue();
      assertThat(run.err()).doesNotContain("only for a part");
    }
  }

  @Test
  void groupsSpreadTrafficAndAreReadBackAsSets() throws IOException {
    String input = "fattree:4,2 --scheme ecmp";
    try (RunningController controller = new RunningController(input)) {
      JsonNode result = controller.emulate(input + " --traffic all-to-all --json").exits(0).json();

      assertThat(result.get("delivered").asLong()).isEqualTo(16 * 15);
      assertThat(result.get("links"))
          .as("links that carry packets")
          .filteredOn(link -> link.get("packets").asLong() > 0)
          .hasSize(2 * 48);
    }
    try (RunningController controller =
        new RunningController("torus:4x4 --scheme ecmp --classes none")) {
      Run run = controller.emulate("torus:4x4 --traffic provoke --json");

      assertThat(run.err()).doesNotContain("only for a part");
      assertThat(run.json().get("dropped").asLong()).isZero();
    }
  }

  @Test
  void aTopologysOwnHostsAreUsed() throws IOException {
    Path topology = folder.resolve("hosts.dot");
    Files.writeString(
        topology,
        """
        graph {
          node [type=switch]; a; b; c; d; e; alone;
          node [type=host]; t; u; v; w; x; y; z;
          a -- b -- c -- d -- e -- a; a -- b; u -- a; v -- b; w -- c; x -- d; y -- e; z -- e; z -- a;
        }
        """);
    try (RunningController controller = new RunningController("")) {
      Run run = controller.emulate(topology + " --traffic all-to-all --json").exits(0);

      assertThat(run.json().get("delivered").asLong()).isEqualTo(30);
      assertThat(run.err()).contains("each host uses only its first link");
    }
  }

  @Test
  void theControllerRoutesRoundFailuresAndTakesRepairsIn() throws IOException {
    Path scenario = folder.resolve("failures.json");
    Files.writeString(
        scenario,
        """
        {"input": "ring:6", "duration": "4ms", "warmup": "3100us", "traffic": "tornado",
         "events": [{"at": "1ms", "fail": ["0", "1"]}, {"at": "2ms", "repair": ["0", "1"]},
                    {"at": "3ms", "fail": "3"}, {"at": "3001us", "repair": "3"}]}
        """);
    try (RunningController controller = new RunningController("")) {
      Run run = controller.emulate("--json --scenario " + scenario);
      JsonNode result = run.json();

      assertThat(run.err()).doesNotContain("going on");
      // Unrouted, the first failure alone would lose about 160 packets.
      assertThat(result.get("dropped").asLong()).isLessThan(20);
      assertThat(result.get("injected").asLong()).isGreaterThan(1500);
      assertThat(result.get("acceptedLoad").asDouble()).isBetween(0.08, 0.12);
    }
  }

  @Test
  void backupsCarryTheTrafficUntilTheControllerHearsOfAFailure() throws IOException {
    Path scenario = folder.resolve("late.json");
    Files.writeString(
        scenario,
        """
        {"input": "ring:7", "load": 0.2, "duration": "3ms", "reroute-after": "1ms",
         "events": [{"at": "500us", "fail": ["1", "2"]}]}
        """);
    try (RunningController controller = new RunningController("")) {
      JsonNode result = controller.emulate("--json --scenario " + scenario).json();

      // Without backups, about 320 are lost. A few in flight may outlast the old plan's rules.
      assertThat(result.at("/drops/link-down").asLong()).isLessThan(5);
      assertThat(result.get("dropped").asLong()).isLessThan(20);
      assertThat(result.get("delivered").asLong()).isGreaterThan(3000);
    }
  }

  @Test
  void osKenGetsPacketsThroughAndItsRoutesCanDeadlock() throws Exception {
    RealPrograms.require("osken-manager");

    Run light = underOsKen("torus:3x3", "--packets", 3000).exits(0);
    Run provoked = underOsKen("ring:7", "--traffic", "provoke").exits(1);

    assertThat(light.json().get("delivered").asLong()).isEqualTo(3000);
    assertThat(light.json().get("meanHops").asDouble()).isBetween(1.45, 1.55);
    assertThat(light.err()).isEmpty();
    assertThat(provoked.json().get("deadlocked").asBoolean()).isTrue();
  }

  private Run underOsKen(String input, String option, Object value) throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path application = SharedData.root().resolve("examples/controllers/shortest_paths.py");
    Path log = folder.resolve(port + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(
            "osken-manager",
            "--observe-links",
            "--ofp-listen-host=127.0.0.1",
            "--ofp-tcp-listen-port=" + port,
            application.toString());
    builder.environment().put("PYTHONDONTWRITEBYTECODE", "1");
    Process osKen = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      while (osKen.isAlive() && !Files.readString(log).contains("instantiating app")) {
        Thread.sleep(50);
      }
      return Run.frond(
          "emulate", input, option, value, "--json", "--controller", port, "--controller-quiet=3s");
    } finally {
      osKen.destroyForcibly().waitFor();
    }
  }
}
