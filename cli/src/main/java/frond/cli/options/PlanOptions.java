package frond.cli.options;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.routing.classes.ClassRequest;
import frond.routing.plan.Plan;
import frond.routing.planner.Planner;
import frond.routing.scheme.RoutingRequest;
import frond.topologies.model.Components;
import frond.topologies.model.Demands;
import frond.topologies.read.Loaded;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** How an INPUT argument becomes a plan: a topology is routed, and a plan file is read. */
public final class PlanOptions {
  /** The help text for an INPUT parameter. */
  public static final String DESCRIPTION =
      "A plan file, or a topology to route: a file, a bundled name or a generator.";

  @Mixin private TopologyOptions topologyOptions = new TopologyOptions();
  @Mixin private RoutingOptions routingOptions = new RoutingOptions();
  @Mixin private ClassOptions classOptions = new ClassOptions();

  /**
   * A plan, and how to make another like it, as after a failure.
   *
   * @param demands those of {@code --demands}, else those that came with the topology
   */
  public record Input(
      Plan plan, RoutingRequest routing, ClassRequest classes, Optional<Demands> demands) {}

  public Plan load(String input, Console console) {
    return input(input, ClassRequest.DEFAULT, console).plan();
  }

  public Input input(String input, Console console) {
    return input(input, ClassRequest.DEFAULT, console);
  }

  /** The same, for a command with its own defaults for buffers and classes. */
  public Input input(String input, ClassRequest defaults, Console console) {
    ClassRequest classes = classOptions.request(defaults);
    Loaded loaded = topologyOptions.load(input, console);
    RoutingRequest routing = routingOptions.request(loaded, console::note);
    Plan plan = Planner.plan(loaded.topology(), routing, classes, console.progress());
    int components = new Components(loaded.topology()).count();
    if (components > 1) {
      console.note(
          "%s is disconnected: each of its %s components is routed by itself"
              .formatted(input, Text.count(components)));
    }
    return new Input(plan, routing, classes, Optional.ofNullable(routing.demands()));
  }
}
