package frond.routing.planner;

import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.verify.Changeover;
import frond.routing.classes.RepairClasses;
import frond.routing.protect.Protector;
import frond.routing.scheme.Router;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Plans for a network on which links are down. The result depends only on the intact plan and on
 * which links those are, not on the order in which they failed. So the verifier, the emulator, the
 * page and the controller hold the same plan, and when the last link returns it is the intact one
 * again.
 *
 * <p>Labels, and routes that no failure touches, stay, unless the request leaves no room for that:
 * {@code tree} and {@code ils} label a new tree, {@code updown} ranks the switches anew, and bounds
 * or a limit on classes may move others. The repair of a protected plan is protected afresh.
 */
public final class Replanner {
  /**
   * The next plan, and the verifier's word on the change to it.
   *
   * @param overlapIsSafe whether its packets may enter before the old plans' have drained
   */
  public record Repair(Plan plan, boolean overlapIsSafe) {}

  private final Plan intact;
  private final RoutingRequest routing;
  private final ClassRequest classes;

  public Replanner(Plan intact) {
    this.intact = intact;
    routing = intact.request().routing();
    classes = intact.request().classes();
  }

  /**
   * Plans for these links being down, beside those that the intact plan knows of. Refuses if the
   * plan's request can no longer be kept.
   *
   * @param inForce the plans whose packets may still be on their way
   */
  public Repair replan(List<Plan> inForce, IntPredicate down, Progress progress) {
    Plan damaged = intact.withLinksDown(down.or(intact.topology()::isDown));
    boolean whole = damaged.topology().linksDown().equals(intact.topology().linksDown());
    Repair repair = whole ? new Repair(intact, false) : repair(damaged, progress);
    boolean proved = repair.overlapIsSafe() && inForce.stream().allMatch(intact::equals);
    return new Repair(repair.plan(), proved || Changeover.isSafe(inForce, repair.plan(), progress));
  }

  /** The plan, and whether it is known by now to be safe beside the intact one. */
  private Repair repair(Plan damaged, Progress progress) {
    Plan rerouted = damaged.withRoutes(routes(damaged, progress));
    if (intact.classes() instanceof ServiceLevels) {
      // Hosts keep their levels, and switches their lanes.
      return new Repair(Planner.reprotected(rerouted, classes.protection(), progress), false);
    }
    if (classes.scheme() != ClassScheme.FEWEST) {
      return new Repair(Planner.classed(rerouted, progress), false);
    }
    Optional<Plan> safe = safeBothWays(rerouted, progress);
    Plan own = safe.orElseGet(() -> Planner.classed(rerouted, progress));
    safe = safe.or(() -> safeBothWays(own, progress));
    return new Repair(safe.orElse(own), safe.isPresent());
  }

  private Routes routes(Plan damaged, Progress progress) {
    Topology topology = damaged.topology();
    Routes left = Rerouting.withoutDeadPorts(damaged.routes());
    boolean untouched =
        IntStream.range(0, topology.nodeCount())
            .allMatch(node -> left.table(node).equals(intact.routes().table(node)));
    if (untouched || intact.topology().isForest()) {
      return left;
    }
    RoutingRequest quick = routing.withEffort(0);
    if (routing.scheme().takesRoot()) {
      return Router.route(topology, quick, progress);
    }
    Routes mended = Rerouting.of(damaged, progress);
    return Planner.keepsBounds(damaged.withRoutes(mended), progress)
        ? mended
        : new Router(topology, quick, progress).boundedWith(mended.labels());
  }

  /** The plan as it is, or with other classes within the limit, if that is safe there and back. */
  private Optional<Plan> safeBothWays(Plan plan, Progress progress) {
    Optional<Plan> safe =
        Changeover.isSafe(List.of(intact, plan), intact, progress)
            ? Optional.of(plan)
            : RepairClasses.beside(intact, plan.routes(), progress)
                .filter(rule -> rule.count() <= classes.maxClasses())
                .map(rule -> plan.withClasses(classes, rule));
    return safe.map(found -> found.isProtected() ? found : Protector.protect(found, progress))
        .filter(found -> !found.isProtected() || found.laneCount() <= classes.maxClasses());
  }
}
