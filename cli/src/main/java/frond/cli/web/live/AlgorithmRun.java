package frond.cli.web.live;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.run.SpaceTimeDiagram;
import frond.cli.run.StepText;
import frond.protocols.api.Algorithm;
import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.protocols.api.Report;
import frond.protocols.api.Scenario;
import frond.protocols.check.Checker;
import frond.protocols.check.Environment;
import frond.protocols.check.Outcome;
import frond.protocols.check.Violation;
import frond.protocols.runtime.Step;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of an algorithm, to step through.
 *
 * @param diagram the SVG of {@code run --svg}
 * @param steps each step of it in words
 * @param violation the property that failed
 */
record AlgorithmRun(
    String diagram,
    List<String> steps,
    boolean moreSteps,
    long messages,
    int rounds,
    List<String> result,
    List<String> properties,
    @Nullable String violation) {

  private static final int LONGEST_RESULT = 200_000;

  /** An algorithm, as the page lists it. */
  record Offer(String name, String summary, String sample, List<Option> options) {}

  static List<Offer> offers() {
    return Algorithm.all().stream()
        .map(each -> new Offer(each.name(), each.summary(), each.sampleInput(), each.options()))
        .toList();
  }

  /** The input must be one that reads no files. */
  static AlgorithmRun of(JsonNode request, Input input, Progress progress) {
    Algorithm algorithm = named(request.path("algorithm").asText());
    Scenario scenario = algorithm.read(withOptions(input, algorithm, request.path("options")));
    String task = "running " + algorithm.name();
    Scenario cancellable =
        seed -> scenario.trial(seed).watching(state -> progress.report(task, 0, 1));
    Outcome run =
        new Checker(algorithm, cancellable, Environment.usualFor(algorithm))
            .run(Fields.seed(request), SpaceTimeDiagram.MOST_STEPS);
    return new AlgorithmRun(
        diagram(algorithm.name() + " on " + input.text(), run),
        run.steps().stream().map(AlgorithmRun::inWords).toList(),
        run.moreSteps(),
        run.messages(),
        run.rounds(),
        lines(run.report()),
        run.properties(),
        run.violation().map(Violation::property).orElse(null));
  }

  private static Algorithm named(String name) {
    return Algorithm.all().stream()
        .filter(algorithm -> algorithm.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new BadInputException("no algorithm is named " + Source.quote(name)));
  }

  private static Input withOptions(Input input, Algorithm algorithm, JsonNode values) {
    Input all = input;
    for (Option option : algorithm.options()) {
      if (values.has(option.name())) {
        all = all.with(option.name(), values.path(option.name()).asText());
      }
    }
    return all;
  }

  private static String diagram(String title, Outcome run) {
    StringWriter svg = new StringWriter();
    try {
      SpaceTimeDiagram.write(title, run, List.of(), svg);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return svg.toString();
  }

  private static String inWords(Step step) {
    return Stream.concat(Stream.of(step.node() + " " + StepText.of(step)), step.notes().stream())
        .collect(Collectors.joining("; "));
  }

  /** A result may be a table for every node, which is for the terminal. */
  private static List<String> lines(Report report) {
    List<String> all =
        report.lines().isEmpty()
            ? report.fields().entrySet().stream()
                .map(field -> field.getKey() + ": " + field.getValue())
                .toList()
            : report.lines();
    int length = all.stream().mapToInt(String::length).sum();
    return length <= LONGEST_RESULT
        ? all
        : List.of("The result is too long for a page; frond run prints it.");
  }
}
