package frond.controller.app;

import frond.controller.app.rules.CompiledPlan;
import frond.plan.request.Request;
import java.util.Optional;

/**
 * What the routing application is doing.
 *
 * @param installed the plan that new packets follow
 * @param switches how many switches hold it
 * @param problem why there is no plan for the network as it is, or none by the settings
 */
public record RoutingStatus(
    State state,
    Request settings,
    Optional<CompiledPlan> installed,
    int switches,
    Optional<String> problem) {
  /** The steps from a change to its end. */
  public enum State {
    /** No switch is connected. */
    WAITING,
    /** The network has changed, and the plan for it is not ready. */
    PLANNING,
    /** Rules are on their way to switches. */
    INSTALLING,
    /** The plan is in force; the rules of the one before are still there for its last packets. */
    DRAINING,
    /** The switches hold this plan's rules and no other's. */
    SETTLED
  }
}
