package frond.protocols.check;

import frond.protocols.runtime.Kind;
import frond.protocols.runtime.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Cuts a failing run down while the same property still fails, by delta debugging. A candidate is
 * replayed without the steps that no longer fit and then run on, so every result is a real run.
 */
final class Shrinker {
  /** Bounds the work, to some seconds, by a count that is the same on every machine. */
  private static final long MOST_EFFORT = 20_000_000;

  private final Subject subject;
  private final String property;
  private Outcome best;
  private long effort;

  private Shrinker(Subject subject, Outcome failure) {
    this.subject = subject;
    property = failure.violation().orElseThrow().property();
    best = failure;
  }

  /** Shrinks a failed run that was recorded to its end. */
  static Outcome shrink(Subject subject, Outcome failure) {
    Shrinker shrinker = new Shrinker(subject, failure);
    int before;
    do {
      before = shrinker.best.steps().size();
      shrinker.loseEarlier();
      shrinker.dropChunks();
    } while (shrinker.best.steps().size() < before);
    return shrinker.best;
  }

  private void dropChunks() {
    for (int size = best.steps().size(); size > 0; size /= 2) {
      int from = 0;
      while (from < best.steps().size() && effort < MOST_EFFORT) {
        List<Step> rest = new ArrayList<>(best.steps());
        rest.subList(from, Math.min(rest.size(), from + size)).clear();
        if (!improves(rest)) {
          from += size;
        }
      }
    }
  }

  /** Dropping steps cannot bring a loss forward, as the lost message would never be sent. */
  private void loseEarlier() {
    List<Step> steps = best.steps();
    int firstLoss = steps.stream().map(Step::kind).toList().indexOf(Kind.LOSE);
    for (int at = 0; at < firstLoss && effort < MOST_EFFORT; at++) {
      if (steps.get(at).kind() == Kind.RECEIVE) {
        List<Step> candidate = new ArrayList<>(steps.subList(0, at));
        candidate.add(steps.get(at).as(Kind.LOSE));
        if (improves(candidate)) {
          return;
        }
      }
    }
  }

  private boolean improves(List<Step> candidate) {
    int mostSteps = best.steps().size() - 1;
    Replay<?> replay = Replay.start(subject, best.seed(), Math.max(0, mostSteps));
    for (int at = 0; at < candidate.size() && !replay.execution.isOver(); at++) {
      replay.follow(candidate.get(at));
    }
    replay.finish(mostSteps);
    effort += replay.effort() + candidate.size();
    Optional<String> failed = replay.execution.violation().map(Violation::property);
    if (!failed.equals(Optional.of(property))) {
      return false;
    }
    Outcome outcome = replay.execution.outcome(best.seed());
    boolean shorter = !outcome.moreSteps() && outcome.steps().size() < best.steps().size();
    if (shorter) {
      best = outcome;
    }
    return shorter;
  }
}
