package frond.controller.app.fabric;

import frond.openflow.fabric.Fabric;
import frond.openflow.fabric.Wiring;
import frond.plan.Plan;
import frond.topologies.support.Progress;
import java.util.function.Consumer;

/** Lays a user's plan on the switches that its topology describes. */
public final class ExpectedPlan {
  private ExpectedPlan() {}

  /** The plan itself; or, where some of its links cannot be wired, a new one without them. */
  public static VerifiedPlan of(
      Plan given, RoutingSettings settings, Consumer<String> notes, Progress progress) {
    Fabric fabric = Wiring.of(given.topology(), notes);
    return fabric.topology().linkCount() == given.topology().linkCount()
        ? VerifiedPlan.of(fabric, given, progress)
        : VerifiedPlan.of(fabric, settings, progress);
  }
}
