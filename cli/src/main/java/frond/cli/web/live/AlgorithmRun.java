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
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of an algorithm, to step through.
 *
 * @param initialVariables by node
 * @param moreSteps whether the run went on after the last of {@code steps}
 * @param finding whether the result is bad news, such as a deadlock
 * @param partial whether the verdict leaves something out, which the warnings then say
 */
record AlgorithmRun(
    List<String> nodes,
    List<Map<String, String>> initialVariables,
    List<StepData> steps,
    boolean moreSteps,
    long messages,
    int rounds,
    List<String> result,
    boolean finding,
    List<String> properties,
    @Nullable Violation violation,
    boolean partial,
    List<String> warnings) {
  private static final int MOST_STEPS = 20_000;

  /** Of all steps' words. A step that sends to every node of a large network is long. */
  private static final int MOST_LETTERS = 16_000_000;

  private static final int LONGEST_RESULT = 200_000;

  /** An algorithm, as the page lists it. */
  record Offer(
      String name, String summary, String sample, boolean readsTopology, List<Option> options) {}

  /**
   * A {@link Step} in words.
   *
   * @param node an index into the run's nodes
   */
  record StepData(
      long time,
      int node,
      @Nullable Integer cause,
      @Nullable String message,
      String text,
      List<String> remarks,
      Map<String, String> variables) {
    long letters() {
      return Stream.of(List.of(text), remarks, variables.keySet(), variables.values())
          .flatMap(Collection::stream)
          .mapToLong(String::length)
          .sum();
    }
  }

  /** What {@code run --svg} writes. */
  record Diagram(String svg) {}

  /** A request that has been read, with the remarks of whoever read its input. */
  private record Job(Algorithm algorithm, Input input, Checker checker, List<String> notes) {}

  static List<Offer> offers() {
    return Algorithm.all().stream()
        .map(
            each ->
                new Offer(
                    each.name(),
                    each.summary(),
                    each.sampleInput(),
                    each.readsTopology(),
                    each.options()))
        .toList();
  }

  /** The input must be one that reads no files. */
  static AlgorithmRun of(JsonNode request, Input input, ReadOptions reading, Progress progress) {
    Job job = read(request, input, reading, progress);
    Outcome run = job.checker().explaining().run(Fields.seed(request), MOST_STEPS);
    List<StepData> steps = inWords(run);
    List<String> leftOut = job.input().leftOut();
    return new AlgorithmRun(
        run.nodes(),
        run.initialVariables(),
        steps,
        run.moreSteps() || steps.size() < run.steps().size(),
        run.messages(),
        run.rounds(),
        Stream.concat(run.introduction().stream(), lines(run.report()).stream()).toList(),
        run.report().finding(),
        run.properties(),
        run.violation().orElse(null),
        !leftOut.isEmpty(),
        Stream.concat(leftOut.stream(), job.notes().stream()).toList());
  }

  static Diagram diagramOf(JsonNode request, Input input, ReadOptions reading, Progress progress) {
    Job job = read(request, input, reading, progress);
    Outcome run = job.checker().run(Fields.seed(request), SpaceTimeDiagram.MOST_STEPS);
    StringWriter svg = new StringWriter();
    try {
      SpaceTimeDiagram.write(
          job.algorithm().name() + " on " + input.text(), run, job.input().leftOut(), svg);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Diagram(svg.toString());
  }

  /** The request may say whether arcs are one-way; otherwise the server's {@code reading} does. */
  private static Job read(JsonNode request, Input given, ReadOptions reading, Progress progress) {
    Algorithm algorithm = named(request.path("algorithm").asText());
    boolean directed = request.path("directed").asBoolean(reading.directed());
    List<String> notes = new ArrayList<>();
    Input input =
        withOptions(given, algorithm, request.path("options"))
            .readWith(
                new ReadOptions(directed, false, reading.hosts()),
                note -> notes.add("Note: " + note + "."));
    Scenario scenario = algorithm.read(input);
    String task = "running " + algorithm.name();
    Scenario cancellable =
        seed -> scenario.trial(seed).watching(state -> progress.report(task, 0, 1));
    return new Job(
        algorithm,
        input,
        new Checker(algorithm, cancellable, Environment.usualFor(algorithm)),
        notes);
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

  private static List<StepData> inWords(Outcome run) {
    Map<String, Integer> numbers = new HashMap<>();
    for (int node = 0; node < run.nodes().size(); node++) {
      numbers.put(run.nodes().get(node), node);
    }
    List<StepData> steps = new ArrayList<>();
    long letters = 0;
    for (int at = 0; at < run.steps().size() && letters < MOST_LETTERS; at++) {
      Step step = run.steps().get(at);
      steps.add(
          new StepData(
              step.time(),
              Objects.requireNonNull(numbers.get(step.node())),
              step.cause(),
              step.message(),
              StepText.of(step),
              StepText.remarks(step),
              step.variables()));
      letters += steps.get(at).letters();
    }
    return steps;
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
