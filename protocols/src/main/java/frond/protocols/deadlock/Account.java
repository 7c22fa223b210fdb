package frond.protocols.deadlock;

import frond.protocols.api.Report;
import frond.protocols.deadlock.manager.Cluster;
import frond.protocols.deadlock.manager.Table;
import frond.protocols.deadlock.manager.Transaction;
import frond.protocols.deadlock.observe.Outcome;
import frond.protocols.deadlock.observe.Outcome.Declared;
import frond.protocols.deadlock.observe.Snapshot;
import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Step;
import frond.protocols.deadlock.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What {@code frond run} says before and after the steps. */
final class Account {
  private static final int MOST_LINES = 20;

  /** A station lists all its variables after each step, so their number bounds the cost. */
  static final int MOST_DESCRIBED = 500;

  private Account() {}

  static boolean showsVariables(Workload workload) {
    return workload.jobs().size() + workload.resources().size() <= MOST_DESCRIBED;
  }

  /** The programs as they are run, so that a policy's rewriting of them shows. */
  static List<String> introduction(Workload workload, Cluster cluster) {
    if (workload.jobs().isEmpty()) {
      return List.of("There are no transactions.");
    }
    if (workload.jobs().size() > MOST_LINES || workload.resources().size() > 2 * MOST_LINES) {
      return List.of(
          "Transactions: %s; resources: %s; sites: %s."
                  .formatted(
                      workload.jobs().size(), workload.resources().size(), workload.sites().size())
              + (showsVariables(workload)
                  ? ""
                  : " With over %d transactions and resources, a log shows no variables."
                      .formatted(MOST_DESCRIBED)));
    }
    List<List<String>> rows =
        cluster.transactions().stream().map(Transaction::job).map(j -> row(j, workload)).toList();
    List<String> headings = List.of("name", "site", "timestamp", "priority", "holds", "program");
    List<String> lines = new ArrayList<>(new Table("Transactions", headings, rows).lines());
    lines.add(
        "Resources: "
            + Table.listed(
                workload.resources().stream()
                    .map(resource -> resource + "@" + workload.sites().get(resource.site()))
                    .toList()));
    return lines;
  }

  private static List<String> row(Job job, Workload workload) {
    return List.of(
        job.name(),
        workload.sites().get(job.home()),
        String.valueOf(job.timestamp()),
        String.valueOf(job.priority()),
        Table.listed(job.holds()),
        job.steps().stream().map(step -> text(step) + "; ").collect(Collectors.joining())
            + "commit");
  }

  private static String text(Step step) {
    if (step instanceof Step.Lock lock) {
      boolean choice = lock.need() == Step.Need.ANY && lock.resources().size() > 1;
      return (choice ? "lock any of " : "lock ") + Table.listed(lock.resources());
    }
    return step instanceof Step.Unlock unlock
        ? "unlock " + Table.listed(unlock.resources())
        : "work " + ((Step.Work) step).ticks();
  }

  static Report report(Outcome outcome, List<Snapshot> snapshots) {
    List<String> lines = new ArrayList<>();
    for (Snapshot snapshot : snapshots) {
      lines.add(snapshot.when() + ":");
      snapshot.tables().forEach(table -> table.lines().forEach(line -> lines.add("  " + line)));
      lines.add("");
    }
    List<Declared> deadlocks = outcome.deadlocks();
    deadlocks.stream()
        .limit(MOST_LINES)
        .map(found -> text(found, outcome.rollbacks() > 0))
        .forEach(lines::add);
    if (deadlocks.isEmpty()) {
      lines.add("No deadlock.");
    } else if (deadlocks.size() > MOST_LINES) {
      lines.add("And " + (deadlocks.size() - MOST_LINES) + " more.");
    }
    lines.add(
        "Committed: %s of %s. Rollbacks: %s."
            .formatted(outcome.committed(), outcome.transactions(), outcome.rollbacks()));
    return Report.of("deadlock", !deadlocks.isEmpty())
        .with("deadlocks", deadlocks)
        .with("phantoms", outcome.phantoms())
        .with("transactions", outcome.transactions())
        .with("committed", outcome.committed())
        .with("rollbacks", outcome.rollbacks())
        .with("mostRollbacks", outcome.mostRollbacks())
        .with("longestTime", outcome.longestTime())
        .with("mostOvertaken", outcome.mostOvertaken())
        .saying(lines)
        .findingIf(!deadlocks.isEmpty());
  }

  private static String text(Declared found, boolean recovered) {
    if (found.phantom()) {
      return "Phantom deadlock: %s, declared by %s.".formatted(found.text(), found.foundBy());
    }
    return "Deadlock: %s, found by %s and declared %s ticks after it formed.%s"
        .formatted(
            found.text(),
            found.foundBy(),
            found.timeToDetect(),
            recovered ? " The victim is " + found.victim() + "." : "");
  }
}
