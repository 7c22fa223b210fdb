package frond.cli.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.cli.options.PlanOptions;
import frond.plan.Costs;
import frond.plan.Plan;
import frond.plan.Trace;
import frond.topologies.model.Components;
import frond.topologies.model.Metric;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond trace}. */
@AutoService(Subcommand.class)
@Command(
    name = "trace",
    customSynopsis = {
      "frond trace [OPTIONS] INPUT FROM TO",
      "   or: frond trace [OPTIONS] INPUT --all"
    },
    description = {
      "Follow a packet through the tables, with its buffer class at each node.",
      "Of several paths it shows the one with the largest share, or one that fails if any does."
    },
    footer = "%nExample:%n  frond trace abilene Seattle Atlanta --scheme ils")
public final class TraceCommand implements Subcommand {
  private static final int DEFAULT_MOST_PATHS = 10_000;

  @Parameters(index = "0", paramLabel = "INPUT", description = PlanOptions.DESCRIPTION)
  private String input = "";

  @Parameters(
      index = "1..2",
      arity = "0..2",
      paramLabel = "FROM TO",
      hideParamSyntax = true,
      description = "The names of two nodes; of two hosts, where the network has hosts.")
  private List<String> ends = new ArrayList<>();

  @Option(names = "--all", description = "Trace every ordered pair that the network connects.")
  private boolean all;

  @Option(
      names = "--every-path",
      description = "List each path, with its share of the pair's traffic.")
  private boolean everyPath;

  @Option(
      names = "--max-paths",
      paramLabel = "N",
      description = "--every-path refuses a pair that has more. Default: ${DEFAULT-VALUE}.")
  private int mostPaths = DEFAULT_MOST_PATHS;

  @Option(
      names = "--down",
      arity = "2",
      paramLabel = "A B",
      hideParamSyntax = true,
      description =
          "Take a link between A and B down, and leave the tables as they are. May be repeated,"
              + " also for parallel links.")
  private List<String> down = new ArrayList<>();

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  private record Route(
      String from,
      String to,
      List<String> path,
      List<Integer> classes,
      List<Integer> ports,
      double cost,
      double share,
      String outcome,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String divertedAt) {}

  @Override
  public Integer call() {
    if (ends.size() != (all ? 0 : 2)) {
      throw new BadInputException("trace takes either two nodes, FROM and TO, or --all");
    }
    if (mostPaths < 1) {
      throw new BadInputException("--max-paths must be at least 1, not " + mostPaths);
    }
    Plan intact = planOptions.load(input, console);
    Plan plan = intact.withLinksDown(linksDown(intact.topology())::get);
    Costs costs = new Costs(plan.topology(), plan.metric());
    return Exit.findingUnless(
        all ? traceAll(plan, costs) : traceOne(intact.topology(), plan, costs));
  }

  private BitSet linksDown(Topology topology) {
    BitSet links = topology.linksDown();
    for (int at = 0; at < down.size(); at += 2) {
      int a = topology.requireNode(down.get(at));
      int b = topology.requireNode(down.get(at + 1));
      links.set(
          topology
              .workingChannels(a)
              .filter(channel -> topology.head(channel) == b)
              .map(topology::linkOf)
              .filter(link -> !links.get(link))
              .findFirst()
              .orElseThrow(
                  () ->
                      BadInputException.in(
                          input,
                          "--down: no link is up between '%s' and '%s'"
                              .formatted(topology.nodeName(a), topology.nodeName(b)))));
    }
    return links;
  }

  private boolean traceAll(Plan plan, Costs costs) {
    Reachability reachability = new Reachability(plan.topology());
    int[] endpoints = plan.topology().endpoints();
    boolean delivered = true;
    for (int source : endpoints) {
      IntPredicate connected = reachability.from(source);
      for (int destination : endpoints) {
        if (destination != source && connected.test(destination)) {
          delivered &= printLines(plan, source, destination, costs);
        }
      }
    }
    reachability.cutOff().statement().ifPresent(console::note);
    return delivered;
  }

  private boolean printLines(Plan plan, int source, int destination, Costs costs) {
    List<Trace> traces =
        everyPath ? paths(plan, source, destination) : List.of(Trace.of(plan, source, destination));
    traces.forEach(trace -> printLine(trace, route(plan, trace, destination, costs)));
    return traces.stream().allMatch(Trace::delivered);
  }

  /** The largest share first. They are counted before any is kept, since paths can be long. */
  private List<Trace> paths(Plan plan, int source, int destination) {
    if (Trace.every(plan, source, destination).skip(mostPaths).findFirst().isPresent()) {
      throw BadInputException.in(
          input,
          "more than %s lead from '%s' to '%s'; raise --max-paths, or let frond verify check them all"
              .formatted(
                  Text.count(mostPaths, "path"),
                  plan.topology().nodeName(source),
                  plan.topology().nodeName(destination)));
    }
    // Products of the same factors in another order differ in their last digits, which a float
    // drops.
    return Trace.every(plan, source, destination)
        .sorted(Comparator.comparing(trace -> (float) -trace.share()))
        .toList();
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, share == 1 ? "%.0f%%" : "%.3g%%", 100 * share);
  }

  private static String spaced(List<Integer> numbers) {
    return numbers.stream().map(String::valueOf).collect(Collectors.joining(" "));
  }

  private void printLine(Trace trace, Route route) {
    if (console.wantsJson()) {
      console.printJson(route);
    } else {
      String details = "classes " + spaced(route.classes());
      if (everyPath || trace.share() < 1) {
        details += "; ports %s; share %s".formatted(spaced(route.ports()), percent(trace.share()));
      }
      if (route.divertedAt() != null) {
        details += "; backup from " + route.divertedAt();
      }
      String path = String.join(" > ", route.path()) + "  (" + details + ")";
      console.println(trace.delivered() ? path : path + "  " + ending(trace, route));
    }
  }

  private boolean traceOne(Topology topology, Plan plan, Costs costs) {
    int source = endpoint(topology, ends.get(0));
    int destination = endpoint(topology, ends.get(1));
    if (!new Reachability(topology).from(source).test(destination)) {
      Components components = new Components(topology);
      String why =
          components.of(source) == components.of(destination)
              ? "every way passes through a host or against a one-way link"
              : "they are in different components";
      throw BadInputException.in(
          input, "no path leads from '%s' to '%s': %s".formatted(ends.get(0), ends.get(1), why));
    }
    if (everyPath) {
      return printLines(plan, source, destination, costs);
    }
    Trace trace = Trace.of(plan, source, destination);
    Route route = route(plan, trace, destination, costs);
    if (console.wantsJson()) {
      console.printJson(route);
      return trace.delivered();
    }
    TextTable table = new TextTable("hop", "node", "label", "class", "port out");
    for (int hop = 0; hop < trace.path().size(); hop++) {
      table.add(
          hop,
          route.path().get(hop),
          plan.routes().label(trace.path().get(hop)),
          route.classes().get(hop),
          hop < route.ports().size() ? route.ports().get(hop) : "");
    }
    console.print(table);
    String summary = ending(trace, route) + " after " + Text.count(route.ports().size(), "hop");
    console.println(
        plan.metric() == Metric.HOPS
            ? summary
            : summary + ", " + Properties.cost(plan.metric(), route.cost()));
    if (route.divertedAt() != null) {
      console.println("It takes a backup from %s on.".formatted(route.divertedAt()));
    }
    if (trace.share() < 1) {
      console.println(
          "This path takes %s of the pair's traffic; --every-path lists all."
              .formatted(percent(trace.share())));
    }
    return trace.delivered();
  }

  private int endpoint(Topology topology, String name) {
    int node = topology.requireNode(name);
    if (!topology.isEndpoint(node)) {
      throw BadInputException.in(
          input,
          "'%s' is a switch, and traffic here runs between hosts, such as '%s'"
              .formatted(name, topology.nodeName(topology.endpoints()[0])));
    }
    return node;
  }

  private static Route route(Plan plan, Trace trace, int destination, Costs costs) {
    Topology topology = costs.topology();
    List<String> path = trace.path().stream().map(topology::nodeName).toList();
    return new Route(
        path.get(0),
        topology.nodeName(destination),
        path,
        trace.classes(),
        trace.channels().stream().map(topology::portOut).toList(),
        costs.valueOf(trace.channels().stream().mapToLong(costs::length).sum()),
        trace.share(),
        Spelling.of(trace.outcome()),
        trace.channels().stream()
            .filter(channel -> isDown(plan, topology.tail(channel), destination))
            .findFirst()
            .map(channel -> topology.nodeName(topology.tail(channel)))
            .orElse(null));
  }

  /** Whether a node's entry has one port, and its link is down. */
  private static boolean isDown(Plan plan, int node, int destination) {
    int hop = plan.routes().port(node, destination);
    return hop >= 0 && !plan.topology().isWorking(plan.topology().channel(node, hop));
  }

  private String ending(Trace trace, Route route) {
    return switch (trace.outcome()) {
      case DELIVERED -> "Delivered to " + route.to();
      case NO_ROUTE ->
          (down.isEmpty() ? "LOST: no entry for " : "LOST: no way on to ") + route.to();
      case WRONG_HOST -> "LOST: sent to a host other than " + route.to();
      case LOOP -> "LOOP: the packet for " + route.to() + " is back";
    };
  }
}
