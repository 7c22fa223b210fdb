package frond.controller.core;

import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.api.flow.GroupStatistics;
import frond.controller.api.net.PortStatistics;
import frond.openflow.flow.Action;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.net.PortNumber;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A provider's connection to one switch. It is called on the controller's thread, where its futures
 * must complete too, each within a bounded time. The switch serves the calls in the order made.
 */
public interface Datapath {
  /** A rule and its owner. */
  record OwnedRule(ApplicationId application, FlowRule rule) {}

  /** Adds, then removes; done when the switch has done it all, and fails if it refused any. */
  CompletableFuture<Void> write(List<OwnedRule> added, List<OwnedRule> removed);

  /** Everyone's rules, or only the applications' if the others are too many to hold. */
  CompletableFuture<List<FlowEntry>> readRules();

  /** At least the rules whose cookies have the {@link ApplicationId#MARK}. */
  default CompletableFuture<List<FlowEntry>> readOwnRules() {
    return readRules();
  }

  /** Adds, modifies and then removes, in the order given, and ends as {@link #write} does. */
  CompletableFuture<Void> writeGroups(List<Group> added, List<Group> modified, List<Group> removed);

  CompletableFuture<List<Group>> readGroups();

  /** Empty if the switch keeps none. */
  default CompletableFuture<List<GroupStatistics>> readGroupStatistics() {
    return CompletableFuture.completedFuture(List.of());
  }

  /** The types of group that the switch has room for; none if it will not say. */
  CompletableFuture<Set<Group.Type>> readGroupTypes();

  CompletableFuture<List<PortStatistics>> readPortStatistics();

  /** A packet-out. {@code in} is {@link PortNumber#CONTROLLER} for a frame of the controller's. */
  void emit(PortNumber in, List<Action> actions, Frame frame);
}
