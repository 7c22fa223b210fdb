package frond.controller.app.fabric;

import frond.plan.Backups;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.routing.planner.Planner;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A plan, and a proved way to it from the plans whose packets are in the network.
 *
 * @param bridge the same routes on lanes that no other plan uses, to be in force in between
 */
public record Handover(VerifiedPlan plan, Method method, Optional<VerifiedPlan> bridge) {
  /** How the new packets get in, from best to worst. */
  public enum Method {
    /** Beside the old ones. */
    OVERLAP,
    /** By the bridge, until the old ones have drained. */
    BRIDGE,
    /** Not at all, until the old ones have drained. */
    DRAIN
  }

  /**
   * What may still have packets in the network.
   *
   * @param unknownLanes how many lanes an earlier run's rules use, whose plan is not known
   */
  public record InForce(List<Plan> plans, int unknownLanes) {}

  /** {@code overlapIsSafe} is the verifier's word on the known plans. */
  static Handover of(VerifiedPlan next, boolean overlapIsSafe, InForce inForce, Progress progress) {
    ClassRequest classes = next.plan().request().classes();
    if (classes.scheme() == ClassScheme.NONE || (overlapIsSafe && inForce.unknownLanes() == 0)) {
      return new Handover(next, Method.OVERLAP, Optional.empty());
    }
    int lanesTaken =
        Stream.concat(inForce.plans().stream(), Stream.of(next.plan()))
            .mapToInt(Plan::laneCount)
            .reduce(inForce.unknownLanes(), Math::max);
    Optional<VerifiedPlan> bridge =
        Planner.onLanesFrom(lanesTaken, next.plan(), progress)
            // Two seconds without backups cost less than a drain.
            .map(plan -> fits(plan) ? plan : plan.withBackups(Backups.NONE))
            .filter(Handover::fits)
            .map(plan -> next.followedBy(plan, progress));
    return new Handover(next, bridge.isPresent() ? Method.BRIDGE : Method.DRAIN, bridge);
  }

  private static boolean fits(Plan plan) {
    return plan.laneCount() <= plan.request().classes().maxClasses()
        && VerifiedPlan.classesOf(plan) <= VerifiedPlan.MAX_CLASSES;
  }
}
