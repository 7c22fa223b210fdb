package frond.routing.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictsTest {

  @ParameterizedTest
  @CsvSource({"ring:9,LINK,9", "ring:9,NODE,2", "line:9,LINK,0", "line:9,NODE,2", "ring:3,LINK,0"})
  void oneClassOnTextbookNetworks(String spec, BufferModel buffers, int cycle) {
    ClassRequest none = ClassRequest.DEFAULT.withScheme(ClassScheme.NONE).withBuffers(buffers);
    Plan plan = Planner.plan(Topologies.get(spec), RoutingRequest.DEFAULT, none, Progress.NONE);
    assertThat(Verifier.verify(plan, Progress.NONE).cycle()).hasSize(cycle);
  }

  @ParameterizedTest
  @CsvSource({"line:200000,ILS", "torus:400x500,TREE"})
  void provesTablesOnALargeForestWithoutWalkingItsPairs(String spec, Scheme scheme) {
    RoutingRequest request = RoutingRequest.of(scheme).withRoot("0");
    Plan plan = Planner.plan(Topologies.get(spec), request, ClassRequest.DEFAULT, Progress.NONE);
    Verification verification = Verifier.verify(plan, Progress.NONE);
    assertThat(verification.passed()).isTrue();
    assertThat(verification.delivery().pairs()).isEqualTo(200_000L * 199_999);
  }

  @Test
  void refusesWhatWouldTakeTooLong() {
    RoutingRequest request = RoutingRequest.of(Scheme.ILS).withRoot("0");
    Routes routes = Router.route(Topologies.get("ring:200000"), request, Progress.NONE);
    Plan plan = new Plan("ils", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
    assertThatThrownBy(() -> Verifier.verify(plan, Progress.NONE))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the limit is 10,000,000,000");
  }
}
