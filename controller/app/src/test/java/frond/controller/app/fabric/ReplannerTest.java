package frond.controller.app.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.controller.app.fabric.Replanner.Aim;
import frond.controller.app.fabric.Replanner.Outcome;
import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Survey;
import frond.openflow.fabric.Wiring;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.NetworkGraph;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.topologies.Topologies;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplannerTest {
  private static final Fabric ABILENE = fabric("abilene");

  @ParameterizedTest
  @EnumSource(names = {"SHORTEST", "COMPACT", "BALANCED", "BOUNDED"})
  void addressesStayThroughAnyFailureAndTheFirstPlanComesBack(Scheme scheme) {
    RoutingSettings settings =
        RoutingSettings.DEFAULT.with(RoutingRequest.of(scheme).withEffort(0.1));
    Outcome whole = plan(Replanner.of(settings, Optional.empty()), survey(ABILENE));
    for (DeviceLink link : ABILENE.links()) {
      Outcome repaired = plan(whole.next(), survey(ABILENE, link));
      assertThat(repaired.compromise()).isNull();
      assertThat(repaired.plan().fabric().links()).hasSize(26).doesNotContain(link);
      assertThat(addresses(repaired.plan())).isEqualTo(addresses(whole.plan()));
      assertThat(plan(repaired.next(), survey(ABILENE)).plan()).isSameAs(whole.plan());
    }
  }

  @Test
  void theExpectedPlanIsInstalledAsItIsAndOtherSwitchesAreAddedToIt() {
    VerifiedPlan expected =
        VerifiedPlan.of(fabric("line:3"), RoutingSettings.DEFAULT, Progress.NONE);
    Replanner replanner = Replanner.of(RoutingSettings.DEFAULT, Optional.of(expected));
    assertThat(plan(replanner, survey(fabric("line:3"))).plan()).isSameAs(expected);
    assertThat(plan(replanner, survey(fabric("line:4"))).plan().plan().topology().nodes())
        .extracting(node -> node.name())
        .containsExactly("0", "1", "2", "s4");
  }

  @Test
  void settingsThatCannotBeMetGiveWayUnlessTheyAreOnTrial() {
    RoutingSettings hops =
        RoutingSettings.DEFAULT.with(ClassRequest.DEFAULT.withScheme(ClassScheme.HOPS));
    Replanner replanner = Replanner.of(hops, Optional.empty());
    Survey line = survey(fabric("line:12"));
    Outcome outcome = plan(replanner, line);
    assertThat(outcome.plan().verification().passed()).isTrue();
    assertThat(outcome.compromise()).contains("hops", "default");
    assertThat(plan(outcome.next(), line).compromise()).isEqualTo(outcome.compromise());
    assertThatThrownBy(() -> replanner.plan(line, Aim.TRY_SETTINGS, Progress.NONE))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aRootThatHasNotConnectedIsReportedAndUsedOnceItHas() {
    RoutingSettings rooted =
        RoutingSettings.DEFAULT.with(RoutingRequest.of(Scheme.ILS).withRoot("s4"));
    Outcome early = plan(Replanner.of(rooted, Optional.empty()), survey(fabric("line:3")));
    assertThat(early.compromise()).contains("s4");
    Outcome late = plan(early.next(), survey(fabric("line:4")));
    assertThat(late.compromise()).isNull();
    assertThat(late.plan().plan().routes().label(3)).isZero();
  }

  private static Outcome plan(Replanner replanner, Survey survey) {
    return replanner.plan(survey, Aim.KEEP_ROUTING, Progress.NONE);
  }

  private static Fabric fabric(String spec) {
    return Wiring.of(Topologies.get(spec), note -> {});
  }

  private static Survey survey(Fabric fabric, DeviceLink... failed) {
    List<DeviceLink> links = new ArrayList<>(fabric.links());
    for (DeviceLink link : failed) {
      links.removeAll(List.of(link, link.reversed()));
    }
    return Survey.of(
        new NetworkGraph(fabric.switches().mapToObj(fabric::device).toList(), links), any -> true);
  }

  private static int[] addresses(VerifiedPlan plan) {
    return IntStream.range(0, plan.plan().topology().nodeCount()).map(plan::address).toArray();
  }
}
