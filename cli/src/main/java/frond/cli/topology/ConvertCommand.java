package frond.cli.topology;

import com.google.auto.service.AutoService;
import frond.cli.console.Console;
import frond.cli.console.Csv;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.console.Writes;
import frond.cli.options.TopologyOptions;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.support.WholeFile;
import frond.topologies.write.EdgeListWriter;
import frond.topologies.write.Losses;
import frond.topologies.write.Writers;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code frond convert}. */
@AutoService(Subcommand.class)
@Command(
    name = "convert",
    description = "Write a network as GraphML, DOT, JSON or an edge list, and say what is lost.",
    footer =
        "%nExamples:%n  frond convert abilene -o abilene.graphml%n  frond convert ring:5 --to dot")
public final class ConvertCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "TOPOLOGY", description = TopologyOptions.DESCRIPTION)
  private String input = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write; its extension picks the format. Default: standard output.")
  @Writes
  private @Nullable Path output;

  @Option(names = "--to", paramLabel = "FORMAT", description = "graphml, dot, json, edges or csv.")
  private @Nullable Target chosen;

  @Mixin private TopologyOptions topologyOptions = new TopologyOptions();
  @Mixin private Console console = new Console();

  private enum Target {
    GRAPHML("graphml|xml"),
    DOT("dot|gv"),
    JSON("json"),
    EDGES("edges|edgelist|txt"),
    CSV("csv");

    private final String extensions;

    Target(String extensions) {
      this.extensions = extensions;
    }
  }

  private record Written(String output, int nodes, int links, List<String> losses) {}

  @Override
  public Integer call() throws IOException {
    Target target = target();
    Loaded loaded = topologyOptions.load(input, console);
    Topology topology = loaded.topology();
    StringWriter text = new StringWriter();
    write(target, topology, text);
    List<String> losses = Losses.of(loaded, text.toString());
    Path file = output;
    if (file == null) {
      console.out().write(text.toString());
    } else {
      WholeFile.writeText(file, out -> out.write(text.toString()));
      report(new Written(file.toString(), topology.nodeCount(), topology.linkCount(), losses));
    }
    losses.forEach(loss -> console.note("as " + Spelling.of(target) + ": " + loss));
    return Exit.OK;
  }

  private Target target() {
    if (output == null) {
      if (console.wantsJson() && chosen != null && chosen != Target.JSON) {
        throw new BadInputException("--json keeps standard output for JSON; give -o FILE");
      }
      return chosen == null ? Target.JSON : chosen;
    }
    if (chosen != null) {
      return chosen;
    }
    String name = output.toString();
    return Arrays.stream(Target.values())
        .filter(target -> name.toLowerCase(Locale.ROOT).matches(".*\\.(" + target.extensions + ")"))
        .findFirst()
        .orElseThrow(
            () ->
                BadInputException.in(
                    name,
                    "its extension names no format; add --to graphml, dot, json, edges or csv"));
  }

  private static void write(Target target, Topology topology, Writer out) throws IOException {
    switch (target) {
      case GRAPHML -> Writers.graphMl(topology, out);
      case DOT -> Writers.dot(topology, out);
      case JSON -> Writers.json(topology, out);
      case EDGES -> Writers.edgeList(topology, out);
      case CSV -> {
        for (List<?> row : EdgeListWriter.table(topology)) {
          Csv.printRow(out, row);
        }
      }
    }
  }

  private void report(Written written) {
    if (console.wantsJson()) {
      console.printJson(written);
    } else {
      console.println(Text.network(written.output(), written.nodes(), written.links()));
    }
  }
}
