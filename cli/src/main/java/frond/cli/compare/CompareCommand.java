package frond.cli.compare;

import com.google.auto.service.AutoService;
import frond.cli.compare.Pipeline.Output;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.options.ClassOptions;
import frond.cli.options.InputReader;
import frond.cli.options.PlanOptions;
import frond.cli.options.RoutingOptions;
import frond.cli.options.TablesOptions;
import frond.cli.options.TopologyOptions;
import frond.cli.plan.Properties;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.compare.Comparison;
import frond.routing.compare.DistributedRun;
import frond.routing.compare.Frontier;
import frond.routing.scheme.Router;
import frond.topologies.model.Demands;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond compare}. */
@AutoService(Subcommand.class)
@Command(
    name = "compare",
    description = "Compare the schemes: how small their tables are, and what that costs.",
    footer = {
      "%nAll schemes are compared, unless --scheme lists some. A plan file, or another tool's"
          + " --tables, gets a row of its own.",
      "%nExamples:",
      "  frond compare abilene",
      "  frond compare geant2001 --scheme compact --frontier",
      "  frond compare fattree:8,4 --scheme balanced,ecmp --tables mine.csv",
      "  frond compare my-networks/ --csv"
    })
public final class CompareCommand implements Subcommand {
  private static final int MOST_NODES_SIDE_BY_SIDE = 500;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = PlanOptions.DESCRIPTION + " A folder stands for the files in it.")
  private List<String> arguments = List.of();

  @Option(
      names = "--frontier",
      description = "Add the curve of table size against stretch, from a tree to shortest routes.")
  private boolean withFrontier;

  @Option(
      names = "--distributed",
      description = "Run each distributed table algorithm, also on a large network, and count.")
  private boolean withDistributed;

  @Option(names = "--explain", description = "Show a counter-example for each property that fails.")
  private boolean explain;

  @Option(names = "--csv", description = "Print CSV, a row for each input and scheme.")
  private boolean asCsv;

  @Mixin private RoutingOptions routingOptions = new RoutingOptions();
  @Mixin private ClassOptions classOptions = new ClassOptions();
  @Mixin private TopologyOptions topologyOptions = new TopologyOptions();
  @Mixin private TablesOptions tablesOptions = new TablesOptions();
  @Mixin private Console console = new Console();

  private final ComparisonCsv csv = new ComparisonCsv();
  private final ComparisonText text = new ComparisonText(console);
  private Set<Scheme> schemes = Set.of();
  private int status = Exit.OK;

  /** A network, how to route it, and any tables that came for it. */
  private record Subject(
      String input, Topology topology, RoutingRequest routing, Optional<ReadyTables> ready) {}

  @Override
  public Integer call() throws IOException {
    if (asCsv && console.wantsJson()) {
      throw new BadInputException("give either --csv or --json, not both");
    }
    if (asCsv && withDistributed) {
      throw new BadInputException("--distributed has no CSV form; use --json");
    }
    Set<Scheme> named = routingOptions.schemes();
    schemes = named.isEmpty() ? EnumSet.allOf(Scheme.class) : named;
    // A bad option is one fault, not one for each input.
    routingOptions.request();
    topologyOptions.readOptions();
    ClassRequest classes = classOptions.request();
    List<String> inputs = inputs();
    if (tablesOptions.given() && inputs.size() > 1) {
      throw new BadInputException(
          "--tables belong to one network, and " + inputs.size() + " are given");
    }
    try (Pipeline pipeline = new Pipeline()) {
      for (int at = 0; at < inputs.size(); at++) {
        console.progress().report(inputs.get(at), at, inputs.size());
        start(inputs.get(at), classes, inputs.size() == 1, pipeline);
      }
      pipeline.finish();
    }
    text.printTotals();
    return status;
  }

  private List<String> inputs() {
    List<String> inputs = new ArrayList<>();
    for (String argument : arguments) {
      try {
        inputs.addAll(Inputs.expand(argument));
      } catch (BadInputException e) {
        refuse(e);
      }
    }
    return inputs;
  }

  private void start(String input, ClassRequest classes, boolean only, Pipeline pipeline)
      throws IOException {
    try {
      Subject subject = read(input);
      if (only || subject.topology().nodeCount() > MOST_NODES_SIDE_BY_SIDE) {
        pipeline.addAlone(() -> compare(subject, classes, console.progress()));
      } else {
        pipeline.add(() -> compare(subject, classes, Progress.NONE));
      }
    } catch (BadInputException e) {
      refuse(e);
    }
  }

  private Subject read(String input) {
    if (!tablesOptions.given()) {
      return new InputReader(topologyOptions.readOptions(), console)
          .read(
              input,
              plan -> stored(input, plan),
              loaded -> subject(input, loaded, Optional.empty()));
    }
    Loaded loaded = topologyOptions.load(input, console);
    Plan plan = tablesOptions.load(loaded.topology(), console).plan(Metric.HOPS);
    Routes routes = plan.routes();
    // The tables may address other hosts than the file has, and every row must serve the same.
    Loaded addressed =
        routes.topology() == loaded.topology()
            ? loaded
            : Loaded.of(routes.topology(), loaded.format());
    return subject(input, addressed, Optional.of(new ReadyTables(plan.scheme(), plan)));
  }

  /** The schemes take the plan's metric and demands, unless the options give others. */
  private Subject stored(String input, Plan plan) {
    Optional<Demands> demands = Optional.ofNullable(plan.request().routing().demands());
    RoutingRequest routing =
        routingOptions.request(
            new Loaded(plan.topology(), "plan", List.of(), demands), console::note);
    return new Subject(
        input,
        plan.topology(),
        routing.metric() == null ? routing.withMetric(plan.metric()) : routing,
        Optional.of(ReadyTables.stored(plan)));
  }

  private Subject subject(String input, Loaded loaded, Optional<ReadyTables> ready) {
    return new Subject(
        input, loaded.topology(), routingOptions.request(loaded, console::note), ready);
  }

  private Output compare(Subject subject, ClassRequest classes, Progress progress) {
    try {
      Topology topology = subject.topology();
      Router router = new Router(topology, subject.routing(), progress);
      Optional<ClassRequest> asked = classOptions.given() ? Optional.of(classes) : Optional.empty();
      Comparison routed =
          asked.isPresent()
              ? Comparison.of(router, asked, schemes, progress)
              : Comparison.of(router, classes, schemes, progress);
      Optional<ReadyTables.Standing> standing =
          subject.ready().map(ready -> ready.standing(progress));
      Comparison comparison =
          subject
              .ready()
              .map(
                  ready ->
                      ready.addTo(
                          routed,
                          standing.orElseThrow(),
                          asked,
                          subject.routing().demands(),
                          progress))
              .orElse(routed);
      comparison.requireRows();
      Optional<Frontier> frontier =
          withFrontier ? Optional.of(Frontier.of(router, progress)) : Optional.empty();
      List<DistributedRun> runs =
          withDistributed
                  || (schemes.size() == Scheme.values().length
                      && !asCsv
                      && DistributedRun.isQuick(topology))
              ? DistributedRun.all(topology, comparison.metric(), progress)
              : List.of();
      ComparisonJson result =
          ComparisonJson.of(subject.input(), comparison, standing, frontier, runs);
      return () -> print(result, comparison);
    } catch (BadInputException e) {
      return () -> refuse(e);
    }
  }

  private void print(ComparisonJson result, Comparison comparison) throws IOException {
    if (console.wantsJson()) {
      console.printJson(result);
    } else if (asCsv) {
      csv.print(result, console.out());
      result.omitted().forEach(each -> console.note("no " + each.scheme() + ": " + each.reason()));
      ComparisonText.standing(result).ifPresent(console::note);
    } else {
      text.print(result);
      if (explain) {
        comparison.rows().forEach(this::explain);
      }
    }
    console.flush();
    if (comparison.rows().stream().anyMatch(row -> !row.judgement().valid())) {
      status = Math.max(status, Exit.FINDING);
    }
  }

  private void explain(Comparison.Row row) {
    console.println("");
    console.println(row.scheme() + ":");
    console.print(Properties.of(row.plan(), row.judgement()));
  }

  private void refuse(BadInputException fault) {
    console.note(String.valueOf(fault.getMessage()));
    status = Exit.BAD_INPUT;
  }
}
