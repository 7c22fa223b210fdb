package frond.benchmarks;

import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.CompiledPlan;
import frond.controller.app.rules.Pipeline;
import frond.openflow.fabric.Layout;
import frond.openflow.fabric.Wiring;
import frond.openflow.flow.FlowRule;
import frond.openflow.net.DeviceId;
import frond.openflow.net.Host;
import frond.plan.request.Request;
import frond.topologies.Topologies;
import frond.topologies.support.Progress;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * The rules that the controller gives a switch, against the one for each host that routing by host
 * needs. The arguments are the topologies to try. One without hosts gets ten on each switch.
 */
public final class SwitchRules {
  private static final int HOSTS_A_SWITCH = 10;
  private static final int FEW_PEERS = 4;

  private SwitchRules() {}

  public static void main(String[] args) {
    System.out.println(
        "| network | hosts | route rules | hosts silent | 4 peers each | all to all |");
    for (String spec :
        args.length > 0 ? List.of(args) : List.of("abilene", "fattree:8,16", "torus:16x16")) {
      VerifiedPlan plan =
          VerifiedPlan.of(
              Wiring.of(Topologies.get(spec), note -> {}), Request.DEFAULT, Progress.NONE);
      CompiledPlan compiled = new CompiledPlan(plan, CompiledPlan.FIRST_VERSION);
      Layout layout = Layout.of(plan.fabric(), HOSTS_A_SWITCH);
      List<Host> hosts = layout.stations().stream().map(Layout.Station::host).toList();
      List<DeviceId> devices = layout.bridges().stream().map(Layout.Bridge::device).toList();
      List<FlowRule> transit =
          devices.stream()
              .flatMap(device -> compiled.transitRules(device).rules().stream())
              .toList();
      // Each switch also has two rules for floods, one for each link, and two for each of its
      // hosts.
      long silent =
          transit.size()
              + devices.size() * (Pipeline.FIXED_RULES.size() + 2L)
              + plan.fabric().links().size()
              + 2L * hosts.size();
      long withHosts = hosts.stream().map(host -> host.location().device()).distinct().count();
      double switches = devices.size();
      System.out.printf(
          Locale.ROOT,
          "| %s | %,d | %.1f | %.0f | %.0f | %,.0f |%n",
          spec,
          hosts.size(),
          Pipeline.plannedIn(Pipeline.ROUTE, transit) / switches,
          silent / switches,
          (silent + edgeRulesForFewPeers(hosts)) / switches,
          (silent + withHosts * hosts.size()) / switches);
    }
  }

  /** Each host talks to a few others at random, which answer. */
  private static int edgeRulesForFewPeers(List<Host> hosts) {
    Random random = new Random(1);
    Set<Map.Entry<DeviceId, Host>> rules = new HashSet<>();
    for (Host host : hosts) {
      random
          .ints(FEW_PEERS, 0, hosts.size())
          .mapToObj(hosts::get)
          .filter(peer -> !peer.equals(host))
          .forEach(
              peer -> {
                rules.add(Map.entry(host.location().device(), peer));
                rules.add(Map.entry(peer.location().device(), host));
              });
    }
    return rules.size();
  }
}
