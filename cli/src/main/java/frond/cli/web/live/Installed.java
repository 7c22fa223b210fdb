package frond.cli.web.live;

import frond.cli.web.data.NetworkData;
import frond.cli.web.data.NetworkData.NodeData;
import frond.cli.web.data.VerdictData;
import frond.controller.app.RoutingApplication;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.rules.CompiledPlan;
import frond.openflow.fabric.Fabric;
import frond.plan.Plan;
import frond.topologies.support.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The plan that a controller has installed. The page reads all else from its REST API. */
final class Installed {
  /** The names and places that the plan gives to switches, by their ids, and the verdict on it. */
  record Switches(
      boolean geographic,
      Map<String, NodeData> nodes,
      @Nullable VerdictData verdict,
      List<String> warnings) {}

  private record Copy(Plan plan, Choice choice) {}

  private final RoutingApplication application;
  private @Nullable Copy last;

  Installed(RoutingApplication application) {
    this.application = application;
  }

  private Optional<VerifiedPlan> plan() {
    return application.status().join().installed().map(CompiledPlan::verified);
  }

  Switches switches() {
    Optional<VerifiedPlan> installed = plan().filter(Installed::hasSwitches);
    Fabric fabric = installed.map(VerifiedPlan::fabric).orElse(Fabric.EMPTY);
    boolean geographic = NetworkData.isGeographic(fabric.topology());
    Map<String, NodeData> nodes = new TreeMap<>();
    fabric
        .switches()
        .forEach(
            node ->
                nodes.put(
                    fabric.device(node).toString(),
                    NodeData.of(fabric.topology().node(node), geographic)));
    return new Switches(
        geographic,
        nodes,
        installed.map(each -> VerdictData.of(each.plan(), each.verification())).orElse(null),
        installed
            .map(each -> VerdictData.warnings(each.plan(), each.verification()))
            .orElse(List.of()));
  }

  private static boolean hasSwitches(VerifiedPlan installed) {
    return installed.plan().topology().nodeCount() > 0;
  }

  /** Opens a copy, so that nothing done in the page reaches a switch. */
  synchronized Choice open(OpenNetworks networks) {
    Plan plan =
        plan()
            .filter(Installed::hasSwitches)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "no plan is installed yet, since no switch has connected"))
            .plan();
    if (last == null || !last.plan().equals(plan) || !networks.has(last.choice())) {
      last = new Copy(plan, networks.add(Opened.of(plan)));
    }
    return last.choice();
  }
}
