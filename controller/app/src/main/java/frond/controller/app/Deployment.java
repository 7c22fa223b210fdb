package frond.controller.app;

import frond.controller.app.rules.CompiledPlan;
import frond.controller.app.rules.InstalledRules;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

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
   * Keeps its packets off the links that a later plan lacks, even if they return. The proof of the
   * changeover counts on that.
   */
  void keepTo(Set<DeviceLink> left) {
    links().stream()
        .filter(link -> !left.contains(link))
        .forEach(link -> closedPorts.add(link.src()));
  }

  InstalledRules transitRules(DeviceId device) {
    return compiled
        .transitRules(device)
        .closing(port -> closedPorts.contains(new ConnectPoint(device, port)));
  }

  /** The members that others depend on. Nobody waits for the rest, so a stray peer delays none. */
  Set<DeviceId> linkedMembers() {
    return links().stream()
        .map(link -> link.src().device())
        .filter(members::contains)
        .collect(Collectors.toSet());
  }
}
