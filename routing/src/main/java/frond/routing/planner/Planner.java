package frond.routing.planner;

import frond.plan.Backups;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Turns;
import frond.plan.request.Bounds;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Goal;
import frond.plan.request.Protection;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.classes.Classes;
import frond.routing.classes.Ties;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement;
import frond.routing.lanes.LaneRouter;
import frond.routing.protect.Protector;
import frond.routing.scheme.Router;
import frond.topologies.model.Demands;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.Collections;
import java.util.Optional;

/** Makes plans. It proves nothing: that is the verifier's job. */
public final class Planner {
  /** In a larger network, other ties are all but sure to load some link more. */
  private static final int MOST_NODES_TO_TRY_TIES = 200;

  private Planner() {}

  /** The default plan: balanced tables, free of deadlock with the fewest classes. */
  public static Plan plan(Topology topology) {
    return plan(topology, RoutingRequest.DEFAULT, ClassRequest.DEFAULT, Progress.NONE);
  }

  public static Plan plan(
      Topology topology, RoutingRequest routing, ClassRequest classes, Progress progress) {
    return plan(Router.route(topology, routing, progress), routing, classes, progress);
  }

  /** Completes the routes that {@code routing} gave. */
  public static Plan plan(
      Routes routes, RoutingRequest routing, ClassRequest classes, Progress progress) {
    Plan bare =
        new Plan(
            routing.scheme().toString(),
            new Request(routing, classes),
            spreadsOnOneLane(routes, routing, classes)
                ? LaneRouter.onOneLane(routes, routing, progress)
                : routes,
            new ClassRule.Single());
    if (routing.scheme() == Scheme.BALANCED
        && classes.maxClasses() == ClassRequest.NO_LIMIT
        && routes.topology().nodeCount() <= MOST_NODES_TO_TRY_TIES) {
      Plan retied = assign(bare, classes, Ties.KEEP_ENTRIES, progress);
      if (retied.routes().equals(routes) || loadsNoMore(retied, bare, progress)) {
        return retied;
      }
    }
    return classed(bare, progress);
  }

  /** Both between switches, against bandwidth, and on the busiest of all links. */
  private static boolean loadsNoMore(Plan plan, Plan other, Progress progress) {
    Demands demands = plan.request().routing().demands();
    Judgement.Load own = Judge.judge(plan.routes(), plan.metric(), demands, progress).load();
    Judgement.Load limit = Judge.judge(other.routes(), plan.metric(), demands, progress).load();
    return own.busiest() <= limit.busiest()
        && Collections.max(own.byChannel()) <= Collections.max(limit.byChannel());
  }

  /** Detours that only keep to one class would undo the balance, so these have their own search. */
  private static boolean spreadsOnOneLane(
      Routes routes, RoutingRequest routing, ClassRequest classes) {
    return routing.scheme() == Scheme.BALANCED
        && routes.groups() == 0
        && routing.paths() == 1
        && routing.demands() == null
        && routing.metricFor(routes.topology()) == Metric.HOPS
        && classes.equals(ClassRequest.DEFAULT.withMaxClasses(1));
  }

  /** With the classes and the backups that its own request asks for. */
  static Plan classed(Plan bare, Progress progress) {
    ClassRequest classes = bare.request().classes();
    Plan plan = assign(bare, classes, tiesOf(bare.request().routing()), progress);
    if (!plan.routes().equals(bare.routes()) && !keepsBounds(plan, progress)) {
      throw BadInputException.in(
          bare.topology().name(),
          "no routes were found that keep both to the bounds and to `maxClasses` %d; loosen one"
              .formatted(classes.maxClasses()));
    }
    return plan;
  }

  static boolean keepsBounds(Plan plan, Progress progress) {
    if (plan.request().routing().scheme() != Scheme.BOUNDED) {
      return true;
    }
    Bounds bounds = plan.request().routing().bounds();
    Judgement.Stretch stretch = Judge.judge(plan, progress).stretch();
    return plan.routes().maxEntries() <= bounds.maxEntries()
        && stretch.max() <= bounds.maxStretch()
        && stretch.mean() <= bounds.meanStretch();
  }

  /** The same routes with other buffers or classes. Only a limit on classes may change them. */
  public static Plan reclassed(Plan plan, ClassRequest classes, Progress progress) {
    return assign(plan, classes, Ties.FIXED, progress);
  }

  /**
   * The same routes and class rule with other protection. Another tool's lanes stay as they are.
   */
  public static Plan reprotected(Plan plan, Protection protection, Progress progress) {
    ClassRequest classes = plan.request().classes().withProtection(protection);
    Plan result = Protector.protect(plan.withRequest(plan.request().with(classes)), progress);
    if (result.isProtected() && result.laneCount() > classes.maxClasses()) {
      throw tooFewForBackups(result);
    }
    return result;
  }

  /** Where the backups need more classes than are left, the routes make do with fewer. */
  private static Plan assign(Plan bare, ClassRequest classes, Ties ties, Progress progress) {
    for (int limit = classes.maxClasses(); ; ) {
      Plan classed = Classes.assign(bare, classes.withMaxClasses(limit), ties, progress);
      Plan plan = Protector.protect(classed.withRequest(classed.request().with(classes)), progress);
      if (!plan.isProtected() || plan.laneCount() <= classes.maxClasses()) {
        return plan;
      }
      limit = Math.min(limit, plan.classes().count()) - 1;
      if (limit == 0 || classes.scheme() != ClassScheme.FEWEST) {
        throw tooFewForBackups(plan);
      }
    }
  }

  private static BadInputException tooFewForBackups(Plan plan) {
    return BadInputException.in(
        plan.topology().name(),
        "`protect` links needs %,d classes here, more than `maxClasses` %d"
            .formatted(plan.laneCount(), plan.request().classes().maxClasses()));
  }

  /**
   * The same routes with every packet on lanes from {@code first} up, where they cannot wait for,
   * or hold up, those of a plan with fewer. Empty if the routes need a class for each hop.
   */
  public static Optional<Plan> onLanesFrom(int first, Plan plan, Progress progress) {
    Plan own =
        plan.classes() instanceof Turns
            ? plan
            : reclassed(
                plan,
                ClassRequest.DEFAULT
                    .withBuffers(plan.buffers())
                    .withProtection(plan.request().classes().protection()),
                progress);
    return own.classes() instanceof Turns turns
        ? Optional.of(
            plan.withClasses(plan.request().classes(), turns.raisedBy(first, plan.topology()))
                .withBackups(backupsFrom(first, own)))
        : Optional.empty();
  }

  private static Backups backupsFrom(int first, Plan own) {
    return own.backups()
        .withLanes(own.backups().lanes().stream().map(lane -> first + lane).toList());
  }

  /** How far a scheme's routes may change without spoiling what it is for. */
  private static Ties tiesOf(RoutingRequest routing) {
    if (routing.goal() == Goal.RULES) {
      return Ties.FIXED;
    }
    return switch (routing.scheme()) {
      case SHORTEST -> Ties.FREE;
      case COMPACT -> Ties.KEEP_ENTRIES;
      case BALANCED, TREE, ILS, BOUNDED, ECMP, UPDOWN -> Ties.FIXED;
    };
  }
}
