package frond.routing.planner;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Changeover;
import frond.plan.verify.Verifier;
import frond.routing.foreign.table.DestinationTables;
import frond.routing.judge.Judge;
import frond.routing.scheme.Networks;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReplannerTest {
  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  private static Plan plan(Topology topology, Scheme scheme, ClassRequest classes) {
    return Planner.plan(topology, RoutingRequest.of(scheme).withEffort(0), classes, Progress.NONE);
  }

  private static Replanner.Repair repair(Plan intact, IntPredicate down) {
    return new Replanner(intact).replan(List.of(intact), down, Progress.NONE);
  }

  @Test
  void importedTablesSpreadWhatAFailedUplinkCarried() {
    Topology fabric = Topologies.get("leafspine:9,9,9");
    // As OpenSM's ftree does, each host is reached by one spine.
    Routes routes =
        DestinationTables.routes(
            fabric,
            node -> {
              int[] up = portsTo(fabric, node, next -> !fabric.isHost(next));
              return host -> {
                int leaf = fabric.neighbour(host, 0);
                int[] down = portsTo(fabric, node, next -> next == host || next == leaf);
                return down.length > 0 ? down[0] : up[host % up.length];
              };
            });
    Plan intact =
        new Plan("imported", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
    int leaf = fabric.neighbour(fabric.endpoints()[0], 0);
    int uplink =
        fabric.linkOf(fabric.channel(leaf, portsTo(fabric, leaf, next -> !fabric.isHost(next))[0]));

    Plan next = repair(intact, link -> link == uplink).plan();
    int[] load = new int[fabric.channelCount()];
    for (int source : fabric.endpoints()) {
      for (int destination : fabric.endpoints()) {
        List<Integer> before = Trace.of(intact, source, destination).channels();
        List<Integer> after = Trace.of(next, source, destination).channels();
        assertThat(after.equals(before))
            .isEqualTo(before.stream().noneMatch(channel -> fabric.linkOf(channel) == uplink));
        after.stream().skip(1).limit(after.size() == 4 ? 2 : 0).forEach(channel -> load[channel]++);
      }
    }
    // 9 hosts and 72 others share the 8 uplinks that are left.
    assertThat(IntStream.of(load).max()).hasValue(9 * 72 / 8);
  }

  private static int[] portsTo(Topology topology, int node, IntPredicate neighbour) {
    return IntStream.range(0, topology.degree(node))
        .filter(port -> neighbour.test(topology.neighbour(node, port)))
        .toArray();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void repairsAreShortestAndSafeThereAndBackAndKeepWhatIsUntouched(int seed) {
    Topology topology = seed % 3 == 0 ? Networks.broken(seed) : Networks.untidy(seed);
    ClassRequest classes =
        ClassRequest.DEFAULT.withBuffers(seed % 2 == 0 ? BufferModel.LINK : BufferModel.NODE);
    for (Scheme scheme : List.of(Scheme.SHORTEST, Scheme.COMPACT, Scheme.BALANCED)) {
      Plan intact = plan(topology, scheme, classes);
      IntPredicate down = link -> link % 7 == seed % 7;
      Replanner.Repair repair = repair(intact, down);
      Plan next = repair.plan();
      assertThat(repair.overlapIsSafe()).isTrue();
      assertThat(Verifier.verify(next, Progress.NONE).passed()).isTrue();
      assertThat(Changeover.isSafe(List.of(next), intact, Progress.NONE)).isTrue();
      assertThat(Judge.judge(next, Progress.NONE).stretch().max()).isLessThanOrEqualTo(1);
      assertThat(next.request()).isEqualTo(intact.request());
      assertThat(next.routes().labels()).isEqualTo(intact.routes().labels());
      for (int source : topology.endpoints()) {
        for (int destination : topology.endpoints()) {
          List<Trace> before = Trace.every(intact, source, destination).toList();
          if (before.stream()
              .allMatch(
                  trace ->
                      trace.delivered()
                          && trace.channels().stream()
                              .map(topology::linkOf)
                              .noneMatch(down::test))) {
            assertThat(Trace.every(next, source, destination)).isEqualTo(before);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void everySchemeIsRepairedAndComesBack(Scheme scheme) {
    Plan intact = plan(Topologies.get("abilene"), scheme, ClassRequest.DEFAULT);
    for (int failed = 0; failed < intact.topology().linkCount(); failed++) {
      Plan next = repair(intact, Set.of(failed, (failed + 5) % 14)::contains).plan();
      assertThat(Verifier.verify(next, Progress.NONE).passed()).isTrue();
      assertThat(Planner.keepsBounds(next, Progress.NONE)).isTrue();
      assertThat(new Replanner(intact).replan(List.of(next), link -> false, Progress.NONE))
          .isEqualTo(new Replanner.Repair(intact, true));
    }
  }

  @ParameterizedTest
  @CsvSource({"1,false", "8,true"})
  void changeBetweenTwoRepairsHasTheVerifiersVerdict(int maxClasses, boolean anySafe) {
    Plan intact =
        plan(
            Topologies.get("random-regular:16,3,1"),
            Scheme.COMPACT,
            ClassRequest.DEFAULT.withMaxClasses(maxClasses));
    List<Boolean> verdicts = new ArrayList<>();
    Plan first = repair(intact, link -> link == 0).plan();
    for (int second = 1; second < intact.topology().linkCount(); second++) {
      Replanner.Repair repair =
          new Replanner(intact).replan(List.of(first), Set.of(second)::contains, Progress.NONE);
      assertThat(repair.overlapIsSafe())
          .isEqualTo(Changeover.cycle(first, repair.plan(), Progress.NONE).isEmpty());
      verdicts.add(repair.overlapIsSafe());
    }
    assertThat(verdicts).contains(anySafe);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void planOnHigherLanesIsSafeBesideAnyOther(int seed) {
    Topology topology = Networks.untidy(seed);
    ClassRequest classes =
        ClassRequest.DEFAULT.withBuffers(seed % 2 == 0 ? BufferModel.LINK : BufferModel.NODE);
    Plan old = plan(topology, Scheme.SHORTEST, classes);
    Plan next = plan(topology, Scheme.BALANCED, classes);
    Plan bridge =
        Planner.onLanesFrom(
                Math.max(old.classes().count(), next.classes().count()), next, Progress.NONE)
            .orElseThrow();
    assertThat(Changeover.isSafe(List.of(old), bridge, Progress.NONE)).isTrue();
    assertThat(Changeover.isSafe(List.of(bridge), next, Progress.NONE)).isTrue();
  }

  @Test
  void lineOfAnyLengthIsRepairedWithoutItsPairs() {
    Plan line = plan(Topologies.get("line:100000"), Scheme.COMPACT, ClassRequest.DEFAULT);
    Plan cut = repair(line, link -> link == 9).plan();
    assertThat(Verifier.verify(cut, Progress.NONE).delivery().cutOff().pairs())
        .isEqualTo(2 * 10 * 99_990);
  }
}
