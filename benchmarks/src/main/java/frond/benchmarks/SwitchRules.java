package frond.benchmarks;

import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.Pipeline;
import frond.controller.app.rules.StaticRules;
import frond.openflow.fabric.Layout;
import frond.openflow.fabric.Wiring;
import frond.openflow.flow.FlowRule;
import frond.plan.request.Request;
import frond.topologies.Topologies;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Locale;

/**
 * The rules that a switch holds, against the one for each host that routing by host needs. The
 * arguments are the topologies to try.
 */
public final class SwitchRules {
  private SwitchRules() {}

  public static void main(String[] args) {
    System.out.println(
        "| network | hosts a switch | route rules | all rules | one for each host | ratio |");
    for (String spec :
        args.length > 0 ? List.of(args) : List.of("abilene", "fattree:8", "torus:16x16")) {
      VerifiedPlan plan =
          VerifiedPlan.of(
              Wiring.of(Topologies.get(spec), note -> {}), Request.DEFAULT, Progress.NONE);
      for (int hosts : List.of(1, 10, 40)) {
        Layout layout = Layout.of(plan.fabric(), hosts);
        StaticRules compiled = new StaticRules(plan, layout);
        List<FlowRule> rules =
            layout.bridges().stream()
                .flatMap(bridge -> compiled.at(bridge.device()).stream())
                .toList();
        double switches = layout.bridges().size();
        System.out.printf(
            Locale.ROOT,
            "| %s | %d | %.1f | %.1f | %,d | %.3f |%n",
            spec,
            hosts,
            Pipeline.plannedIn(Pipeline.ROUTE, rules) / switches,
            rules.size() / switches,
            layout.stations().size(),
            rules.size() / switches / layout.stations().size());
      }
    }
  }
}
