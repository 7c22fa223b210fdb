package frond.controller.app.rules;

import frond.controller.app.fabric.VerifiedPlan;
import frond.openflow.fabric.Layout;
import frond.openflow.fabric.Layout.Station;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Group;
import frond.openflow.net.DeviceId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A layout's rules for running without a controller. Its hosts get labels in static ARP entries, so
 * no switch needs a rule for another's hosts, and nothing is flooded.
 */
public final class StaticRules {
  private final CompiledPlan plan;
  private final Map<DeviceId, List<Station>> stationsByDevice;

  public StaticRules(VerifiedPlan verified, Layout layout) {
    plan = new CompiledPlan(verified, CompiledPlan.FIRST_VERSION);
    stationsByDevice =
        layout.stations().stream()
            .collect(Collectors.groupingBy(station -> station.host().location().device()));
  }

  /** In order of table, and highest priority first. */
  public List<FlowRule> at(DeviceId device) {
    List<FlowRule> rules = new ArrayList<>(Pipeline.FIXED_RULES);
    plan.linkPorts(device).forEach(port -> rules.add(Pipeline.admitLink(port)));
    rules.addAll(plan.stampLabelled(device));
    rules.addAll(plan.transitRules(device).unicast().rules());
    for (Station station : stationsByDevice.getOrDefault(device, List.of())) {
      rules.add(Pipeline.admit(station.host()));
      rules.add(Pipeline.deliver(station.host(), addressOf(station)));
    }
    rules.sort(Comparator.comparingInt(FlowRule::table).thenComparingInt(rule -> -rule.priority()));
    return rules;
  }

  /** They must be on the switch before its rules. */
  public List<Group> groupsAt(DeviceId device) {
    return plan.transitRules(device).groups();
  }

  /** What the other hosts need in their ARP caches. */
  public WireAddress addressOf(Station station) {
    return plan.addressAt(station.host().location(), station.number()).orElseThrow();
  }
}
