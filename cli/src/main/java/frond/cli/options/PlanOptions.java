package frond.cli.options;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.routing.classes.ClassRequest;
import frond.routing.file.PlanFile;
import frond.routing.plan.BufferModel;
import frond.routing.plan.ClassRule;
import frond.routing.plan.Metric;
import frond.routing.plan.Plan;
import frond.routing.plan.Routes;
import frond.routing.planner.Planner;
import frond.routing.scheme.Router;
import frond.routing.scheme.RoutingRequest;
import frond.topologies.Topologies;
import frond.topologies.model.Components;
import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.text.Source;
import java.io.File;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** How an INPUT argument becomes a plan: a topology is routed, and a plan file is read. */
public final class PlanOptions {
  /** The help text for an INPUT parameter. */
  public static final String DESCRIPTION =
      "A plan file, or a topology to route: a file, a bundled name or a generator.";

  @Mixin private TopologyOptions topologyOptions = new TopologyOptions();
  @Mixin private RoutingOptions routingOptions = new RoutingOptions();
  @Mixin private ClassOptions classOptions = new ClassOptions();
  @Mixin private TablesOptions tablesOptions = new TablesOptions();
  @Mixin private DistributedOptions distributed = new DistributedOptions();

  /**
   * A plan, and how to make another like it, as after a failure.
   *
   * @param demands those of {@code --demands}, else those that came with the topology
   */
  public record Input(
      Plan plan,
      RoutingRequest routing,
      ClassRequest classes,
      Optional<Demands> demands,
      Reclassing reclassing) {
    /** The plan that the same command line would give with other options for classes. */
    public Plan withClasses(ClassRequest other, Progress progress) {
      return reclassing.apply(other, progress);
    }
  }

  /** Gives classes to the routes as they were made or stored. */
  @FunctionalInterface
  public interface Reclassing {
    Plan apply(ClassRequest classes, Progress progress);
  }

  @Spec(Spec.Target.MIXEE)
  void mixInto(CommandSpec command) {
    routingOptions.mixInto(command);
  }

  /** How to read a network that is not known yet. */
  public ReadOptions readOptions() {
    return topologyOptions.readOptions();
  }

  /** How to route a network that is not known yet. */
  public RoutingRequest routing() {
    if (tablesOptions.given() || distributed.given()) {
      throw new BadInputException("--tables and --distributed need a network, as INPUT");
    }
    return routingOptions.request();
  }

  /** Tells what it took the nodes to make the routes, if they did. */
  public void printStages(Console console) {
    distributed.printStages(console);
  }

  public ClassRequest classes(ClassRequest defaults) {
    return classOptions.request(defaults);
  }

  public Plan load(String input, Console console) {
    return input(input, ClassRequest.DEFAULT, console).plan();
  }

  public Input input(String input, Console console) {
    return input(input, ClassRequest.DEFAULT, console);
  }

  /** The same, for a command with its own defaults for the classes of a topology that it routes. */
  public Input input(String input, ClassRequest defaults, Console console) {
    return input(input, defaults, UnaryOperator.identity(), console);
  }

  /** The same, for a command that changes a topology before it is routed. */
  public Input input(
      String input, ClassRequest defaults, UnaryOperator<Topology> prepare, Console console) {
    return planOr(
        input,
        loaded -> {
          Topology topology = prepare.apply(loaded.topology());
          Loaded prepared = new Loaded(topology, loaded.format(), loaded.notes(), loaded.demands());
          return routed(input, prepared, defaults, console);
        },
        console);
  }

  /** For a network that a controller will route: a topology gets empty tables. */
  public Input unrouted(String input, Console console) {
    if (routingOptions.scheme().isPresent()
        || classOptions.request().scheme() != ClassRequest.DEFAULT.scheme()) {
      console.note("routes and classes are the controller's to choose, so give it those options");
    }
    return planOr(
        input,
        loaded -> {
          ClassRequest classes = classOptions.request();
          RoutingRequest routing = routingOptions.request(loaded, console::note);
          Plan plan = Plan.unrouted("no", loaded.topology(), classes.buffers());
          return new Input(
              plan,
              routing,
              classes,
              Optional.ofNullable(routing.demands()),
              (other, progress) -> plan);
        },
        console);
  }

  private Input planOr(String input, Function<Loaded, Input> ofTopology, Console console) {
    if (tablesOptions.given()) {
      Routes routes = tablesOptions.load(topologyOptions.load(input, console).topology(), console);
      Metric metric = Objects.requireNonNullElse(routingOptions.request().metric(), Metric.HOPS);
      Plan imported =
          new Plan("imported", metric, routes, BufferModel.LINK, new ClassRule.Single());
      return stored(input, imported, console);
    }
    File file = new File(input);
    // A pipe can be read only once, so both readers get a copy of it.
    boolean isPipe = file.exists() && !file.isFile() && !file.isDirectory();
    Optional<Source> piped = isPipe ? Optional.of(Source.of(file.toPath())) : Optional.empty();
    Optional<Plan> plan =
        file.isFile() ? PlanFile.read(file.toPath()) : piped.flatMap(PlanFile::read);
    if (plan.isPresent()) {
      return stored(input, plan.get(), console);
    }
    return ofTopology.apply(
        piped
            .map(source -> read(source, console))
            .orElseGet(() -> topologyOptions.load(input, console)));
  }

  private Loaded read(Source source, Console console) {
    Loaded loaded = Topologies.read(source, topologyOptions.readOptions());
    loaded.notes().forEach(note -> console.note(source.name() + ": " + note));
    return loaded;
  }

  private Input routed(String input, Loaded loaded, ClassRequest defaults, Console console) {
    ClassRequest classes = classOptions.request(defaults);
    RoutingRequest routing = routingOptions.request(loaded, console::note);
    Routes routes =
        distributed.given()
            ? distributed.route(loaded.topology(), routing, console)
            : Router.route(loaded.topology(), routing, console.progress());
    Reclassing reclassing = (request, progress) -> Planner.plan(routes, routing, request, progress);
    Plan plan = reclassing.apply(classes, console.progress());
    int components = new Components(loaded.topology()).count();
    if (components > 1) {
      console.note(
          "%s is disconnected: each of its %s components is routed by itself"
              .formatted(input, Text.count(components)));
    }
    return new Input(plan, routing, classes, Optional.ofNullable(routing.demands()), reclassing);
  }

  /** Ready tables stay as they are; only options for buffers and classes apply to them. */
  private Input stored(String input, Plan plan, Console console) {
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
              .formatted(plan.scheme(), Text.nameOf(plan.metric())));
    }
    ClassRequest classes = classOptions.request(Planner.classesOf(plan));
    Reclassing reclassing = (request, progress) -> Planner.reclassed(plan, request, progress);
    Plan classed = classOptions.given() ? reclassing.apply(classes, console.progress()) : plan;
    return new Input(classed, like, classes, Optional.ofNullable(like.demands()), reclassing);
  }
}
