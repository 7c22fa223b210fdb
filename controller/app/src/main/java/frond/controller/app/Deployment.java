package frond.controller.app;

import frond.controller.app.rules.CompiledPlan;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Treatment;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A compiled plan, and the switches that hold it. A switch that disconnects is out for good. */
final class Deployment {
  private final CompiledPlan compiled;
  private final Set<DeviceId> members;
  private final Set<ConnectPoint> closedPorts = new HashSet<>();

  Deployment(CompiledPlan compiled, Set<DeviceId> members) {
    this.compiled = compiled;
    this.members = new HashSet<>(members);
  }

  CompiledPlan compiled() {
    return compiled;
  }

  Set<DeviceId> members() {
    return members;
  }

  Set<DeviceLink> links() {
    return compiled.verified().fabric().links();
  }

  /**
   * Drops its packets at the links that a later plan lacks, even if they return. The proof of the
   * changeover counts on that.
   */
  void keepTo(Set<DeviceLink> left) {
    links().stream()
        .filter(link -> !left.contains(link))
        .forEach(link -> closedPorts.add(link.src()));
  }

  Stream<FlowRule> transitRules(DeviceId device) {
    return compiled.transitRules(device).stream()
        .map(
            rule ->
                rule.treatment().outputs().stream()
                        .anyMatch(port -> closedPorts.contains(new ConnectPoint(device, port)))
                    ? new FlowRule(rule.table(), rule.priority(), rule.selector(), Treatment.DROP)
                    : rule);
  }

  /** The members that others depend on. Nobody waits for the rest, so a stray peer delays none. */
  Set<DeviceId> linkedMembers() {
    return links().stream()
        .map(link -> link.src().device())
        .filter(members::contains)
        .collect(Collectors.toSet());
  }
}
