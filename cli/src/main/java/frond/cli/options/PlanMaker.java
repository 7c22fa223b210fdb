package frond.cli.options;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.options.PlanOptions.Input;
import frond.cli.options.PlanOptions.Reclassing;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.Metric;
import frond.plan.request.RoutingRequest;
import frond.routing.planner.Planner;
import frond.routing.scheme.Router;
import frond.topologies.model.Components;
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
    RoutingRequest routing = routingOptions.request(loaded, console::note);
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
    return new Input(
        plan, routing, classes, Optional.ofNullable(routing.demands()), reclassing, router);
  }

  /** Empty tables, which a controller will fill. */
  Input unrouted(Loaded loaded) {
    ClassRequest classes = classOptions.request();
    RoutingRequest routing = routingOptions.request(loaded, console::note);
    Plan plan = Plan.unrouted("no", loaded.topology(), classes.buffers());
    return new Input(
        plan,
        routing,
        classes,
        Optional.ofNullable(routing.demands()),
        (other, progress) -> plan,
        Optional.empty());
  }

  /** Another tool's tables, which have one class until the options ask for more. */
  Input imported(Routes routes) {
    Metric metric = Objects.requireNonNullElse(routingOptions.request().metric(), Metric.HOPS);
    return stored(new Plan("imported", metric, routes, BufferModel.LINK, new ClassRule.Single()));
  }

  /** Ready tables stay as they are; only options for buffers and classes apply to them. */
  Input stored(Plan plan) {
    RoutingRequest like = routingOf(plan);
    ClassRequest classes = classOptions.request(Planner.classesOf(plan));
    Reclassing reclassing = (request, progress) -> Planner.reclassed(plan, request, progress);
    Plan classed = classOptions.given() ? reclassing.apply(classes, console.progress()) : plan;
    return new Input(
        classed, like, classes, Optional.ofNullable(like.demands()), reclassing, Optional.empty());
  }

  /** The request that would route as the plan does. Options that ask for another are refused. */
  private RoutingRequest routingOf(Plan plan) {
    RoutingRequest asked =
        routingOptions.request(Loaded.of(plan.topology(), "plan"), console::note);
    RoutingRequest like = Planner.routingOf(plan).withDemands(asked.demands());
    RoutingRequest completed =
        asked
            .withScheme(routingOptions.scheme().orElse(like.scheme()))
            .withMetric(asked.metric() == null ? plan.metric() : asked.metric());
    if (!completed.equals(like) || distributed.given()) {
      throw BadInputException.in(
          input,
          "its tables are made already (%s, by %s), so options for routing do not apply; give a topology to route it anew"
              .formatted(plan.scheme(), Spelling.of(plan.metric())));
    }
    return like;
  }
}
