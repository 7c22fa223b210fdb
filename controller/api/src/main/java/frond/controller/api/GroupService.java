package frond.controller.api;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.GroupStatistics;
import frond.openflow.flow.Group;
import frond.openflow.net.DeviceId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Groups on switches, held and repaired as {@link FlowRuleService} holds rules. A group goes in
 * before the rules that are stated with it, and out after them.
 *
 * <p>A group has no cookie, so its id tells whose it is: see {@link ApplicationId#groupId}.
 */
public interface GroupService {
  /**
   * Makes these the application's only groups on a switch; of two with one id, the later counts.
   * Call it just before {@link FlowRuleService#setFlowRules}: they are confirmed and released with
   * those rules.
   *
   * @param groups with ids of the application's own, each after those that it sends to
   */
  void setGroups(ApplicationId application, DeviceId device, Collection<Group> groups);

  /**
   * Adds a group to the application's, or replaces the one with its id. Its failure is no obstacle.
   *
   * @param group with an id that is not {@linkplain ApplicationId#isReservedGroup reserved}
   * @return done once it has been read back from the switch
   */
  CompletableFuture<Void> putGroup(ApplicationId application, DeviceId device, Group group);

  /** Takes a group out of any statement and off the switch, with all the rules that send to it. */
  CompletableFuture<Void> removeGroup(DeviceId device, long id);

  CompletableFuture<List<GroupStatistics>> getGroupStatistics(DeviceId device);

  /** Asks the switch for its groups. Those that a {@link Group} cannot express are left out. */
  CompletableFuture<List<Group>> getGroups(DeviceId device);

  /**
   * Why a switch is unfit for groups: its features lack a type that was stated, or it did not take
   * a group. That holds until it connects anew.
   */
  Optional<String> getObstacle(DeviceId device);
}
