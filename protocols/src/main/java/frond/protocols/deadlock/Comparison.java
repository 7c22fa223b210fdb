package frond.protocols.deadlock;

import frond.protocols.deadlock.detection.Detection;
import frond.protocols.deadlock.detection.Reporting;
import frond.protocols.deadlock.observe.Outcome;
import frond.protocols.deadlock.workload.Workload;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs policies on one workload under the same seeds, and sums up each. */
public final class Comparison {
  /**
   * One policy over all runs. Counts and throughput are means per run; the last three figures,
   * which show starvation, are the worst of any transaction in any run. See {@link Outcome}.
   *
   * @param deadlocks the real ones that were declared
   * @param timeToDetect the mean over those, or null if there was none
   * @param broken the first promise that it broke, if any
   */
  public record Row(
      String policy,
      double throughput,
      double rollbacks,
      double messages,
      double deadlocks,
      @Nullable Double timeToDetect,
      double phantoms,
      int mostRollbacks,
      long longestTime,
      int mostOvertaken,
      @Nullable String broken) {}

  private record Entrant(String name, Method method, Detection options) {}

  private Comparison() {}

  /** The centralized detector enters once for each way of reporting, and once naive. */
  public static List<Row> of(
      Workload workload,
      Collection<Method> methods,
      Detection options,
      long firstSeed,
      int runs,
      Progress progress) {
    methods.forEach(method -> method.checkSizeOf(workload));
    List<Entrant> entrants =
        methods.stream().flatMap(method -> entrants(method, options).stream()).toList();
    List<Row> rows = new ArrayList<>();
    for (Entrant entrant : entrants) {
      Totals totals = new Totals();
      for (int run = 0; run < runs; run++) {
        progress.report(
            entrant.name(), (long) rows.size() * runs + run, (long) entrants.size() * runs);
        totals.add(Measurement.of(workload, entrant.method(), entrant.options(), firstSeed + run));
      }
      rows.add(totals.row(entrant.name(), runs));
    }
    return rows;
  }

  private static List<Entrant> entrants(Method method, Detection options) {
    if (method != Method.CENTRALIZED) {
      return List.of(new Entrant(method.toString(), method, options));
    }
    List<Entrant> entrants = new ArrayList<>();
    for (Reporting reporting : Reporting.values()) {
      String name = method + " --report " + Spelling.of(reporting);
      entrants.add(new Entrant(name, method, options.withCoordinator(reporting, false)));
    }
    entrants.add(
        new Entrant(method + " --naive", method, options.withCoordinator(Reporting.CHANGE, true)));
    return entrants;
  }

  private static final class Totals {
    private double throughput;
    private double rollbacks;
    private double messages;
    private double deadlocks;
    private double timeToDetect;
    private double phantoms;
    private int mostRollbacks;
    private long longestTime;
    private int mostOvertaken;
    private @Nullable String broken;

    void add(Measurement run) {
      Outcome outcome = run.outcome();
      throughput += outcome.throughput();
      rollbacks += outcome.rollbacks();
      messages += (double) run.messages();
      deadlocks += outcome.deadlocks().size() - outcome.phantoms();
      outcome.deadlocks().forEach(found -> timeToDetect += (double) found.timeToDetect());
      phantoms += outcome.phantoms();
      mostRollbacks = Math.max(mostRollbacks, outcome.mostRollbacks());
      longestTime = Math.max(longestTime, outcome.longestTime());
      mostOvertaken = Math.max(mostOvertaken, outcome.mostOvertaken());
      if (broken == null && run.broken().isPresent()) {
        broken = run.broken().get().property() + ": " + run.broken().get().evidence();
      }
    }

    Row row(String name, int runs) {
      return new Row(
          name,
          throughput / runs,
          rollbacks / runs,
          messages / runs,
          deadlocks / runs,
          deadlocks == 0 ? null : timeToDetect / deadlocks,
          phantoms / runs,
          mostRollbacks,
          longestTime,
          mostOvertaken,
          broken);
    }
  }
}
