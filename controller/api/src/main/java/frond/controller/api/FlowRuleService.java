package frond.controller.api;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.openflow.flow.FlowRule;
import frond.openflow.net.DeviceId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Rules on switches. The controller holds the truth and a switch only caches it: a rule that goes
 * missing is put back, and so is every rule when a switch connects again.
 *
 * <p>An application states all its rules for a switch, and the service sends the difference. It
 * leaves alone the rules of every application that has stated none, such as those of an earlier
 * run.
 *
 * <p>A rule with a timeout that expires is struck from its statement, and an {@link Event} tells of
 * it. Stating it again installs it again.
 */
public interface FlowRuleService extends EventSource<FlowRuleService.Event> {
  /**
   * A switch's rules have changed.
   *
   * @param expired the stated rules that have timed out, as they were last read
   */
  record Event(DeviceId device, List<FlowEntry> expired) {}

  ApplicationId registerApplication(String name);

  Optional<String> getApplicationName(ApplicationId application);

  /**
   * Makes these the application's only rules on a switch. New rules go in before old ones go out.
   *
   * @return done once they, or a later statement, have been read back from the switch; fails with a
   *     {@link SwitchException} if it refuses a rule or a group, lacks one, or disconnects
   */
  CompletableFuture<Void> setFlowRules(
      ApplicationId application, DeviceId device, Collection<FlowRule> rules);

  /**
   * The same, but done once the switch has answered without an error. Reading back takes time for
   * every rule that it holds, which is too much for frequent small changes. The next audit does it.
   */
  CompletableFuture<Void> setFlowRulesUnread(
      ApplicationId application, DeviceId device, Collection<FlowRule> rules);

  /**
   * Adds to the application's statement, and starts the timeouts of these rules afresh. One that
   * has stated nothing yet is taken to state what the switch holds of it.
   *
   * @return as for {@link #setFlowRules}, but only these rules count
   */
  CompletableFuture<Void> applyFlowRules(
      ApplicationId application, DeviceId device, Collection<FlowRule> rules);

  /**
   * Takes rules out of their owner's statement, if it has one, and off the switch.
   *
   * @return done once they have been found gone; the statement is changed even if this fails
   */
  CompletableFuture<Void> removeFlowRules(
      ApplicationId application, DeviceId device, Collection<FlowRule> rules);

  /** What each application has stated, whether or not the switch holds it. */
  Map<ApplicationId, List<FlowRule>> getStatedRules(DeviceId device);

  /** Forgets the statement, and leaves the switch as it is. */
  void releaseFlowRules(ApplicationId application, DeviceId device);

  /** Asks the switch for its rules. Those that a {@link FlowRule} cannot express are left out. */
  CompletableFuture<List<FlowEntry>> getFlowEntries(DeviceId device);
}
