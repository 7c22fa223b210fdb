package frond.controller.app.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.controller.app.fabric.FabricPlanner.Aim;
import frond.controller.app.fabric.FabricPlanner.Outcome;
import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Survey;
import frond.openflow.fabric.Wiring;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.NetworkGraph;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Changeover;
import frond.topologies.Topologies;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FabricPlannerTest {
  private static final Handover.InForce NOTHING = new Handover.InForce(List.of(), 0);
  private static final Fabric ABILENE = fabric("abilene");

  @ParameterizedTest
  @EnumSource(names = {"SHORTEST", "COMPACT", "BALANCED", "BOUNDED"})
  void addressesStayThroughAnyFailureAndTheFirstPlanComesBack(Scheme scheme) {
    Request settings = Request.DEFAULT.with(RoutingRequest.of(scheme).withEffort(0.1));
    Outcome whole = plan(FabricPlanner.of(settings, Optional.empty()), survey(ABILENE));
    for (DeviceLink link : ABILENE.links()) {
      Outcome repaired = plan(whole.next(), survey(ABILENE, link));
      assertThat(repaired.compromise()).isNull();
      assertThat(repaired.handover().plan().fabric().links()).hasSize(26).doesNotContain(link);
      assertThat(addresses(repaired.handover().plan()))
          .isEqualTo(addresses(whole.handover().plan()));
      assertThat(plan(repaired.next(), survey(ABILENE)).handover().plan())
          .isSameAs(whole.handover().plan());
    }
  }

  @Test
  void theExpectedPlanIsInstalledAsItIsAndOtherSwitchesAreAddedToIt() {
    VerifiedPlan expected = VerifiedPlan.of(fabric("line:3"), Request.DEFAULT, Progress.NONE);
    FabricPlanner planner = FabricPlanner.of(Request.DEFAULT, Optional.of(expected));
    assertThat(plan(planner, survey(fabric("line:3"))).handover().plan()).isSameAs(expected);
    assertThat(plan(planner, survey(fabric("line:4"))).handover().plan().plan().topology().nodes())
        .extracting(node -> node.name())
        .containsExactly("0", "1", "2", "s4");
  }

  @Test
  void settingsThatCannotBeMetGiveWayUnlessTheyAreOnTrial() {
    Request hops = Request.DEFAULT.with(ClassRequest.DEFAULT.withScheme(ClassScheme.HOPS));
    FabricPlanner planner = FabricPlanner.of(hops, Optional.empty());
    Survey line = survey(fabric("line:12"));
    Outcome outcome = plan(planner, line);
    assertThat(outcome.handover().plan().verification().passed()).isTrue();
    assertThat(outcome.compromise()).contains("hops", "default");
    assertThat(plan(outcome.next(), line).compromise()).isEqualTo(outcome.compromise());
    assertThatThrownBy(() -> planner.plan(line, NOTHING, Aim.TRY_SETTINGS, Progress.NONE))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aRootThatHasNotConnectedIsReportedAndUsedOnceItHas() {
    Request rooted = Request.DEFAULT.with(RoutingRequest.of(Scheme.ILS).withRoot("s4"));
    Outcome early = plan(FabricPlanner.of(rooted, Optional.empty()), survey(fabric("line:3")));
    assertThat(early.compromise()).contains("s4");
    Outcome late = plan(early.next(), survey(fabric("line:4")));
    assertThat(late.compromise()).isNull();
    assertThat(late.handover().plan().plan().routes().label(3)).isZero();
  }

  @Test
  void backupsThatDoNotFitGiveWayAndLengthenNoRoute() {
    Request two = Request.DEFAULT.with(RoutingRequest.of(Scheme.SHORTEST)).within(2);
    Survey ring = survey(fabric("ring:9"));
    Plan plain = plan(FabricPlanner.of(two, Optional.empty()), ring).handover().plan().plan();
    Outcome asked = plan(FabricPlanner.of(FabricPlanner.withBackups(two), Optional.empty()), ring);
    Plan installed = asked.handover().plan().plan();
    assertThat(installed.isProtected()).isFalse();
    IntStream.range(0, 9)
        .forEach(
            node ->
                assertThat(installed.routes().table(node)).isEqualTo(plain.routes().table(node)));
    assertThat(asked.compromise()).contains("without backups", "3 classes");
  }

  @Test
  void theSettingsSayWhetherAnExpectedPlanHasBackups() {
    VerifiedPlan plain = VerifiedPlan.of(ABILENE, Request.DEFAULT, Progress.NONE);
    FabricPlanner adding =
        FabricPlanner.of(FabricPlanner.withBackups(Request.DEFAULT), Optional.of(plain));
    VerifiedPlan guarded = plan(adding, survey(ABILENE)).handover().plan();
    assertThat(guarded.plan().isProtected()).isTrue();
    assertThat(guarded.plan().routes()).isEqualTo(plain.plan().routes());
    FabricPlanner taking = FabricPlanner.of(Request.DEFAULT, Optional.of(guarded));
    assertThat(plan(taking, survey(ABILENE)).handover().plan().plan()).isEqualTo(plain.plan());
  }

  @ParameterizedTest
  @EnumSource(names = {"COMPACT", "BALANCED", "ILS"})
  void noFirstFailureOfAProtectedPlanNeedsABridgeOrADrain(Scheme scheme) {
    Request settings = Request.DEFAULT.with(RoutingRequest.of(scheme).withEffort(0.1));
    Outcome whole =
        plan(
            FabricPlanner.of(FabricPlanner.withBackups(settings), Optional.empty()),
            survey(ABILENE));
    Plan intact = whole.handover().plan().plan();
    Handover.InForce inForce = new Handover.InForce(List.of(intact), 0);
    for (DeviceLink link : ABILENE.links()) {
      Handover next =
          whole
              .next()
              .plan(survey(ABILENE, link), inForce, Aim.KEEP_ROUTING, Progress.NONE)
              .handover();
      assertThat(next.method()).isEqualTo(Handover.Method.OVERLAP);
      assertThat(next.plan().plan().isProtected()).isTrue();
      assertThat(Changeover.isSafe(List.of(intact), next.plan().plan(), Progress.NONE)).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"1, true, 6", "5, false, 7"})
  void aBridgeKeepsOffTheLanesOfBackupsAndDoesWithoutItsOwnIfItMust(
      int taken, boolean guarded, int lanes) {
    Request shortest =
        FabricPlanner.withBackups(Request.DEFAULT.with(RoutingRequest.of(Scheme.SHORTEST)));
    VerifiedPlan next = VerifiedPlan.of(fabric("ring:9"), shortest, Progress.NONE);
    Handover.InForce inForce = new Handover.InForce(List.of(), taken);
    Plan bridge = Handover.of(next, false, inForce, Progress.NONE).bridge().orElseThrow().plan();
    assertThat(bridge.isProtected()).isEqualTo(guarded);
    assertThat(bridge.laneCount()).isEqualTo(lanes);
  }

  private static Outcome plan(FabricPlanner planner, Survey survey) {
    return planner.plan(survey, NOTHING, Aim.KEEP_ROUTING, Progress.NONE);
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
