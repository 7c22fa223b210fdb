package frond.routing.scheme;

import static org.assertj.core.api.Assertions.assertThat;

import frond.routing.plan.Routes;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RouterTest {
  static IntStream seeds() {
    return IntStream.range(0, 150);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everySchemeDeliversEveryPair(int seed) {
    Topology topology = Networks.untidy(seed);
    for (Scheme scheme : Scheme.values()) {
      Routes routes = Router.route(topology, RoutingRequest.of(scheme), Progress.NONE);
      assertThat(Oracle.journeys(routes))
          .allMatch(journey -> !scheme.isShortest() || journey.cost() == journey.least());
    }
    Oracle.assertShortest(
        Router.route(Networks.broken(seed), RoutingRequest.DEFAULT, Progress.NONE));
  }
}
