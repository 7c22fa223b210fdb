package frond.controller.app;

import frond.controller.app.rules.CompiledPlan;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** A compiled plan, and the switches that hold it. A switch that disconnects is out for good. */
final class Deployment {
  private final CompiledPlan compiled;
  private final Set<DeviceId> members;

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

  /** The members that others depend on. Nobody waits for the rest, so a stray peer delays none. */
  Set<DeviceId> linkedMembers() {
    return links().stream()
        .map(link -> link.src().device())
        .filter(members::contains)
        .collect(Collectors.toSet());
  }
}
