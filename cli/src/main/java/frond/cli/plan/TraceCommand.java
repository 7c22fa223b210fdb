package frond.cli.plan;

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
import frond.plan.request.Metric;
import frond.topologies.model.Components;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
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
    description = "Follow a packet through the tables, with its buffer class at each node.",
    footer = "%nExample:%n  frond trace abilene Seattle Atlanta --scheme ils")
public final class TraceCommand implements Subcommand {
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

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  private record Route(
      String from,
      String to,
      List<String> path,
      List<Integer> classes,
      List<Integer> ports,
      double cost,
      String outcome) {}

  @Override
  public Integer call() {
    if (ends.size() != (all ? 0 : 2)) {
      throw new BadInputException("trace takes either two nodes, FROM and TO, or --all");
    }
    Plan plan = planOptions.load(input, console);
    Costs costs = new Costs(plan.topology(), plan.metric());
    return Exit.findingUnless(all ? traceAll(plan, costs) : traceOne(plan, costs));
  }

  private boolean traceAll(Plan plan, Costs costs) {
    Reachability reachability = new Reachability(plan.topology());
    int[] endpoints = plan.topology().endpoints();
    boolean delivered = true;
    for (int source : endpoints) {
      IntPredicate connected = reachability.from(source);
      for (int destination : endpoints) {
        if (destination != source && connected.test(destination)) {
          Trace trace = Trace.of(plan, source, destination);
          delivered &= trace.delivered();
          printLine(trace, route(trace, destination, costs));
        }
      }
    }
    reachability.cutOff().statement().ifPresent(console::note);
    return delivered;
  }

  private void printLine(Trace trace, Route route) {
    if (console.wantsJson()) {
      console.printJson(route);
    } else {
      String classes =
          route.classes().stream().map(String::valueOf).collect(Collectors.joining(" "));
      String path = String.join(" > ", route.path()) + "  (classes " + classes + ")";
      console.println(trace.delivered() ? path : path + "  " + ending(trace, route));
    }
  }

  private boolean traceOne(Plan plan, Costs costs) {
    Topology topology = plan.topology();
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
    Trace trace = Trace.of(plan, source, destination);
    Route route = route(trace, destination, costs);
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

  private static Route route(Trace trace, int destination, Costs costs) {
    Topology topology = costs.topology();
    List<String> path = trace.path().stream().map(topology::nodeName).toList();
    return new Route(
        path.get(0),
        topology.nodeName(destination),
        path,
        trace.classes(),
        trace.channels().stream().map(topology::portOut).toList(),
        costs.valueOf(trace.channels().stream().mapToLong(costs::length).sum()),
        Spelling.of(trace.outcome()));
  }

  private static String ending(Trace trace, Route route) {
    return switch (trace.outcome()) {
      case DELIVERED -> "Delivered to " + route.to();
      case NO_ROUTE -> "LOST: no entry for " + route.to();
      case WRONG_HOST -> "LOST: sent to a host other than " + route.to();
      case LOOP -> "LOOP: the packet for " + route.to() + " is back";
    };
  }
}
