package frond.routing.planner;

import frond.routing.classes.ClassRequest;
import frond.routing.classes.Classes;
import frond.routing.classes.Ties;
import frond.routing.plan.ClassRule;
import frond.routing.plan.Plan;
import frond.routing.plan.Routes;
import frond.routing.scheme.Router;
import frond.routing.scheme.RoutingRequest;
import frond.routing.scheme.Scheme;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;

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
    return Classes.assign(bare, classes, tiesOf(routing.scheme()), progress);
  }

  /** How far a scheme's routes may change without spoiling what it is for. */
  private static Ties tiesOf(Scheme scheme) {
    return switch (scheme) {
      case SHORTEST -> Ties.FREE;
      case COMPACT -> Ties.KEEP_ENTRIES;
      case BALANCED, TREE, ILS, BOUNDED -> Ties.FIXED;
    };
  }
}
