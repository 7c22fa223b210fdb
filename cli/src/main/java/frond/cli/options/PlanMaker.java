package frond.cli.options;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.options.PlanOptions.Input;
import frond.cli.options.PlanOptions.Reclassing;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.ServiceLevels;
import frond.plan.request.ClassRequest;
import frond.plan.request.Request;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.planner.Planner;
import frond.routing.scheme.Router;
import frond.topologies.model.Components;
import frond.topologies.model.Demands;
import frond.topologies.model.Metric;
import frond.topologies.read.Loaded;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import java.util.Objects;
import java.util.Optional;

/**
 * Applies the options for routes and classes to whatever an INPUT held.
 *
 * @param input the argument, for messages
 */
record PlanMaker(
    String input,
    RoutingOptions routingOptions,
    ClassOptions classOptions,
    DistributedOptions distributed,
    Console console) {
  Input routed(Loaded loaded, ClassRequest defaults) {
    ClassRequest classes = classOptions.request(defaults);
    RoutingRequest asked = routingOptions.request(loaded, console::note);
    // The default scheme is made centrally.
    RoutingRequest routing =
        distributed.given()
                && routingOptions.scheme().isEmpty()
                && asked.scheme() == Scheme.BALANCED
            ? asked.withScheme(Scheme.COMPACT)
            : asked;
    Optional<Router> router =
        distributed.given()
            ? Optional.empty()
            : Optional.of(new Router(loaded.topology(), routing, console.progress()));
    Routes routes =
        router
            .map(central -> central.routes(routing.scheme()))
            .orElseGet(() -> distributed.route(loaded.topology(), routing, console));
    Reclassing reclassing = (request, progress) -> Planner.plan(routes, routing, request, progress);
    Plan plan = reclassing.apply(classes, console.progress());
    int components = new Components(loaded.topology()).count();
    if (components > 1) {
      console.note(
          "%s is disconnected: each of its %s components is routed by itself"
              .formatted(input, Text.count(components)));
    }
    return new Input(plan, reclassing, router);
  }

  /** Empty tables, which a controller will fill. */
  Input unrouted(Loaded loaded) {
    Request request =
        new Request(routingOptions.request(loaded, console::note), classOptions.request());
    return Input.fixed(Plan.unrouted("no", loaded.topology(), request));
  }

  /** Another tool's tables, which keep their own classes until the options ask for others. */
  Input imported(ImportedTables tables) {
    Metric metric = Objects.requireNonNullElse(routingOptions.request().metric(), Metric.HOPS);
    Plan plan = tables.plan(metric);
    if (classOptions.onlyProtects() && plan.classes() instanceof ClassRule.Single) {
      // That the tables have one class is no request that their backups go without.
      plan = plan.withClasses(ClassRequest.DEFAULT, plan.classes());
    }
    Input ready = stored(plan);
    return new Input(ready.plan(), ready.reclassing(), ready.router(), Optional.of(tables));
  }

  /** Ready tables stay as they are. Options for classes replace their rule, and its limit. */
  Input stored(Plan saved) {
    Plan plan = saved.withRequest(saved.request().with(routingOf(saved)));
    Reclassing reclassing = (request, progress) -> Planner.reclassed(plan, request, progress);
    ClassRequest classes =
        classOptions.request(plan.request().classes().withMaxClasses(ClassRequest.NO_LIMIT));
    boolean hasLevels = plan.classes() instanceof ServiceLevels;
    if (classOptions.onlyProtects()
        || (hasLevels && classOptions.given() && !classOptions.choosesRule())) {
      Plan kept = plan.withClasses(classes, plan.classes());
      return new Input(
          Planner.reprotected(kept, classes.protection(), console.progress()),
          reclassing,
          Optional.empty());
    }
    return new Input(
        classOptions.given() ? reclassing.apply(classes, console.progress()) : plan,
        reclassing,
        Optional.empty());
  }

  /**
   * The plan's own request, with any demands given. Options that ask for other routes are refused.
   */
  private RoutingRequest routingOf(Plan plan) {
    RoutingRequest own = plan.request().routing();
    RoutingRequest asked = routingOptions.request(own);
    if (routingOptions.listsSeveralSchemes()) {
      asked =
          asked
              .withScheme(own.scheme())
              .withBounds(own.bounds()); // the list is of those to set beside it
    }
    boolean sameName = asked.scheme().toString().equals(plan.scheme());
    if (!(sameName ? asked.withScheme(own.scheme()) : asked).equals(own) || distributed.given()) {
      throw BadInputException.in(
          input,
          "its tables are made already (%s, by %s), so options for routing do not apply; give a topology to route it anew"
              .formatted(plan.scheme(), Spelling.of(plan.metric())));
    }
    Demands demands =
        routingOptions.request(Loaded.of(plan.topology(), "plan"), console::note).demands();
    return demands == null ? own : own.withDemands(demands);
  }
}
