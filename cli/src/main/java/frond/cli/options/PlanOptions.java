package frond.cli.options;

import frond.cli.console.Console;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.ClassRequest;
import frond.plan.request.Request;
import frond.plan.request.Scheme;
import frond.routing.lanes.LaneRouter;
import frond.routing.scheme.Router;
import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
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
   * A plan, and how it came about.
   *
   * @param router what made the routes, unless they were stored or made by the nodes
   * @param imported the tables as they stand, where another tool made them
   */
  public record Input(
      Plan plan,
      Reclassing reclassing,
      Optional<Router> router,
      Optional<ImportedTables> imported) {
    Input(Plan plan, Reclassing reclassing, Optional<Router> router) {
      this(plan, reclassing, router, Optional.empty());
    }

    /** Whether the plan has classes that frond gave to imported tables. */
    public boolean altersImport() {
      return imported.isPresent()
          && !(plan.classes() instanceof ClassRule.Single)
          && !plan.classes().equals(imported.get().classes());
    }

    /** A plan whose classes are not the command line's to choose. */
    public static Input fixed(Plan plan) {
      return new Input(plan, (classes, progress) -> plan, Optional.empty());
    }

    /** Those of {@code --demands}, else those that came with the input. */
    public Optional<Demands> demands() {
      return Optional.ofNullable(plan.request().routing().demands());
    }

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
  public Request request() {
    if (tablesOptions.given() || distributed.given()) {
      throw new BadInputException("--tables and --distributed need a network, as INPUT");
    }
    return new Request(routingOptions.request(), classOptions.request());
  }

  /** Whether the command line says what to protect. */
  public boolean choosesProtection() {
    return classOptions.choosesProtection();
  }

  /** For a command that sets other schemes beside its plan: the user's list, if there is one. */
  public Optional<Set<Scheme>> listedSchemes() {
    Set<Scheme> named = routingOptions.schemes();
    return routingOptions.listsSeveralSchemes() ? Optional.of(named) : Optional.empty();
  }

  /** Tells what it took the nodes to make the routes, if they did. */
  public void printStages(Console console) {
    distributed.printStages(console);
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
        readOptions(),
        (maker, loaded) -> maker.routed(prepared(loaded, prepare), defaults),
        console);
  }

  /**
   * For a command with a router of its own, which spreads single paths. That gets a topology unless
   * the options ask for other routes; then the topology is prepared and routed for one class.
   */
  public <T> T spreadOr(
      String input,
      UnaryOperator<Topology> prepare,
      BiFunction<Topology, Request, T> spread,
      Function<Plan, T> ofPlan,
      Console console) {
    if (tablesOptions.given()) {
      return ofPlan.apply(load(input, console));
    }
    PlanMaker maker = maker(input, console);
    ClassRequest oneClass = ClassRequest.DEFAULT.withMaxClasses(1);
    return new InputReader(readOptions(), console)
        .read(
            input,
            stored -> ofPlan.apply(maker.stored(stored).plan()),
            loaded -> {
              Loaded ready = prepared(loaded, prepare);
              ClassRequest classes = classOptions.request(oneClass);
              boolean free =
                  routingOptions.allowsSpreading()
                      && !distributed.given()
                      && classes.withMaxClasses(1).equals(oneClass)
                      && ready.topology().hasHosts()
                      && LaneRouter.suits(ready.topology());
              return free
                  ? spread.apply(ready.topology(), new Request(routingOptions.request(), classes))
                  : ofPlan.apply(maker.routed(ready, oneClass).plan());
            });
  }

  /**
   * For a verdict, which on an InfiniBand fabric is about its own lanes and multicast trees.
   *
   * @param check may refuse a topology before it is routed
   */
  public Input inputToVerify(String input, UnaryOperator<Topology> check, Console console) {
    if (!tablesOptions.given()) {
      return input(input, ClassRequest.DEFAULT, check, console);
    }
    Topology fabric = check.apply(TopologyOptions.load(input, readOptions(), console).topology());
    ImportedTables tables = tablesOptions.loadWithMulticast(fabric, console);
    if (tables.infiniBand().isPresent() && classOptions.addsClasses()) {
      throw new BadInputException(
          "an InfiniBand fabric has only its own lanes, so --classes and --max-classes prove nothing of it;"
              + " give --levels and --lanes, or make new tables with export-opensm");
    }
    return maker(input, console).imported(tables);
  }

  private PlanMaker maker(String input, Console console) {
    return new PlanMaker(input, routingOptions, classOptions, distributed, console);
  }

  /** For real switches, where the hosts of {@code --hosts} share their switch's label. */
  public Input inputWithoutAddedHosts(String input, ClassRequest defaults, Console console) {
    return planOr(
        input,
        readOptions().withHosts(0),
        (maker, loaded) -> maker.routed(loaded, defaults),
        console);
  }

  /** For a network that a controller will route: a topology gets empty tables. */
  public Input unrouted(String input, Console console) {
    if (routingOptions.scheme().isPresent()
        || classOptions.request().scheme() != ClassRequest.DEFAULT.scheme()) {
      console.note("routes and classes are the controller's to choose, so give it those options");
    }
    return planOr(input, readOptions(), PlanMaker::unrouted, console);
  }

  /** The tables of {@code --tables} or of a plan file, or else what is made of the topology. */
  private Input planOr(
      String input,
      ReadOptions reading,
      BiFunction<PlanMaker, Loaded, Input> ofTopology,
      Console console) {
    PlanMaker maker = maker(input, console);
    if (tablesOptions.given()) {
      Topology fabric = TopologyOptions.load(input, reading, console).topology();
      Input imported = maker.imported(tablesOptions.load(fabric, console));
      if (imported.altersImport() && imported.plan().classes().count() > 1) {
        console.note("these classes are frond's own; the imported tables lack them");
      }
      return imported;
    }
    return new InputReader(reading, console)
        .read(input, maker::stored, loaded -> ofTopology.apply(maker, loaded));
  }

  private static Loaded prepared(Loaded loaded, UnaryOperator<Topology> prepare) {
    Topology topology = prepare.apply(loaded.topology());
    return new Loaded(topology, loaded.format(), loaded.notes(), loaded.demands());
  }
}
