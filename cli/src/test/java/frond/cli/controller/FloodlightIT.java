package frond.cli.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.plan.request.Scheme;
import frond.topologies.testing.SharedData;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scenarios again, through the real Floodlight that FLOODLIGHT_JAR names. */
class FloodlightIT extends MininetFixture {
  private static final String JAR = System.getenv("FLOODLIGHT_JAR");

  @BeforeAll
  static void requireFloodlight() {
    assumeTrue(JAR != null, "FLOODLIGHT_JAR is not set");
  }

  @Override
  Map<String, String> environment() {
    return Map.of("SCENARIO_FLOODLIGHT", JAR);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "petersen",
        "all_cores",
        "awkward_hosts",
        "one_network_after_another",
        "floods_never_circle",
        "restarts",
        "new_labels",
        "without_controller",
        "manual_examples",
        "onos_habits",
        "own_api_on_loopback",
        "refuses_forwarding"
      })
  void scenarioPasses(String name) throws Exception {
    scenario(name).exits(0);
  }

  @Test
  void whatWorksOnALearningSwitchWorksHereToo() throws Exception {
    scenario("everyday_hosts", "frond").exits(0);
  }

  @Test
  void everySchemeTakesTheTracedRoutes() throws Exception {
    for (Scheme scheme : Scheme.values()) {
      saveTraces("abilene", scheme, "fewest");
    }
    saveTraces("abilene", Scheme.COMPACT, "hops");
    followTraces("abilene");
  }

  @Test
  void mininetCommandStartsIt() throws Exception {
    Run run = mininet("abilene", "--floodlight", JAR, "--test", "pingall", "--json");
    assertThat(run.exits(0).json().get("received").asInt()).isEqualTo(110);
  }

  @Test
  void anotherJarIsRefused() throws Exception {
    String other = SharedData.root().resolve("cli/target/frond.jar").toString();
    mininet("ring:3", "--floodlight", other, "--test", "pingall").isRefused("not Floodlight's jar");
  }

  @Test
  void losesNoPingBesideStockFloodlight() throws Exception {
    List<JsonNode> modules = scenario("beside_stock").exits(0).jsonLines();
    modules.forEach(System.out::println);
    assertThat(modules.get(1).get("received").asInt()).isEqualTo(380);
    assertThat(modules.get(1).get("receivedAfterFailures").asInt()).isEqualTo(380);
  }
}
