package frond.cli.controller;

import frond.cli.console.Console;
import frond.cli.options.PlanOptions;
import frond.controller.app.fabric.FabricPlanner;
import frond.controller.app.fabric.VerifiedPlan;
import frond.openflow.fabric.Layout;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.Request;
import frond.topologies.generate.Hosts;

/** Reads an INPUT as a plan for real switches. */
public final class Installable {
  private Installable() {}

  public static VerifiedPlan load(
      String input, PlanOptions options, int mostClasses, Console console) {
    Plan given =
        options
            .inputWithoutAddedHosts(
                input, ClassRequest.DEFAULT.withMaxClasses(mostClasses), console)
            .plan();
    VerifiedPlan wired = VerifiedPlan.wired(given, mostClasses, console::note, console.progress());
    wired.verification().delivery().cutOff().statement().ifPresent(console::note);
    return wired;
  }

  /** What a controller is asked for: backups too, unless the command line says otherwise. */
  static Request settings(Request request, PlanOptions options) {
    return options.choosesProtection() ? request : FabricPlanner.withBackups(request);
  }

  /** Where the topology has no hosts, each switch gets those of {@code --hosts}, or else one. */
  static Layout layOut(VerifiedPlan plan, PlanOptions options) {
    int hosts = options.readOptions().hosts();
    if (hosts > 0) {
      Hosts.requireNone(plan.fabric().topology());
    }
    return Layout.of(plan.fabric(), Math.max(1, hosts));
  }
}
