package frond.cli.controller;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.plan.request.Scheme;
import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The controller on real Open vSwitch. The scenarios are in {@code mininet-scripts/scenarios}. */
class OpenVSwitchIT extends MininetFixture {
  @ParameterizedTest
  @ValueSource(strings = {"abilene", "torus:4x4", "fattree:4", "line:40"})
  void everySchemeLosesNoPingAndTakesTheTracedRoutes(String topology) throws Exception {
    for (Scheme scheme : Scheme.values()) {
      saveTraces(topology, scheme, "fewest");
    }
    followTraces(topology);
  }

  @Test
  void soDoesEverySchemeOnGeant2012() throws Exception {
    everySchemeLosesNoPingAndTakesTheTracedRoutes(
        SharedData.path("topologies/zoo-gml/Geant2012.gml").toString());
  }

  @Test
  void soDoWeightedParallelLinksUnderEveryKindOfClass() throws Exception {
    Path topology = folder.resolve("parallel.edges");
    Files.writeString(topology, "a b 1\na b 1\nb c 5\nb c 1\nc d 1\nd e 1\ne f 1\nf a 3\nd e 1\n");
    for (Scheme scheme : Scheme.values()) {
      saveTraces(topology.toString(), scheme, "fewest");
    }
    for (String classes : List.of("none", "hops", "structured", "destination")) {
      saveTraces(topology.toString(), Scheme.COMPACT, classes);
    }
    followTraces(topology.toString());
  }

  @Test
  void soDoesATopologyWithItsOwnHosts() throws Exception {
    Path topology = folder.resolve("hosts.dot");
    Files.writeString(
        topology,
        """
        graph {
          node [type=switch]; a; b; c; d;
          node [type=host]; w; x; y; z; v;
          w -- a -- b -- c -- d -- a; x -- a; y -- c; z -- c; v -- b;
        }
        """);
    saveTraces(topology.toString(), Scheme.BALANCED, "hops");
    saveTraces(topology.toString(), Scheme.ILS, "fewest");
    followTraces(topology.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "petersen",
        "exported_rules",
        "all_cores",
        "all_cores_discovered",
        "all_cores_exported",
        "awkward_hosts",
        "one_network_after_another",
        "floods_never_circle",
        "restarts",
        "new_labels",
        "without_controller",
        "exported_backups",
        "flapping",
        "peers_and_hosts",
        "beside_other_bridges"
      })
  void scenarioPasses(String name) throws Exception {
    scenario(name).exits(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"learning", "frond"})
  void whatWorksOnALearningSwitchWorksUnderFrond(String switching) throws Exception {
    RealPrograms.require("dhcpd", "dhcpcd");
    scenario("everyday_hosts", switching).exits(0);
  }

  @Test
  void mininetsOwnCommandTakesTheCustomFile() throws Exception {
    assertThat(scenario("custom_topology").exits(0).err())
        .contains("0% dropped (182/182 received)");
  }

  @Test
  void pingallPairsOnlyConnectedHosts() throws Exception {
    Path topology = Files.writeString(folder.resolve("two parts.edges"), "a b\nb c\nc a\nx y\n");
    Run run = mininet(topology.toString(), "--scheme", "ils", "--test", "pingall", "--json");
    assertThat(run.exits(0).out())
        .isEqualTo("{\"sent\": 8, \"received\": 8, \"cutOffPairs\": 12}\n");
  }

  @Test
  void iperfMovesData() throws Exception {
    JsonNode result =
        mininet("ring:4", "--test", "iperf", "--between", "1", "3", "--json").exits(0).json();
    assertThat(result.get("to").asText()).isEqualTo("3");
    assertThat(result.get("bitsPerSecond").asLong()).isPositive();
  }

  @Test
  void trafficComesBackAfterEachLinkFails() throws Exception {
    JsonNode result = mininet("ring:4", "--test", "link-failure", "--json").exits(0).json();
    assertThat(result.get("failures"))
        .hasSize(4)
        .allSatisfy(failure -> assertThat(failure.get("outageMs").asDouble()).isPositive());
  }

  @Test
  void badInputIsRefusedFromInsideThePrivateNetwork() throws Exception {
    mininet("line:12", "--classes", "hops", "--test", "pingall").isRefused("line:12", "classes");
  }
}
