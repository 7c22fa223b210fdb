package frond.controller.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.controller.api.FlowRuleService;
import frond.controller.api.Futures;
import frond.controller.api.SwitchException;
import frond.controller.api.flow.ApplicationId;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The manager and its reconcilers, through the service. */
class FlowRuleManagerTest {
  private static final DeviceId ONE = new DeviceId(1);

  private final Rig rig = new Rig();
  private final FlowRuleService flows = rig.services.flows();
  private final ApplicationId ours = flows.registerApplication("ours");
  private final ApplicationId theirs = flows.registerApplication("theirs");
  private final Rig.Switch device = rig.connect(1);

  @Test
  void onlyTheDifferenceIsWrittenAndLaterTablesFillFirstAndEmptyLast() {
    assertThat(state(ours, rule(0, 1), rule(1, 1), rule(2, 1))).isCompleted();
    assertThat(device.writes).containsExactly("+2", "+1", "+0");
    device.writes.clear();

    assertThat(state(ours, rule(1, 1), rule(3, 1), rule(4, 1))).isCompleted();
    assertThat(device.writes).containsExactly("+4", "+3", "-0", "-2");
  }

  @Test
  void aRuleWithAnotherTreatmentReplacesTheOldOneWithoutAGap() {
    assertThat(state(ours, rule(0, 1))).isCompleted();
    assertThat(state(ours, rule(0, 2))).isCompleted();
    assertThat(device.writes).containsExactly("+0", "+0");
    assertThat(device.held()).containsExactly(rule(0, 2));
  }

  @Test
  void anUnreadStatementIsReadOnlyAfterARefusalOrAtTheAudit() {
    assertThat(state(ours, rule(0, 1))).isCompleted();
    int reads = device.reads;
    device.ignores = rule -> rule.table() == 2;
    CompletableFuture<Void> quick =
        flows.setFlowRulesUnread(ours, ONE, List.of(rule(1, 1), rule(2, 1)));
    rig.settle();
    assertThat(quick).isCompleted();
    assertThat(device.reads).isEqualTo(reads);

    device.ignores = rule -> false;
    rig.fireTimers();
    assertThat(device.held()).containsExactlyInAnyOrder(rule(1, 1), rule(2, 1));

    device.refuses = rule -> true;
    CompletableFuture<Void> refused = flows.setFlowRulesUnread(ours, ONE, List.of(rule(3, 1)));
    rig.settle();
    assertFails(refused, "TABLE_FULL");
  }

  @Test
  void statementsThatComeTogetherAreWrittenAsTheLast() {
    CompletableFuture<Void> first = flows.setFlowRules(ours, ONE, List.of(rule(0, 1)));
    assertThat(state(ours, rule(1, 1))).isCompleted();
    assertThat(first).isCompleted();
    assertThat(device.writes).containsExactly("+1");
  }

  @Test
  void rulesOfAnApplicationThatHasStatedNoneStay() {
    assertThat(state(theirs, rule(5, 1))).isCompleted();
    flows.releaseFlowRules(theirs, ONE);
    assertThat(state(ours, rule(0, 1))).isCompleted();
    assertThat(state(ours)).isCompleted();
    assertThat(device.held()).containsExactly(rule(5, 1));
  }

  @Test
  void ofTwoApplicationsWithOneMatchTheFirstKeepsIt() {
    assertThat(state(theirs, rule(0, 1))).isCompleted();
    assertFails(state(ours, rule(0, 2)), "another application");
    assertThat(device.held()).containsExactly(rule(0, 1));
  }

  @Test
  void aRefusalFailsOnlyItsOwnersStatement() {
    device.refuses = rule -> rule.table() == 7;
    CompletableFuture<Void> fine = flows.setFlowRules(theirs, ONE, List.of(rule(0, 1)));
    assertFails(
        state(ours, rule(7, 1), rule(8, 1)),
        "1 of the rules read back are not as written: TABLE_FULL");
    assertThat(fine).isCompleted();
  }

  @Test
  void aRuleThatASwitchDropsInSilenceIsNoticed() {
    device.ignores = rule -> true;
    assertFails(state(ours, rule(0, 1)), "it reported no error");
  }

  @Test
  void aStatementOutlastsASwitchThatDoesNotAnswer() {
    device.answers = false;
    assertFails(state(ours, rule(0, 1)), "no reply");
    device.answers = true;
    rig.fireTimers();
    assertThat(device.held()).containsExactly(rule(0, 1));
  }

  @Test
  void anAuditPutsBackWhatSomeoneDeletedAndOtherwiseWritesNothing() {
    assertThat(state(ours, rule(0, 1))).isCompleted();
    List<FlowRuleService.Event> events = new ArrayList<>();
    flows.addListener(events::add);
    rig.fireTimers();
    assertThat(events).isEmpty();

    device.rules.clear();
    rig.fireTimers();
    assertThat(device.held()).containsExactly(rule(0, 1));
    assertThat(events).containsExactly(new FlowRuleService.Event(ONE, List.of()));
  }

  @Test
  void largeSwitchesTakeTurnsAtBeingAudited() {
    Rig.Switch other = rig.connect(2);
    List<FlowRule> many =
        IntStream.range(0, 4000)
            .mapToObj(priority -> new FlowRule(0, priority, Selector.ALL, Treatment.DROP))
            .toList();
    CompletableFuture<Void> both =
        Futures.all(
            List.of(
                flows.setFlowRules(ours, ONE, many),
                flows.setFlowRules(ours, new DeviceId(2), many)));
    rig.settle();
    assertThat(both).isCompleted();
    device.reads = 0;
    other.reads = 0;

    rig.fireTimers();
    assertThat(List.of(device.reads, other.reads)).containsExactlyInAnyOrder(0, 1);
    rig.fireTimers();
    assertThat(List.of(device.reads, other.reads)).containsExactly(1, 1);
  }

  @Test
  void aSwitchGetsWhatWasStatedWhileItWasAwayAndNothingThatItStillHolds() {
    assertThat(state(ours, rule(0, 1))).isCompleted();
    rig.core.deviceDisconnected(ONE);
    assertFails(state(ours, rule(0, 1), rule(1, 1)), "is not connected");
    assertFails(flows.getFlowEntries(ONE), "is not connected");

    rig.connect(1, device);
    rig.settle();
    assertThat(device.writes).containsExactly("+0", "+1");
  }

  @Test
  void aRuleThatExpiresIsToldOfAndStaysAwayUntilItIsStatedAgain() {
    FlowRule brief = rule(0, 1).withIdleTimeout(60).withHardTimeout(600);
    List<FlowRule> expired = new ArrayList<>();
    flows.addListener(event -> event.expired().forEach(entry -> expired.add(entry.rule())));
    device.age = 60;
    assertThat(state(ours, brief, rule(1, 1))).isCompleted();

    device.rules.remove(brief.key());
    rig.core.ruleRemoved(ONE, ours.cookie());
    rig.settle();
    assertThat(expired).containsExactly(brief);
    rig.fireTimers();
    assertThat(device.held()).containsExactly(rule(1, 1));

    assertThat(state(ours, brief)).isCompleted();
    assertThat(device.held()).containsExactly(brief);
    assertThat(state(ours)).isCompleted();
    assertThat(expired).hasSize(1);
  }

  @Test
  void aSwitchThatComesBackEmptyGetsOnlyTheRulesThatCannotHaveExpired() {
    FlowRule lasting = rule(1, 1).withHardTimeout(600);
    device.age = 60;
    assertThat(state(ours, rule(0, 1).withHardTimeout(60), lasting)).isCompleted();
    rig.core.deviceDisconnected(ONE);
    Rig.Switch restarted = rig.connect(1);
    rig.settle();
    assertThat(restarted.held()).containsExactly(lasting);
  }

  @Test
  void aRuleThatExpiresWhileOthersAreWrittenFailsNoStatement() {
    FlowRule brief = rule(0, 1).withIdleTimeout(5);
    device.age = 5;
    assertThat(state(ours, brief)).isCompleted();
    device.rules.clear();
    assertThat(state(ours, brief, rule(1, 1))).isCompleted();
    assertThat(device.held()).containsExactly(rule(1, 1));
  }

  @Test
  void applyingKeepsAnEarlierRunsRulesRenewsTimeoutsAndAnswersOnlyForItsOwn() {
    FlowRule brief = rule(1, 1).withHardTimeout(60);
    assertThat(state(ours, rule(0, 1), brief)).isCompleted();
    flows.releaseFlowRules(ours, ONE);
    device.writes.clear();
    device.refuses = rule -> rule.table() == 7;

    CompletableFuture<Void> refused = flows.applyFlowRules(ours, ONE, List.of(rule(7, 1)));
    CompletableFuture<Void> renewed = flows.applyFlowRules(ours, ONE, List.of(brief));
    rig.settle();
    assertFails(refused, "TABLE_FULL");
    assertThat(renewed).isCompleted();
    assertThat(device.writes).containsExactly("+7", "+1");
    assertThat(device.held()).containsExactlyInAnyOrder(rule(0, 1), brief);
  }

  private CompletableFuture<Void> state(ApplicationId application, FlowRule... rules) {
    CompletableFuture<Void> done = flows.setFlowRules(application, ONE, List.of(rules));
    rig.settle();
    return done;
  }

  private static FlowRule rule(int table, int port) {
    return new FlowRule(table, 100, Selector.ALL, Treatment.output(new PortNumber(port)));
  }

  private static void assertFails(CompletableFuture<?> future, String words) {
    assertThatThrownBy(() -> future.getNow(null))
        .hasCauseInstanceOf(SwitchException.class)
        .hasMessageContaining(words);
  }
}
