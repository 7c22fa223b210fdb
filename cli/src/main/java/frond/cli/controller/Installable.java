package frond.cli.controller;

import frond.cli.console.Console;
import frond.cli.options.PlanOptions;
import frond.controller.app.fabric.Fabric;
import frond.controller.app.fabric.RoutingSettings;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.app.fabric.Wiring;

/** An INPUT as a plan for real switches, and the settings by which to plan again. */
public record Installable(VerifiedPlan plan, RoutingSettings settings) {
  public static Installable load(String input, PlanOptions options, Console console) {
    PlanOptions.Input given = options.input(input, RoutingSettings.DEFAULT.classes(), console);
    RoutingSettings settings = new RoutingSettings(given.routing(), given.classes());
    Fabric fabric = Wiring.of(given.plan().topology(), console::note);
    boolean whole = fabric.topology().linkCount() == given.plan().topology().linkCount();
    return new Installable(
        whole
            ? VerifiedPlan.of(fabric, given.plan(), console.progress())
            : VerifiedPlan.of(fabric, settings, console.progress()),
        settings);
  }
}
