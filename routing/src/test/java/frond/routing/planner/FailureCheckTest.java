package frond.routing.planner;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Changeover;
import frond.routing.scheme.Networks;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FailureCheckTest {
  private static final RoutingRequest ROUTING = RoutingRequest.of(Scheme.COMPACT).withEffort(0);

  static IntStream seeds() {
    return IntStream.range(0, 18);
  }

  private static List<FailureCheck.Outcome> check(Topology topology, ClassRequest classes) {
    Plan plan = Planner.plan(topology, ROUTING, classes, Progress.NONE);
    return FailureCheck.ofEachLink(plan, Progress.NONE);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void fewestAndStructuredClassesSurviveAnyOneFailure(int seed) {
    Topology topology = seed % 3 == 0 ? Networks.broken(seed) : Networks.untidy(seed);
    ClassRequest fewest =
        ClassRequest.DEFAULT.withBuffers(seed % 2 == 0 ? BufferModel.LINK : BufferModel.NODE);
    for (ClassRequest classes : List.of(fewest, fewest.withScheme(ClassScheme.STRUCTURED))) {
      assertThat(check(topology, classes))
          .hasSize(topology.linkCount())
          .allMatch(FailureCheck.Outcome::passed);
    }
  }

  @Test
  void twoSafePlansCanDeadlockTogether() {
    List<List<Changeover.Step>> cycles =
        check(Topologies.get("random-regular:16,3,1"), ClassRequest.DEFAULT.withMaxClasses(1))
            .stream()
            .map(FailureCheck.Repaired.class::cast)
            .filter(repaired -> repaired.cycle().isEmpty())
            .map(FailureCheck.Repaired::changeoverCycle)
            .filter(cycle -> !cycle.isEmpty())
            .toList();
    assertThat(cycles)
        .isNotEmpty()
        .allSatisfy(
            cycle -> assertThat(cycle).extracting(Changeover.Step::old).contains(true, false));
  }

  @Test
  void aFailureThatLeavesNoPlanIsAFinding() {
    // Without its chord, a one-way ring needs two classes.
    List<FailureCheck.Outcome> outcomes =
        check(TestTopologies.of("a>b b>c c>a a>c"), ClassRequest.DEFAULT.withMaxClasses(1));
    assertThat(outcomes.get(3)).isInstanceOf(FailureCheck.Unplannable.class);
  }
}
