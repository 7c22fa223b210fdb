package frond.controller.app;

import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.CompiledPlan;
import frond.controller.app.rules.CompiledPlan.Tag;
import frond.controller.app.rules.InstalledRules;
import frond.openflow.net.DeviceId;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Picks a plan's tag, changing no more than it must: nothing if the rules come out as they are, and
 * the generation only if some switch's address has changed.
 *
 * @param inForce the tag that new packets get now
 * @param held each switch's transit rules for that tag, where it has any
 * @param versionsInUse those that any switch has rules for
 */
record TagChooser(Tag inForce, Map<DeviceId, InstalledRules> held, Set<Integer> versionsInUse) {
  CompiledPlan compile(VerifiedPlan plan) {
    CompiledPlan same = new CompiledPlan(plan, inForce);
    if (held.entrySet().stream()
        .allMatch(entry -> entry.getValue().isSameAs(same.transitRules(entry.getKey())))) {
      return same;
    }
    Tag tag = inForce.nextVersion();
    for (int tries = 0; versionsInUse.contains(tag.version()) && tries < 4096; tries++) {
      tag = tag.nextVersion();
    }
    boolean sameAddresses =
        held.entrySet().stream()
            .allMatch(
                entry -> entry.getValue().endpoints().equals(addresses(plan, entry.getKey())));
    return new CompiledPlan(plan, sameAddresses ? tag : tag.nextGeneration());
  }

  private static Set<Integer> addresses(VerifiedPlan plan, DeviceId device) {
    Set<Integer> addresses = new HashSet<>();
    int node = plan.fabric().node(device).orElseThrow();
    plan.fabric().endpointsAt(node).forEach(endpoint -> addresses.add(plan.address(endpoint)));
    return addresses;
  }
}
