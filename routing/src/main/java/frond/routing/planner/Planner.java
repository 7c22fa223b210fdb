package frond.routing.planner;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.Bounds;
import frond.plan.request.ClassRequest;
import frond.plan.request.Goal;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.classes.Classes;
import frond.routing.classes.Ties;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement;
import frond.routing.scheme.Router;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.Arrays;

/** Makes plans. It proves nothing: that is the verifier's job. */
public final class Planner {
  private Planner() {}

  /** The default plan: compact tables, free of deadlock with the fewest classes. */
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
            routing.metricFor(routes.topology()),
            routes,
            classes.buffers(),
            new ClassRule.Single());
    Plan plan = Classes.assign(bare, classes, tiesOf(routing), progress);
    boolean detoured = !plan.routes().equals(routes);
    if (routing.scheme() == Scheme.BOUNDED
        && detoured
        && !keeps(plan, routing.bounds(), progress)) {
      throw BadInputException.in(
          routes.topology().name(),
          "no routes were found that keep both to the bounds and to --max-classes %d; loosen one"
              .formatted(classes.maxClasses()));
    }
    return plan;
  }

  private static boolean keeps(Plan plan, Bounds bounds, Progress progress) {
    Judgement.Stretch stretch = Judge.judge(plan, progress).stretch();
    return plan.routes().maxEntries() <= bounds.maxEntries()
        && stretch.max() <= bounds.maxStretch()
        && stretch.mean() <= bounds.meanStretch();
  }

  /** The same routes with other buffers or classes. Only a limit on classes may change them. */
  public static Plan reclassed(Plan plan, ClassRequest classes, Progress progress) {
    return Classes.assign(plan, classes, Ties.FIXED, progress);
  }

  /** A request for routes like a stored plan's: shortest ones, if another tool made it. */
  public static RoutingRequest routingOf(Plan plan) {
    Scheme scheme =
        Arrays.stream(Scheme.values())
            .filter(known -> known.toString().equals(plan.scheme()))
            .findFirst()
            .orElse(Scheme.SHORTEST);
    return RoutingRequest.of(scheme).withMetric(plan.metric());
  }

  /** A request for buffers and classes like a stored plan's. */
  public static ClassRequest classesOf(Plan plan) {
    return ClassRequest.DEFAULT.withBuffers(plan.buffers()).withScheme(plan.classes().scheme());
  }

  /** How far a scheme's routes may change without spoiling what it is for. */
  private static Ties tiesOf(RoutingRequest routing) {
    if (routing.goal() == Goal.RULES) {
      return Ties.FIXED;
    }
    return switch (routing.scheme()) {
      case SHORTEST -> Ties.FREE;
      case COMPACT -> Ties.KEEP_ENTRIES;
      case BALANCED, TREE, ILS, BOUNDED -> Ties.FIXED;
    };
  }
}
