package frond.plan;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.IntervalTable.Entry;
import frond.plan.Trace.Outcome;
import frond.plan.Turns.Turn;
import frond.plan.request.BufferModel;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.testing.TestTopologies;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TraceTest {
  /** A plan in which each node sends everything out of one port. */
  private static Plan plan(String links, ClassRule classes, int... ports) {
    Topology topology = TestTopologies.of(links);
    List<IntervalTable> tables =
        Arrays.stream(ports).mapToObj(p -> IntervalTable.of(List.of(new Entry(0, 0, p)))).toList();
    Routes routes = new Routes(topology, IntStream.range(0, ports.length).toArray(), tables);
    return new Plan("test", Metric.HOPS, routes, BufferModel.LINK, classes);
  }

  private static List<Integer> classesAlongALine(ClassRule classes) {
    Trace trace = Trace.of(plan("a-b b-c c-d", classes, 0, 1, 1, 0), 0, 3);
    assertThat(trace.delivered()).isTrue();
    assertThat(trace.path()).containsExactly(0, 1, 2, 3);
    return trace.classes();
  }

  @Test
  void eachRuleGivesItsClasses() {
    assertThat(classesAlongALine(new ClassRule.Single())).containsExactly(0, 0, 0, 0);
    assertThat(classesAlongALine(new ClassRule.Hops(4))).containsExactly(0, 1, 2, 3);
    assertThat(classesAlongALine(new ClassRule.Structured(3))).containsExactly(0, 1, 2, 2);
    assertThat(classesAlongALine(new ClassRule.Destination(4))).containsExactly(3, 3, 3, 3);
  }

  @Test
  void turnThatNamesItsPortInWins() {
    Turns turns =
        new Turns(
            List.of(
                new Turn(1, Turns.ANY_PORT, 1, 0, 1),
                new Turn(2, Turns.ANY_PORT, 1, 1, 2),
                new Turn(2, 0, 1, 1, 3)));
    assertThat(classesAlongALine(turns)).containsExactly(0, 0, 1, 3);
    assertThat(turns.count()).isEqualTo(4);
  }

  @Test
  void failuresAreNamed() {
    ClassRule one = new ClassRule.Single();
    Trace loop = Trace.of(plan("a-b b-c", one, 0, 0, 0), 0, 2);
    assertThat(loop.outcome()).isEqualTo(Outcome.LOOP);
    assertThat(loop.path()).containsExactly(0, 1, 0);
    assertThat(Trace.of(plan("a>b", one, 0, 0), 1, 0).outcome()).isEqualTo(Outcome.NO_ROUTE);
    assertThat(Trace.of(plan("H1-H2 H2-H3", one, 0, 1, 0), 0, 2).outcome())
        .isEqualTo(Outcome.WRONG_HOST);
    assertThat(Trace.of(plan("H1-a a-H2", one, 0, 0, 0), 0, 2).outcome())
        .isEqualTo(Outcome.WRONG_HOST);
  }
}
