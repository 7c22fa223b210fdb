package frond.routing.scheme.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.routing.planner.Replanner;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Oracle;
import frond.routing.scheme.Router;
import frond.topologies.GraphView;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.alg.shortestpath.FloydWarshallShortestPaths;
import org.junit.jupiter.api.Test;

class BaselinesTest {
  private static Plan plan(Topology topology, RoutingRequest routing) {
    return Planner.plan(
        topology, routing, ClassRequest.DEFAULT.withScheme(ClassScheme.NONE), Progress.NONE);
  }

  @Test
  void ecmpHasEveryShortestPortAndAnEntryForEachDestination() {
    for (int seed = 0; seed < 30; seed++) {
      Topology topology = TestTopologies.connected(new Random(seed), 12, 14);
      Routes routes = Router.route(topology, RoutingRequest.of(Scheme.ECMP), Progress.NONE);
      var least = new FloydWarshallShortestPaths<>(GraphView.undirected(topology));
      assertThat(routes.entries()).isEqualTo(12 * 11);
      for (int node : topology.endpoints()) {
        for (IntervalTable.Entry entry : routes.table(node).entries()) {
          int to = routes.nodeWithLabel(entry.from());
          assertThat(entry.ports().ports().toArray())
              .isEqualTo(
                  IntStream.range(0, topology.degree(node))
                      .filter(
                          port ->
                              least.getPathWeight(topology.neighbour(node, port), to)
                                  < least.getPathWeight(node, to))
                      .toArray());
        }
      }
    }
  }

  @Test
  void upDownDeliversWithOneClassFromAnyRootAndAfterAFailure() {
    for (int seed = 0; seed < 200; seed++) {
      Topology topology = Networks.untidy(seed);
      String root = seed % 2 == 0 ? null : topology.nodeName(seed % topology.nodeCount());
      Plan plan = plan(topology, RoutingRequest.of(Scheme.UPDOWN).withRoot(root));
      Plan repaired =
          new Replanner(plan).replan(List.of(), link -> link == 1, Progress.NONE).plan();
      for (Plan each : List.of(plan, repaired)) {
        assertThat(Verifier.verify(each, Progress.NONE).passed()).as("seed %d", seed).isTrue();
      }
    }
  }

  @Test
  void upDownIsShortestOnAFatTreeButGoesRoundTheFarSideOfARing() {
    RoutingRequest upDown = RoutingRequest.of(Scheme.UPDOWN);
    Oracle.assertShortest(plan(Topologies.get("fattree:4,2"), upDown).routes());
    assertThat(Trace.of(plan(Topologies.get("ring:6"), upDown), 2, 4).path())
        .containsExactly(2, 1, 0, 5, 4);
  }
}
