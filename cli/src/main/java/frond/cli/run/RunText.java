package frond.cli.run;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.protocols.api.Report;
import frond.protocols.check.Outcome;
import frond.protocols.check.Survey;
import frond.protocols.check.Violation;
import frond.protocols.runtime.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** Prints what a command found, for a person. */
final class RunText {
  private static final int MOST_STORY_LINES = 200;
  private static final int MOST_TRACE_STEPS = 200;

  private final Findings findings;
  private final boolean everyStep;
  private final Console console;

  RunText(Findings findings, boolean everyStep, Console console) {
    this.findings = findings;
    this.everyStep = everyStep;
    this.console = console;
  }

  void print() {
    Outcome run = findings.run();
    Findings.Search search = findings.search();
    String title = findings.job().algorithm().name() + " on " + findings.job().input();
    console.println(search == null ? title + ", seed " + run.seed() : title);
    if (search != null) {
      console.println(describe(search));
    }
    if (!run.passed()) {
      printFailure(run.violation().orElseThrow());
    } else {
      if (search == null || everyStep) {
        printRun(run, everyStep);
      }
      console.println(findings.gaveUp() ? "Held so far:" : "Held:");
      run.properties().forEach(property -> console.println("  " + property));
    }
    findings.leftOut().forEach(console::println);
  }

  private static String describe(Findings.Search search) {
    Survey survey = search.survey();
    String tried =
        search.exhaustive()
            ? "Searched " + Text.count(survey.tried(), "global state")
            : "Tried " + Text.count(survey.tried(), "seed");
    if (survey.failure().isPresent()) {
      return tried
          + (search.exhaustive() ? "." : "; seed " + survey.failure().get().seed() + " fails.");
    }
    if (search.exhaustive()) {
      tried += survey.complete() ? ", which are all that there are" : ", and there are more";
    }
    LongSummaryStatistics messages = survey.messages();
    if (messages.getCount() == 0) {
      return tried + ".";
    }
    String least =
        messages.getMin() == messages.getMax() ? "" : Text.count(messages.getMin()) + " to ";
    return tried + ". A run took " + least + Text.count(messages.getMax(), "message") + ".";
  }

  private void printFailure(Violation violation) {
    Outcome trace = findings.trace();
    boolean traced = !trace.moreSteps() && violation.type() != Violation.Type.BUDGET;
    if (traced) {
      console.println("A failing run of " + Text.count(trace.steps().size(), "step") + ":");
    }
    printRun(trace, everyStep || (traced && trace.steps().size() <= MOST_TRACE_STEPS));
    String evidence = trace.violation().orElseThrow().evidence();
    console.println("FAILED: " + violation.property());
    if (!evidence.isEmpty()) {
      console.println("  " + evidence);
    }
    List<String> others =
        trace.properties().stream().filter(name -> !name.equals(violation.property())).toList();
    if (!others.isEmpty()) {
      console.println("The run stopped there, with no verdict on:");
      others.forEach(property -> console.println("  " + property));
    }
  }

  private void printRun(Outcome run, boolean allSteps) {
    run.introduction().forEach(console::println);
    if (allSteps) {
      printInitialVariables(run);
      printSteps(run.steps(), true);
      if (run.moreSteps()) {
        console.println("  ... and more steps, which were not kept");
      }
    } else {
      printStory(run);
    }
    printReport(run.report());
    console.println(
        "%s in %s and %s."
            .formatted(
                Text.count(run.messages(), "message"),
                Text.count(run.rounds(), "round"),
                Text.count(run.ticks(), "tick")));
  }

  /** Nodes that begin alike share a line. */
  private void printInitialVariables(Outcome run) {
    Map<Map<String, String>, List<String>> alike = new LinkedHashMap<>();
    for (int node = 0; node < run.initialVariables().size(); node++) {
      alike
          .computeIfAbsent(run.initialVariables().get(node), unseen -> new ArrayList<>())
          .add(run.nodes().get(node));
    }
    alike.remove(Map.<String, String>of());
    if (!alike.isEmpty()) {
      console.println("At first:");
    }
    alike.forEach(
        (variables, nodes) -> {
          String who = nodes.size() == run.nodes().size() ? "every node" : String.join(", ", nodes);
          console.println("  " + who + ": " + StepText.variables(variables));
        });
  }

  /** The faults, and what the processes had to say, unless that would bury the result. */
  private void printStory(Outcome run) {
    List<Step> told =
        run.steps().stream().filter(step -> isFault(step) || !step.notes().isEmpty()).toList();
    int lines = told.stream().mapToInt(step -> Math.max(1, step.notes().size())).sum();
    if (run.moreSteps() || lines > MOST_STORY_LINES) {
      console.println("  (too many steps to tell; --log prints them)");
    } else {
      printSteps(told, false);
    }
  }

  private static boolean isFault(Step step) {
    return switch (step.kind()) {
      case LOSE, DUPLICATE -> true;
      default -> step.kind().isIncident();
    };
  }

  private void printSteps(List<Step> steps, boolean inFull) {
    if (steps.isEmpty()) {
      return;
    }
    int nameWidth = steps.stream().mapToInt(step -> step.node().length()).max().orElseThrow();
    int timeWidth = Long.toString(steps.get(steps.size() - 1).time()).length();
    String layout = "  %" + Math.max(4, timeWidth) + "s  %-" + Math.max(4, nameWidth) + "s  %s";
    console.println(layout.formatted("tick", "node", "").stripTrailing());
    for (Step step : steps) {
      if (inFull || isFault(step)) {
        String text = inFull ? StepText.of(step) : StepText.event(step);
        console.println(layout.formatted(step.time(), step.node(), text));
      }
      for (String note : inFull ? StepText.remarks(step) : step.notes()) {
        console.println(
            inFull
                ? layout.formatted("", "", "  " + note)
                : layout.formatted(step.time(), step.node(), note));
      }
      if (inFull && !step.variables().isEmpty()) {
        console.println(layout.formatted("", "", "  now " + StepText.variables(step.variables())));
      }
    }
  }

  private void printReport(Report report) {
    if (report.lines().isEmpty()) {
      report.fields().forEach((field, value) -> console.println(field + ": " + value));
    }
    report.lines().forEach(console::println);
  }
}
