package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.workload.Job;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.deadlock.workload.Step;
import frond.protocols.deadlock.workload.Workload;
import frond.topologies.support.BadInputException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiPredicate;

/**
 * Where every blocked process begins a search, time and memory grow with the waits that all the
 * searches follow, up to the square of the input. This counts them before the run, among the waits
 * that stand at its start, and refuses a workload that has too many.
 */
public final class SearchLimit {
  private static final int MOST_WAITS = 5_000_000;

  private SearchLimit() {}

  /** For a detector whose searches go as far as the waits lead. */
  public static void checkFullSearches(Workload workload, String detector) {
    check(workload, detector, (origin, other) -> true);
  }

  /** For a detector whose searches give way to a process of higher {@link Rank}. */
  public static void checkRankedSearches(Workload workload, String detector) {
    check(workload, detector, Rank::isAbove);
  }

  private static void check(Workload workload, String detector, BiPredicate<Job, Job> passes) {
    List<List<Job>> awaited = awaitedAtStart(workload);
    int[] lastSearcher = new int[awaited.size()];
    Arrays.fill(lastSearcher, -1);
    long followed = 0;
    for (Job origin : workload.jobs()) {
      lastSearcher[origin.number()] = origin.number();
      Queue<Job> toVisit = new ArrayDeque<>(List.of(origin));
      while (!toVisit.isEmpty()) {
        for (Job holder : awaited.get(toVisit.remove().number())) {
          followed++;
          if (lastSearcher[holder.number()] != origin.number() && passes.test(origin, holder)) {
            lastSearcher[holder.number()] = origin.number();
            toVisit.add(holder);
          }
        }
      }
      if (followed > MOST_WAITS) {
        throw refusal(workload, detector);
      }
    }
  }

  /** For each job, those who already hold what it asks for. */
  private static List<List<Job>> awaitedAtStart(Workload workload) {
    Map<Resource, Job> holders = new HashMap<>();
    workload.jobs().forEach(job -> job.holds().forEach(held -> holders.put(held, job)));
    return workload.jobs().stream()
        .map(job -> firstWanted(job).stream().map(holders::get).filter(Objects::nonNull).toList())
        .toList();
  }

  private static List<Resource> firstWanted(Job job) {
    return !job.steps().isEmpty() && job.steps().get(0) instanceof Step.Lock lock
        ? lock.resources()
        : List.of();
  }

  private static BadInputException refusal(Workload workload, String detector) {
    return BadInputException.in(
        workload.name(),
        String.format(
            Locale.ROOT,
            "the searches of %s would follow more than the limit of %,d waits; centralized has no such limit",
            detector,
            MOST_WAITS));
  }
}
