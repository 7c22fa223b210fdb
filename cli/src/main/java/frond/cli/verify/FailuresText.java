package frond.cli.verify;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.cli.verify.CheckedFailures.FailureJson;
import frond.cli.verify.CheckedFailures.RepairJson;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;

/**
 * What the failures lead to, for a person.
 *
 * @param cutOffPairs those that had no route before any failure
 */
record FailuresText(Coverage coverage, List<FailureJson> cases, long cutOffPairs) {
  private static final int MOST_ROWS = 12;

  /** Runs {@code evidence} if there is a finding. */
  void print(Console console, Runnable evidence) {
    List<FailureJson> bad = cases.stream().filter(each -> !each.passed()).toList();
    List<RepairJson> repairs =
        cases.stream().map(FailureJson::repair).filter(Objects::nonNull).toList();
    if (bad.isEmpty()) {
      int classes = repairs.stream().mapToInt(RepairJson::classes).max().orElse(1);
      console.println(
          "Failures: after each of %s the new tables deliver, with at most %s."
              .formatted(counted(), Text.count(classes, "class")));
      console.println("          Neither they nor the changeover to them can deadlock.");
    } else {
      console.println(
          "Failures: a FINDING after %s of %s.".formatted(Text.count(bad.size()), counted()));
      printTable(bad, console);
      evidence.run();
    }
    LongSummaryStatistics cuts =
        repairs.stream()
            .mapToLong(repair -> repair.cutOffPairs() - cutOffPairs)
            .filter(pairs -> pairs > 0)
            .summaryStatistics();
    if (cuts.getCount() > 0) {
      console.println(
          "For %s there is no way round: a failure cuts off up to %s, which are not checked."
              .formatted(
                  Text.count(cuts.getCount(), coverage.pairs() > 0 ? "case" : coverage.part()),
                  Text.count(cuts.getMax(), "pair")));
    }
    coverage.leftOut().forEach(console::println);
    if (coverage.shard() != null) {
      console.println(
          "This is shard %s: only %s of %s. --merge joins the shards' --json."
              .formatted(
                  coverage.shard(),
                  Text.count(cases.size()),
                  Text.count(coverage.cases(), "case")));
    }
  }

  private String counted() {
    long singles = cases.stream().filter(each -> each.number() < coverage.singles()).count();
    return coverage.pairs() == 0
        ? Text.count(singles, "single " + coverage.part() + " failure")
        : "%s (%s single, %s double)"
            .formatted(
                Text.count(cases.size(), coverage.part() + " failure"),
                Text.count(singles),
                Text.count(cases.size() - singles));
  }

  private void printTable(List<FailureJson> bad, Console console) {
    TextTable table = new TextTable("failed " + coverage.part(), "finding");
    bad.stream().limit(MOST_ROWS).forEach(each -> table.add(each.name(), finding(each)));
    console.print(table);
    if (bad.size() > MOST_ROWS) {
      console.println(
          "  and %s more; --json lists all".formatted(Text.count(bad.size() - MOST_ROWS)));
    }
  }

  private static String finding(FailureJson failure) {
    RepairJson repair = failure.repair();
    if (repair == null) {
      return "no new plan: " + failure.refusal();
    }
    if (!repair.delivers()) {
      return "the new tables fail for " + Text.count(repair.undeliveredPairs(), "pair");
    }
    return repair.deadlockFree() ? "the changeover can deadlock" : "the new tables can deadlock";
  }
}
