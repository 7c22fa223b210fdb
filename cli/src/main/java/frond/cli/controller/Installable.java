package frond.cli.controller;

import frond.cli.console.Console;
import frond.cli.options.PlanOptions;
import frond.controller.app.fabric.VerifiedPlan;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;

/** Reads an INPUT as a plan for real switches. */
public final class Installable {
  private Installable() {}

  public static VerifiedPlan load(String input, PlanOptions options, Console console) {
    Plan given =
        options
            .input(input, ClassRequest.DEFAULT.withMaxClasses(VerifiedPlan.MAX_CLASSES), console)
            .plan();
    return VerifiedPlan.wired(given, console::note, console.progress());
  }
}
