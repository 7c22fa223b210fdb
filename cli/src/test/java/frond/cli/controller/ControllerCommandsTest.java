package frond.cli.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.controller.server.Controller;
import frond.controller.server.FloodlightProcess;
import frond.plan.request.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControllerCommandsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          controller --listen 70000 | HOST:PORT
          controller --listen 0 --rest 0.0.0.0:0 | needs a token
          controller --listen 0 --rest 0 --token-file absent | no such file
          controller --listen 0 --rest 0 --metric delay | needs an INPUT
          mininet ring:3 --test ping | pingall
          mininet ring:3 --test pingall --between 0 1 | --between
          mininet ring:3 --layout --hosts 0 | --hosts
          export-flows line:12 --classes hops | classes
          export-flows line:12 --classes hops --max-classes 20 | VLAN priority holds 8
          export-flows ring:3 --node x | no node is named
          """)
  void badUsageGetsOneMessage(String line, String words) {
    Run.frond((Object[]) line.split(" ", -1)).isRefused(words);
  }

  @Test
  void aPortInUseIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Run.frond("controller", "--listen", taken.getLocalPort(), "--rest", 0)
          .isRefused("cannot listen for OpenFlow", ":" + taken.getLocalPort());
    }
  }

  @Test
  void missingProgramsAreNamedByTheirPackages() throws IOException {
    for (String program : List.of("ethtool", "ip", "iperf", "ping", "unshare")) {
      assertThat(Files.createFile(folder.resolve(program)).toFile().setExecutable(true)).isTrue();
    }
    assertThatThrownBy(() -> MininetScripts.requireTools(folder.toString(), "root"))
        .hasMessageEndingWith("apt-get install mininet openvswitch-switch");
  }

  @Test
  void theLayoutHasShortNamesWhateverTheNodesAreCalled() throws IOException {
    Path file = Files.writeString(folder.resolve("long.csv"), "A very long name indeed,$(b)\n");
    JsonNode layout = Run.frond("mininet", file, "--layout", "--hosts", 2).exits(0).json();
    assertThat(layout.get("switches").get(1).toString())
        .isEqualTo("{\"name\":\"s2\",\"node\":\"$(b)\",\"id\":\"of:0000000000000002\"}");
    assertThat(layout.at("/hosts/3/at").toString()).isEqualTo("{\"bridge\":\"s2\",\"port\":3}");
    assertThat(layout.at("/hosts/3/ip").asText()).isEqualTo("10.0.0.4");
  }

  @Test
  void exportedRouteRulesAreThoseThatCompareCounts() {
    long exported =
        Run.frond("export-flows", "abilene", "--scheme", "ils", "--json")
            .exits(0)
            .jsonLines()
            .stream()
            .mapToLong(line -> line.get("routeRules").asLong())
            .sum();
    assertThat(Run.frond("compare", "abilene", "--json").exits(0).json().get("schemes"))
        .filteredOn(row -> row.get("scheme").asText().equals("ils"))
        .map(row -> row.get("rules").asLong())
        .containsExactly(exported);
  }

  @Test
  void aPlanFileGivesTheSameFilesAsItsTopology() throws IOException {
    Path plan = folder.resolve("plan.json");
    Run.frond("route", "ring:6", "-o", plan).exits(0);
    Run.frond("export-flows", plan, "-o", folder.resolve("flows")).exits(0);
    assertThat(
            Files.readString(folder.resolve("flows/s3.groups"))
                + Files.readString(folder.resolve("flows/s3.flows")))
        .isEqualTo(Run.frond("export-flows", "ring:6", "--node", 2).out())
        .contains("set_queue:1");
    assertThat(Files.readAllLines(folder.resolve("flows/ethers"))).hasSize(6);
  }

  @Test
  void floodlightOfReleaseOnePointTwoIsRefusedByName(@TempDir Path elsewhere) throws IOException {
    Path jar = elsewhere.resolve("floodlight-1.2.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("net/floodlightcontroller/core/Main.class"));
      out.putNextEntry(new JarEntry("net/floodlightcontroller/routing/Link.class"));
    }
    var installation = new FloodlightProcess.Installation(jar, jar, 0);
    assertThatThrownBy(
            () ->
                new FloodlightProcess(
                    installation,
                    Controller.Options.onLoopback(Request.DEFAULT, Optional.empty()),
                    (level, line) -> {}))
        .hasMessageContainingAll("floodlight-1.2.jar", "v1.2", "71fe8a7");
  }
}
