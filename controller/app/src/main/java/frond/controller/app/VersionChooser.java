package frond.controller.app;

import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.CompiledPlan;
import frond.controller.app.rules.InstalledRules;
import frond.openflow.net.DeviceId;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Picks a plan's version: the one in force if the rules come out as they are, or else a free one.
 *
 * @param inForce the version that new packets get now
 * @param held each switch's transit rules for that version, where it has any
 * @param inUse the versions that any switch has rules for
 */
record VersionChooser(int inForce, Map<DeviceId, InstalledRules> held, Set<Integer> inUse) {
  CompiledPlan compile(VerifiedPlan plan) {
    CompiledPlan same = new CompiledPlan(plan, inForce);
    if (held.entrySet().stream()
        .allMatch(entry -> entry.getValue().isSameAs(same.transitRules(entry.getKey())))) {
      return same;
    }
    int free =
        IntStream.iterate(after(inForce), version -> version != inForce, VersionChooser::after)
            .filter(version -> !inUse.contains(version))
            .findFirst()
            .orElse(after(inForce));
    return new CompiledPlan(plan, free);
  }

  private static int after(int version) {
    return version % CompiledPlan.LAST_VERSION + 1;
  }
}
