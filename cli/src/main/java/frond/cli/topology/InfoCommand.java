package frond.cli.topology;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Reads;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.options.TopologyOptions;
import frond.topologies.Topologies;
import frond.topologies.model.Components;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond info}. */
@AutoService(Subcommand.class)
@Command(
    name = "info",
    description = "Count a network's nodes, links and components, and say how it was read.",
    footer = {
      "%nBundled: abilene, b4, geant2001, nsfnet, petersen.",
      "Generators: line:N, ring:N, mesh:AxB, torus:AxB, hypercube:D, tree:DEPTH,FANOUT, fattree:K,"
          + " dragonfly:A,H, random-regular:N,DEGREE,SEED.",
      "Files: edge lists, GML, GraphML, node-link JSON, DOT, Rocketfuel, REPETITA, SNDlib,"
          + " MiniEdit, BookSim anynet, ibnetdiscover, opensm-subnet.lst, frond plans.",
      "%nExample:%n  frond info abilene torus:8x8"
    })
public final class InfoCommand implements Subcommand {
  @Parameters(arity = "1..*", paramLabel = "TOPOLOGY", description = TopologyOptions.DESCRIPTION)
  @Reads
  private List<String> inputs = List.of();

  @Option(names = "--names", description = "Also list the nodes' names.")
  private boolean withNames;

  @Mixin private TopologyOptions topologyOptions = new TopologyOptions();
  @Mixin private Console console = new Console();

  private record Summary(
      String input,
      int nodes,
      int links,
      int components,
      long hosts,
      long oneWayLinks,
      boolean weights,
      boolean delays,
      int demands,
      String format,
      List<String> notes,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> names) {}

  @Override
  public Integer call() {
    int status = Exit.OK;
    for (String input : inputs) {
      try {
        describe(input, Topologies.load(input, topologyOptions.readOptions()));
      } catch (BadInputException e) {
        console.note(String.valueOf(e.getMessage()));
        status = Exit.BAD_INPUT;
      }
    }
    return status;
  }

  private void describe(String input, Loaded loaded) {
    Topology topology = loaded.topology();
    Summary summary =
        new Summary(
            input,
            topology.nodeCount(),
            topology.linkCount(),
            new Components(topology).count(),
            IntStream.range(0, topology.nodeCount()).filter(topology::isHost).count(),
            topology.links().stream().filter(link -> link.backward() == null).count(),
            LinkProperties.hasWeights(topology),
            LinkProperties.hasDelays(topology),
            loaded.demands().map(demands -> demands.pairs().size()).orElse(0),
            loaded.format(),
            loaded.notes(),
            withNames ? topology.nodes().stream().map(Node::name).toList() : List.of());
    if (console.wantsJson()) {
      console.printJson(summary);
      return;
    }
    console.println(
        Text.network(input, summary.nodes(), summary.links())
            + ", "
            + Text.count(summary.components(), "component"));
    console.println("  " + String.join("; ", details(summary, topology)));
    summary.notes().forEach(note -> console.println("  " + note));
    summary.names().forEach(name -> console.println("    " + name));
  }

  private static List<String> details(Summary summary, Topology topology) {
    List<String> details = new ArrayList<>(List.of(summary.format()));
    if (summary.hosts() > 0) {
      long switches = summary.nodes() - summary.hosts();
      details.add(Text.count(switches, "switch") + " and " + Text.count(summary.hosts(), "host"));
    }
    IntSummaryStatistics ports =
        IntStream.range(0, topology.nodeCount()).map(topology::degree).summaryStatistics();
    String fewest = ports.getMin() == ports.getMax() ? "" : ports.getMin() + " to ";
    details.add(fewest + Text.count(ports.getMax(), "port") + " a node");
    if (summary.oneWayLinks() > 0) {
      details.add(Text.count(summary.oneWayLinks(), "one-way link"));
    }
    if (summary.weights()) {
      details.add("weights");
    }
    if (summary.delays()) {
      details.add("delays");
    }
    if (summary.demands() > 0) {
      details.add(Text.count(summary.demands(), "demand"));
    }
    return details;
  }
}
