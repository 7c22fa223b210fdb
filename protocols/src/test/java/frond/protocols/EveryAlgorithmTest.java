package frond.protocols;

import static org.assertj.core.api.Assertions.assertThat;

import frond.protocols.check.Outcome;
import frond.protocols.runtime.Conditions;
import frond.protocols.testing.Checks;
import frond.topologies.testing.SharedData;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What holds of all the algorithms whose input is a topology. */
class EveryAlgorithmTest {
  static final List<String> NAMES =
      List.of(
          ("chandy-misra toueg netchange lelann-mutex lelann-mutex-tolerant ricart-agrawala misra"
                  + " lelann chang-roberts hirschberg-sinclair dolev-klawe-rodeh bully"
                  + " echo-election echo ghs tarry dfs dijkstra-scholten safra push-relabel")
              .split(" ", -1));

  @ParameterizedTest
  @FieldSource("NAMES")
  void keepsItsPropertiesOnRandomNetworks(String name) {
    for (int network = 0; network < 25; network++) {
      Checks checks = Checks.of(name, Checks.randomNetwork(network));
      checks.passesSeeds(8);
      checks.under(Conditions.LOCKSTEP).passesSeeds(1);
    }
  }

  @ParameterizedTest
  @FieldSource("NAMES")
  void keepsItsPropertiesOnRealBackbones(String name) {
    for (String network : List.of("Geant2012", "Interoute", "DialtelecomCz")) {
      Checks.of(name, SharedData.path("topologies/zoo-gml/" + network + ".gml").toString())
          .passesSeeds(1);
    }
  }

  @ParameterizedTest
  @FieldSource("NAMES")
  void copesWithAwkwardNetworks(String name) {
    for (String links :
        List.of(
            "a b",
            "a-b a-b",
            "a-b c-d d-e f",
            "a>b b>c c>a",
            "a>b c>b",
            "a-b:0 b-c:0 c-a:0",
            "a-b:0.1 b-c:0.2 a-c:0.3",
            "H1-H2",
            "H1-a H1-b a-H2 b-H3 a-c c-b",
            "a-H b-H")) {
      Checks.of(name, TestTopologies.of(links)).passesSeeds(5);
    }
    if (!name.equals("push-relabel")) {
      Checks.of(name, TestTopologies.of("alone")).passesSeeds(2);
    }
  }

  @ParameterizedTest
  @FieldSource("NAMES")
  void keepsItsPropertiesUnderEverySchedule(String name) {

    Checks checks = Checks.of(name, "line:3");
    assertThat(checks.with("--entries", 1).with("--work", 3).passesAllSchedules().tried())
        .isGreaterThan(3);
  }

  @ParameterizedTest
  @FieldSource("NAMES")
  void repeatsARunFromItsSeedAndFromItsSteps(String name) {
    Checks checks = Checks.of(name, "mesh:2x3");
    Outcome run = checks.passes(5);

    assertThat(checks.passes(5)).isEqualTo(run);
    assertThat(checks.checker().replay(5, run.steps(), "trace")).isEqualTo(run);
    assertThat(checks.passes(6).steps()).isNotEqualTo(run.steps());
  }

  @ParameterizedTest
  @FieldSource("NAMES")
  void hasAnObserverThatNoticesWhenAllMessagesAreLost(String name) {
    Conditions hopeless = Conditions.reliable(true).withLoss(new Conditions.Mishap(1, 1_000));

    assertThat(Checks.of(name, "ring:4").under(hopeless).checker().run(1).passed()).isFalse();
  }
}
