package frond.routing.prefix;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.Goal;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.path.Distances;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Oracle;
import frond.routing.scheme.Router;
import frond.routing.scheme.compact.CompactScheme;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PrefixTiesTest {
  private static final RoutingRequest QUICK = RoutingRequest.of(Scheme.COMPACT).withEffort(0.05);

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  private static long rules(Routes routes) {
    return PrefixTables.of(routes).ruleCount();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void routesStayShortestUnderEitherGoal(int seed) {
    Router router = new Router(Networks.broken(seed), QUICK.withGoal(Goal.RULES), Progress.NONE);
    Oracle.assertShortest(router.routes(Scheme.COMPACT));
    Oracle.assertShortest(router.routes(Scheme.SHORTEST));
  }

  @Test
  void equalPortsSaveRulesAndByDefaultCostNoEntries() {
    Topology topology = Topologies.get("random-regular:64,4,1");
    Routes plain =
        CompactScheme.route(
                Distances.of(new Costs(topology, Metric.HOPS), Progress.NONE),
                QUICK.search(),
                Progress.NONE)
            .routes();
    Routes compact = Router.route(topology, QUICK, Progress.NONE);
    Routes fewest = Router.route(topology, QUICK.withGoal(Goal.RULES), Progress.NONE);
    assertThat(compact.entries()).isEqualTo(plain.entries());
    assertThat(rules(compact)).isLessThan(rules(plain)).isGreaterThan(rules(fewest));
  }
}
