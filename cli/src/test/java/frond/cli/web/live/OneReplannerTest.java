package frond.cli.web.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.controller.app.fabric.FabricPlanner;
import frond.controller.app.fabric.Handover;
import frond.controller.app.fabric.VerifiedPlan;
import frond.emulator.failure.Failures;
import frond.emulator.failure.Incident;
import frond.emulator.failure.Timeline;
import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Survey;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.file.PlanFile;
import frond.routing.planner.Planner;
import frond.routing.planner.Replanner;
import frond.topologies.Topologies;
import frond.topologies.support.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whoever plans round failures holds the same plan, whether it began from options or a file. */
class OneReplannerTest {
  private static final List<String> OPTIONS =
      List.of(
          "",
          "--max-classes 1",
          "--scheme ils --root 3",
          "--scheme shortest --buffers node",
          "--max-stretch 1.5",
          "--scheme balanced --classes structured",
          "--scheme tree",
          "--minimize rules --effort 0.2");

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 2 * OPTIONS.size());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void afterAnySequenceOfFailuresAndRepairs(int seed) {
    Random random = new Random(seed * 7919L);
    List<String> input =
        List.of(
            ("random-regular:10,3," + seed + " " + OPTIONS.get(seed % OPTIONS.size()))
                .strip()
                .split(" ", -1));
    Path file = folder.resolve("plan.json");
    run("route", input, "-o", file);
    assertThat(run("verify", List.of(file.toString()), "--failures", 1, "--json").out())
        .isEqualTo(run("verify", input, "--failures", 1, "--json").out());

    Plan saved = PlanFile.read(file).orElseThrow();
    Plan fresh =
        Planner.plan(
            Topologies.get(input.get(0)),
            saved.request().routing(),
            saved.request().classes(),
            Progress.NONE);
    List<Incident> incidents = new ArrayList<>();
    List<Set<Integer>> stages = new ArrayList<>();
    Set<Integer> down = new TreeSet<>();
    for (int step = 1; step <= 8; step++) {
      int link = random.nextInt(4) * 3;
      incidents.add(
          new Incident(
              step,
              down.add(link) || !down.remove(link) ? Incident.Change.FAIL : Incident.Change.REPAIR,
              Incident.Part.LINK,
              link));
      stages.add(Set.copyOf(down));
    }
    List<List<Object>> expected =
        stages.stream()
            .map(
                links ->
                    contents(
                        new Replanner(fresh)
                            .replan(List.of(), links::contains, Progress.NONE)
                            .plan()))
            .toList();
    for (Plan intact : List.of(fresh, saved)) {
      assertThat(inEmulator(intact, incidents).map(OneReplannerTest::contents)).isEqualTo(expected);
      assertThat(inPage(intact, stages).map(OneReplannerTest::contents)).isEqualTo(expected);
      assertThat(inController(intact, stages).map(OneReplannerTest::contents)).isEqualTo(expected);
    }
    JsonNode checked =
        run("verify", input, "--failures", 1, "--json")
            .json()
            .get("failures")
            .get(incidents.get(0).index());
    assertThat(checked.get("classes").asInt())
        .isEqualTo(((ClassRule) expected.get(0).get(0)).count());
  }

  private static Run run(String command, List<String> input, Object... more) {
    return Run.frond(
        Stream.of(Stream.of(command), input.stream(), Stream.of(more))
            .flatMap(words -> words)
            .toArray());
  }

  private static List<Object> contents(Plan plan) {
    IntStream nodes = IntStream.range(0, plan.topology().nodeCount());
    return List.of(
        plan.classes(),
        plan.topology().linksDown(),
        nodes
            .mapToObj(node -> List.of(plan.routes().label(node), plan.routes().table(node)))
            .toList());
  }

  private static Stream<Plan> inEmulator(Plan intact, List<Incident> incidents) {
    return new Timeline(intact, new Failures(incidents, OptionalLong.of(0)))
        .updates().stream().map(update -> update.repair().plan());
  }

  private static Stream<Plan> inPage(Plan intact, List<Set<Integer>> stages) {
    OpenNetworks networks = new OpenNetworks();
    Choice opened = networks.add(Opened.of(intact));
    return stages.stream()
        .map(
            down ->
                new Choice(
                    opened.network(),
                    opened.scheme(),
                    opened.buffers(),
                    opened.classes(),
                    opened.protect(),
                    down))
        .map(choice -> networks.study(choice).plan(Progress.NONE));
  }

  private static Stream<Plan> inController(Plan intact, List<Set<Integer>> stages) {
    VerifiedPlan wired = VerifiedPlan.wired(intact, note -> {}, Progress.NONE);
    FabricPlanner planner = FabricPlanner.of(intact.request(), Optional.of(wired));
    List<Plan> plans = new ArrayList<>(List.of(wired.plan()));
    for (Set<Integer> down : stages) {
      Survey survey =
          new Survey(
              Set.of(), new Fabric(wired.plan().withLinksDown(down::contains).topology()).links());
      FabricPlanner.Outcome outcome =
          planner.plan(
              survey,
              new Handover.InForce(List.of(plans.get(plans.size() - 1)), 0),
              FabricPlanner.Aim.TRY_SETTINGS,
              Progress.NONE);
      planner = outcome.next();
      plans.add(outcome.handover().plan().plan());
    }
    return plans.stream().skip(1);
  }
}
