package frond.routing.scheme.balanced;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Routes;
import frond.plan.request.Metric;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.judge.Judge;
import frond.routing.scheme.Oracle;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.SharedData;
import frond.topologies.testing.TestTopologies;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BalancedSchemeTest {
  private static final RoutingRequest BALANCED = RoutingRequest.of(Scheme.BALANCED);

  private static double busiest(Topology topology, RoutingRequest request) {
    Routes routes = Router.route(topology, request, Progress.NONE);
    Oracle.assertShortest(routes);
    return Judge.judge(routes, Metric.HOPS, request.demands(), Progress.NONE).load().busiest();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ring8",
        "ring16",
        "mesh4x4",
        "torus4x4",
        "torus8x8",
        "hypercube6",
        "random32",
        "random32-s7",
        "random64"
      })
  void matchesOpenSmsBestShortestPathEngine(String fabric) throws IOException {
    int best =
        Files.readAllLines(SharedData.path("fabrics/opensm.tsv")).stream()
            .map(line -> line.split("\t", -1))
            .filter(cells -> cells[0].equals(fabric) && cells[5].equals("1.0000"))
            .mapToInt(cells -> Integer.parseInt(cells[6]))
            .min()
            .orElseThrow();
    Topology topology = Topologies.get(SharedData.path("fabrics/" + fabric + ".edges").toString());
    assertThat(busiest(topology, BALANCED)).isLessThanOrEqualTo(best);
  }

  @Test
  void spreadsHostsOverAllSpines() {
    Topology fabric = TestTopologies.of("a-x a-y a-z b-x b-y b-z a-H1 a-H2 a-H3 b-H4 b-H5 b-H6");
    assertThat(busiest(fabric, RoutingRequest.DEFAULT)).isEqualTo(9);
    assertThat(busiest(fabric, BALANCED)).isEqualTo(3);
  }

  @Test
  void steersRoundALinkThatTheDemandsFill() {
    Topology square = TestTopologies.of("a-b b-c c-d d-a");
    for (int neighbour : new int[] {1, 3}) {
      Demands demands = new Demands(List.of(new Demand(0, neighbour, 10), new Demand(0, 2, 7.5)));
      assertThat(busiest(square, BALANCED.withDemands(demands))).isEqualTo(10);
    }
  }
}
