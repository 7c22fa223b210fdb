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
import frond.topologies.model.CutOff;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Node;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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
      "Generators: line:N, ring:N, mesh:AxB, torus:AxB, hypercube:D, tree:DEPTH,FANOUT, "
          + "fattree:K[,HOSTS], leafspine:LEAVES,SPINES,HOSTS, dragonfly:A,H, random-regular:N,DEGREE,SEED.",
      "Files: edge and cable lists, adjacency matrices, GML, GraphML, node-link JSON, DOT,"
          + " Rocketfuel, CAIDA, REPETITA, SNDlib, MiniEdit, P4, containerlab, ns-3 RDMA, BookSim"
          + " anynet, ibnetdiscover, iblinkinfo, opensm-subnet.lst, frond plans.",
      "%nExample:%n  frond info abilene torus:8x8"
    })
public final class InfoCommand implements Subcommand {
  private static final long MOST_STEPS_FOR_PAIRS = 500_000_000;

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
      @Nullable Long cutOffPairs,
      @Nullable CutOff cutOff,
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
    CutOff cutOff = cutOffIfQuick(topology);
    Summary summary =
        new Summary(
            input,
            topology.nodeCount(),
            topology.linkCount(),
            new Components(topology).count(),
            cutOff == null ? null : cutOff.pairs(),
            cutOff,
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
    if (cutOff == null) {
      console.println(
          "  Some pairs may have no route; at this size only frond verify counts them.");
    } else {
      cutOff.statement().ifPresent(leftOut -> console.println("  " + leftOut));
    }
    summary.notes().forEach(note -> console.println("  " + note));
    summary.names().forEach(name -> console.println("    " + name));
  }

  /** Where components do not decide, the count may take a search from every endpoint. */
  private static @Nullable CutOff cutOffIfQuick(Topology topology) {
    Reachability reachability = new Reachability(topology);
    long steps = (long) topology.endpoints().length * topology.channelCount();
    return reachability.followsComponents() || steps <= MOST_STEPS_FOR_PAIRS
        ? reachability.cutOff()
        : null;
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
