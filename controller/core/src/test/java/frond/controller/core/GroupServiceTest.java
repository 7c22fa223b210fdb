package frond.controller.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.controller.api.flow.ApplicationId;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.flow.Selector;
import frond.openflow.flow.Treatment;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class GroupServiceTest {
  private static final DeviceId ONE = new DeviceId(1);

  private final Rig rig = new Rig();
  private final Rig.Switch datapath = rig.connect(1);
  private final ApplicationId ours = rig.services.flows().registerApplication("ours");

  private static Group group(long id, int port) {
    PortNumber out = PortNumber.of(port);
    return new Group(
        id, Group.Type.SELECT, List.of(new Bucket(1, out, List.of(new Action.Output(out)))));
  }

  /** States the group, and a rule for it at a priority of its own. */
  private CompletableFuture<Void> state(int number, int port) {
    Group group = group(ours.groupId(number), port);
    FlowRule rule =
        new FlowRule(0, number, Selector.ALL, Treatment.of(new Action.ToGroup(group.id())));
    rig.services.groups().setGroups(ours, ONE, List.of(group));
    CompletableFuture<Void> done = rig.services.flows().setFlowRules(ours, ONE, List.of(rule));
    rig.settle();
    return done;
  }

  @Test
  void aClientsRefusedGroupIsNoObstacleAndItsRulesSweepNoGroups() {
    ApplicationId client = ApplicationId.named("client");
    Group inItsRange = new Group(client.groupId(1), Group.Type.SELECT, List.of());
    datapath.groups.put(inItsRange.id(), inItsRange);
    CompletableFuture<Void> put =
        rig.services.groups().putGroup(client, ONE, new Group(1, Group.Type.ALL, List.of()));
    rig.settle();
    assertThat(put).isCompletedExceptionally();
    assertThat(rig.services.groups().getObstacle(ONE)).isEmpty();
    assertThat(datapath.groups).containsValue(inItsRange);
  }

  @Test
  void aGroupGoesInBeforeItsRuleAndOutAfterIt() {
    assertThat(state(1, 1)).isCompleted();
    assertThat(state(1, 2)).isCompleted();
    assertThat(state(2, 2)).isCompleted();

    assertThat(datapath.writes)
        .containsExactly("+group", "+0", "~group", "+group", "+0", "-0", "-group");
  }

  @Test
  void anAuditPutsOursBackAndLeavesOthersAlone() {
    assertThat(state(1, 1)).isCompleted();
    datapath.groups.clear();
    datapath.groups.put(7L, group(7, 3));

    rig.fireTimers();

    assertThat(datapath.groups.values())
        .containsExactlyInAnyOrder(group(7, 3), group(ours.groupId(1), 1));
  }

  @Test
  void aSwitchWithoutTheTypeIsSentNothingUntilItConnectsAnew() {
    datapath.groupTypes = Set.of();

    assertThatThrownBy(state(1, 1)::join).hasMessageContaining("no groups of type select");
    assertThat(datapath.writes).isEmpty();
    assertThat(rig.services.groups().getObstacle(ONE)).isPresent();

    Rig.Switch upgraded = rig.connect(1);
    rig.settle();

    assertThat(rig.services.groups().getObstacle(ONE)).isEmpty();
    assertThat(upgraded.writes).containsExactly("+group", "+0");
  }

  @Test
  void aRefusalIsAnObstacleToo() {
    datapath.roomForGroups = 0;

    assertThat(state(1, 1)).isCompletedExceptionally();
    assertThat(rig.services.groups().getObstacle(ONE))
        .hasValue("it did not take a group: OUT_OF_GROUPS");
  }
}
