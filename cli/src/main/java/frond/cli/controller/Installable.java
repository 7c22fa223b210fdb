package frond.cli.controller;

import frond.cli.console.Console;
import frond.cli.options.PlanOptions;
import frond.controller.app.fabric.ExpectedPlan;
import frond.controller.app.fabric.RoutingSettings;
import frond.controller.app.fabric.VerifiedPlan;

/** An INPUT as a plan for real switches, and the settings by which to plan again. */
public record Installable(VerifiedPlan plan, RoutingSettings settings) {
  public static Installable load(String input, PlanOptions options, Console console) {
    PlanOptions.Input given = options.input(input, RoutingSettings.DEFAULT.classes(), console);
    RoutingSettings settings = new RoutingSettings(given.routing(), given.classes());
    VerifiedPlan wired = ExpectedPlan.of(given.plan(), settings, console::note, console.progress());
    wired.verification().delivery().cutOff().statement().ifPresent(console::note);
    return new Installable(wired, settings);
  }
}
