package frond.cli.run;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.Writes;
import frond.protocols.check.Checker;
import frond.protocols.check.Outcome;
import frond.topologies.support.BadInputException;
import frond.topologies.support.WholeFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The forms in which a run is shown. After a failure, each shows the shrunk run. */
final class RunOutput {
  /** How far into a run the processes' own remarks are looked for. */
  private static final int STEPS_FOR_STORY = 5_000;

  @Option(
      names = "--log",
      description = "Print every step, with the node's reasons and its variables.")
  private boolean log;

  @Option(names = "--svg", paramLabel = "FILE", description = "Draw a space-time diagram.")
  @Writes
  private @Nullable Path svg;

  @Option(names = "--shiviz", paramLabel = "FILE", description = "Write a log for ShiViz.")
  @Writes
  private @Nullable Path shiviz;

  @Option(names = "--trace", paramLabel = "FILE", description = "Save the steps for --replay.")
  @Writes
  private @Nullable Path trace;

  boolean wantsExplanations() {
    return log;
  }

  int stepsWanted(Console console) {
    if (log || svg != null || shiviz != null || trace != null) {
      return Checker.LONGEST_TRACE;
    }
    return console.wantsJson() ? 0 : STEPS_FOR_STORY;
  }

  void show(Findings findings, Console console) {
    Outcome run = findings.trace();
    if (trace != null) {
      if (run.moreSteps()) {
        throw BadInputException.in(
            trace,
            "not written: the run has over %s; --seed %d repeats it"
                .formatted(Text.count(Checker.LONGEST_TRACE, "step"), run.seed()));
      }
      findings.job().traceOf(run).write(trace);
    }
    if (svg != null) {
      String title = findings.job().algorithm().name() + " on " + findings.job().input();
      WholeFile.writeText(svg, out -> SpaceTimeDiagram.write(title, run, findings.leftOut(), out));
      noteIfCut(svg, run, SpaceTimeDiagram.MOST_STEPS, console);
    }
    if (shiviz != null) {
      WholeFile.writeText(shiviz, out -> ShiVizLog.write(run, out));
      noteIfCut(shiviz, run, ShiVizLog.MOST_STEPS, console);
    }
    if (console.wantsJson()) {
      console.printJson(findings.toJson(log));
    } else {
      new RunText(findings, log, console).print();
    }
  }

  private static void noteIfCut(Path file, Outcome run, int mostSteps, Console console) {
    if (run.moreSteps() || run.steps().size() > mostSteps) {
      int shown = Math.min(mostSteps, run.steps().size());
      console.note(file + " shows only the first " + Text.count(shown, "step"));
    }
  }
}
