package frond.cli.web;

import com.google.auto.service.AutoService;
import frond.cli.Frond;
import frond.cli.compare.CompareCommand;
import frond.cli.compare.Inputs;
import frond.cli.console.Console;
import frond.cli.console.Exit;
import frond.cli.console.Subcommand;
import frond.cli.console.Text;
import frond.cli.console.Writes;
import frond.cli.options.PlanOptions;
import frond.cli.web.data.Section;
import frond.cli.web.data.Study;
import frond.cli.web.page.Page;
import frond.plan.request.Scheme;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import frond.topologies.support.WholeFile;
import frond.topologies.text.Source;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code frond report}. */
@AutoService(Subcommand.class)
@Command(
    name = "report",
    header = "Write one HTML file with the pictures of a network, a comparison or a sweep.",
    description =
        "It shows the labels and tables, routes, table sizes, link load, latency, and a deadlock"
            + " beside its cure. It needs no network, and its figures save as SVG.",
    footer = {
      "%nExamples:",
      "  frond report abilene -o abilene.html",
      "  frond report torus:8x8 runs.jsonl -o torus.html     (with the file of sweep -o)",
      "  frond report abilene nsfnet b4 -o comparison.html"
    })
public final class ReportCommand implements Subcommand {
  private record Written(String output, List<String> sections) {}

  @SuppressWarnings("NullAway.Init") // set by picocli
  @Spec
  private CommandSpec command;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description =
          PlanOptions.DESCRIPTION
              + " A folder, or several topologies, are compared. Files of compare --json and of"
              + " sweep are drawn as they are.")
  private List<String> inputs = List.of();

  @SuppressWarnings("NullAway.Init") // set by picocli
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The HTML file to write.")
  @Writes
  private Path output;

  @Mixin private PlanOptions planOptions = new PlanOptions();
  @Mixin private Console console = new Console();

  private final ResultFiles results = new ResultFiles();
  private final Map<String, Object> sections = new LinkedHashMap<>();
  private int status = Exit.OK;

  @Override
  public Integer call() {
    String page = page();
    WholeFile.writeText(output, out -> out.write(page));
    if (console.wantsJson()) {
      console.printJson(new Written(output.toString(), List.copyOf(sections.keySet())));
    } else {
      console.println("Wrote " + output + "; open it in a browser.");
    }
    return status;
  }

  private String page() {
    List<String> networks = new ArrayList<>();
    List<String> toCompare = new ArrayList<>();
    for (String input : inputs) {
      if (!Inputs.expand(input).equals(List.of(input))) {
        toCompare.add(input);
      } else if (!results.add(input)) {
        networks.add(input);
      }
    }
    String title = new File(inputs.get(0)).getName();
    if (networks.size() == 1) {
      title = study(networks.get(0));
    } else {
      toCompare.addAll(networks);
    }
    List<String> warnings = toCompare.isEmpty() ? List.of() : compare(toCompare);
    if (!results.compared().isEmpty()) {
      sections.put("comparison", ComparisonData.of(results.compared(), warnings));
    }
    if (!results.sweeps().isEmpty()) {
      sections.put("sweeps", results.sweeps());
    }
    if (sections.isEmpty()) {
      throw new BadInputException("no input could be read, so there is no report");
    }
    return Page.report(
        networks.size() > 1 ? Text.count(networks.size(), "network") : Text.printable(title),
        sections);
  }

  /** Adds all sections of one network, and returns its name. */
  private String study(String network) {
    Optional<Set<Scheme>> listed = planOptions.listedSchemes();
    NotedInput noted = NotedInput.read(network, planOptions, console);
    PlanOptions.Input input = noted.input();
    Topology topology = input.plan().topology();
    Study study =
        new Study(topology, noted.notes(), input.plan().request(), progress -> input.plan());
    listed.ifPresent(study::compareOnly);
    for (Section section : Section.values()) {
      sections.put(Spelling.of(section), section.of(study, console.progress()));
    }
    return topology.name();
  }

  /**
   * Runs {@code compare} with the options that both commands have; returns warnings for the page.
   */
  private List<String> compare(List<String> topologies) {
    CommandSpec compare = new CommandLine(new CompareCommand()).getCommandSpec();
    List<String> words = new ArrayList<>(List.of(compare.name(), "--json"));
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      String name = option.longestName();
      if (compare.findOption(name) != null && !name.equals("--json")) {
        words.add(
            option.arity().max() == 0
                ? name
                : name + "=" + String.join(",", option.originalStringValues()));
      }
    }
    words.add("--");
    words.addAll(topologies);
    StringWriter lines = new StringWriter();
    status =
        Frond.run(
            new PrintWriter(lines), command.commandLine().getErr(), words.toArray(String[]::new));
    results.addComparison(Source.of("compare", lines.toString()));
    return status == Exit.BAD_INPUT
        ? List.of("Some inputs could not be compared and are missing here; frond compare says why.")
        : List.of();
  }
}
