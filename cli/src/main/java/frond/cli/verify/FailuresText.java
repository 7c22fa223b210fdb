package frond.cli.verify;

import frond.cli.console.Console;
import frond.cli.console.Flags;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.routing.planner.FailureCheck.Outcome;
import frond.routing.planner.FailureCheck.Repaired;
import frond.routing.planner.FailureCheck.Unplannable;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.LongSummaryStatistics;

/** What each single link failure leads to, for a person. */
final class FailuresText {
  private static final int MOST_ROWS = 12;

  private final Findings findings;
  private final Topology topology;
  private final Console console;

  FailuresText(Findings findings, Console console) {
    this.findings = findings;
    this.console = console;
    topology = findings.plan().topology();
  }

  void print(List<Outcome> outcomes) {
    List<Outcome> bad = outcomes.stream().filter(outcome -> !outcome.passed()).toList();
    List<Repaired> repairs =
        outcomes.stream().filter(Repaired.class::isInstance).map(Repaired.class::cast).toList();
    String failures = Text.count(outcomes.size(), "single link failure");
    if (bad.isEmpty()) {
      int classes = repairs.stream().mapToInt(Repaired::classes).max().orElse(1);
      console.println(
          "Failures: after each of %s the new tables deliver, with at most %s."
              .formatted(failures, Text.count(classes, "class")));
      console.println("          Neither they nor the changeover to them can deadlock.");
    } else {
      console.println(
          "Failures: a FINDING after %s of %s.".formatted(Text.count(bad.size()), failures));
      printTable(bad);
      printEvidence(repairs);
    }
    LongSummaryStatistics cuts =
        repairs.stream()
            .mapToLong(findings::newlyCutOff)
            .filter(pairs -> pairs > 0)
            .summaryStatistics();
    if (cuts.getCount() > 0) {
      console.println(
          "For %s there is no way round: a failure cuts off up to %s, which are not checked."
              .formatted(Text.count(cuts.getCount(), "link"), Text.count(cuts.getMax(), "pair")));
    }
  }

  private void printTable(List<Outcome> bad) {
    TextTable table = new TextTable("failed link", "finding");
    bad.stream().limit(MOST_ROWS).forEach(outcome -> table.add(link(outcome), finding(outcome)));
    console.print(table);
    if (bad.size() > MOST_ROWS) {
      console.println(
          "  and %s more; --json lists all".formatted(Text.count(bad.size() - MOST_ROWS)));
    }
  }

  private static String finding(Outcome outcome) {
    if (!(outcome instanceof Repaired repaired)) {
      return "no new plan: " + Flags.in(((Unplannable) outcome).cause());
    }
    if (!repaired.delivery().complete()) {
      return "the new tables fail for " + Text.count(repaired.delivery().undelivered(), "pair");
    }
    return repaired.cycle().isEmpty()
        ? "the changeover can deadlock"
        : "the new tables can deadlock";
  }

  /** One cycle stands for all: that of new tables if there is any, since it never goes away. */
  private void printEvidence(List<Repaired> repairs) {
    for (Repaired repaired : repairs) {
      if (!repaired.cycle().isEmpty()) {
        console.println("Without %s, these buffers wait in a circle:".formatted(link(repaired)));
        CycleTable.print(console, repaired.cycle(), topology);
        return;
      }
    }
    for (Repaired repaired : repairs) {
      if (!repaired.changeoverCycle().isEmpty()) {
        console.println(
            "Without %s, these buffers wait in a circle unless the old plan's packets leave first:"
                .formatted(link(repaired)));
        CycleTable.printChangeover(console, repaired.changeoverCycle(), topology);
        return;
      }
    }
  }

  private String link(Outcome outcome) {
    return String.join(" - ", FindingsJson.ends(outcome.link(), topology));
  }
}
