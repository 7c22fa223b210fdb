package frond.routing.planner;

import frond.plan.Costs;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.TableSweep;
import frond.plan.UsedMoves;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Changeover;
import frond.routing.classes.RepairClasses;
import frond.routing.path.Distances;
import frond.routing.protect.Protector;
import frond.routing.scheme.Router;
import frond.routing.scheme.balanced.BalancedScheme;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Plans for a network on which links are down. The result depends only on the intact plan and on
 * which links those are, not on the order in which they failed. So the verifier, the emulator, the
 * page and the controller hold the same plan, and when the last link returns it is the intact one
 * again.
 *
 * <p>Labels, and routes that no failure touches, stay, unless the request leaves no room for that:
 * {@code tree} and {@code ils} label a new tree, {@code updown} ranks the switches anew, and bounds
 * or a limit on classes may move others. The repair of a protected plan is protected afresh.
 *
 * <p>What it learns of the intact plan it keeps, so later repairs cost only what they change.
 * Threads may share it.
 */
public final class Replanner {
  /** Packets are being lost while a repair is sought. */
  private static final double REPAIR_EFFORT = 0.1;

  private static final long MOST_LOOKUPS_TO_SEARCH = 20_000;
  private static final int FEW_LINKS = 2;

  /**
   * The next plan, and the verifier's word on the change to it.
   *
   * @param overlapIsSafe whether its packets may enter before the old plans' have drained
   */
  public record Repair(Plan plan, boolean overlapIsSafe) {}

  private final Plan intact;
  private final RoutingRequest routing;
  private final ClassRequest classes;
  private final boolean inForest;
  private @Nullable Rerouting rerouting;
  private @Nullable UsedMoves used;
  private @Nullable RepairClasses repairClasses;

  public Replanner(Plan intact) {
    this.intact = intact;
    routing = intact.request().routing();
    classes = intact.request().classes();
    inForest = intact.topology().isForest();
  }

  /**
   * Plans for these links being down, beside those that the intact plan knows of. Refuses if the
   * plan's request can no longer be kept.
   *
   * @param inForce the plans whose packets may still be on their way
   */
  public Repair replan(List<Plan> inForce, IntPredicate down, Progress progress) {
    Repair repair = repair(down, progress);
    boolean proved = repair.overlapIsSafe() && inForce.stream().allMatch(intact::equals);
    return new Repair(repair.plan(), proved || Changeover.isSafe(inForce, repair.plan(), progress));
  }

  /** The plan, and whether it is known by now to be safe beside the intact one. */
  Repair repair(IntPredicate down, Progress progress) {
    Plan damaged = intact.withLinksDown(down.or(intact.topology()::isDown));
    if (damaged.topology().linksDown().equals(intact.topology().linksDown())) {
      return new Repair(intact, false);
    }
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
    if (untouched || inForest) {
      return left;
    }
    RoutingRequest quick = routing.withEffort(0);
    if (routing.scheme().takesRoot()) {
      return Router.route(topology, quick, progress);
    }
    Rerouting.Damage damage = rerouting(progress).after(topology);
    Routes mended = balanced(damaged, left, damage, progress).orElseGet(() -> damage.mend(left));
    return Planner.keepsBounds(damaged.withRoutes(mended), progress)
        ? mended
        : new Router(topology, quick, progress).boundedWith(mended.labels());
  }

  /**
   * The balanced scheme's own search, which reads the whole network, where that is worth its time.
   */
  private Optional<Routes> balanced(
      Plan damaged, Routes left, Rerouting.Damage damage, Progress progress) {
    boolean slight =
        TableSweep.lookups(intact.topology()) > MOST_LOOKUPS_TO_SEARCH
            && intact.topology().workingLinkCount() - damaged.topology().workingLinkCount()
                <= FEW_LINKS
            && routing.demands() == null;
    if (routing.scheme() != Scheme.BALANCED || slight) {
      return Optional.empty();
    }
    Distances distances = Distances.of(new Costs(damaged.topology(), damaged.metric()), progress);
    RoutingRequest quick = routing.withEffort(Math.min(REPAIR_EFFORT, routing.search().effort()));
    return new BalancedScheme(distances, quick, progress)
        .repair(damaged.routes(), left, damage::served);
  }

  /** The plan as it is, or with other classes within the limit, if that is safe there and back. */
  private Optional<Plan> safeBothWays(Plan plan, Progress progress) {
    boolean incremental =
        plan.classes().equals(intact.classes()) && usedMoves(progress).isPresent();
    Optional<Plan> safe =
        !incremental && Changeover.isSafe(List.of(intact, plan), intact, progress)
            ? Optional.of(plan)
            : repairClasses(progress)
                .flatMap(search -> search.ruleFor(plan.routes(), progress))
                .filter(
                    rule -> rule.equals(intact.classes()) || rule.count() <= classes.maxClasses())
                .map(rule -> plan.withClasses(classes, rule));
    return safe.map(found -> found.isProtected() ? found : Protector.protect(found, progress))
        .filter(found -> !found.isProtected() || found.laneCount() <= classes.maxClasses());
  }

  private synchronized Rerouting rerouting(Progress progress) {
    if (rerouting == null) {
      rerouting = new Rerouting(intact, progress);
    }
    return rerouting;
  }

  /** Empty for other kinds of class rule, and in a forest, whose proofs need no walk at all. */
  synchronized Optional<UsedMoves> usedMoves(Progress progress) {
    if (used == null && !inForest && UsedMoves.suits(intact)) {
      used = new UsedMoves(intact, progress);
    }
    return Optional.ofNullable(used);
  }

  private synchronized Optional<RepairClasses> repairClasses(Progress progress) {
    if (repairClasses == null) {
      repairClasses =
          usedMoves(progress).map(moves -> new RepairClasses(intact, moves)).orElse(null);
    }
    return Optional.ofNullable(repairClasses);
  }
}
