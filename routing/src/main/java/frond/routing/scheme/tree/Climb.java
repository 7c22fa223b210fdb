package frond.routing.scheme.tree;

import frond.plan.Routes;
import frond.plan.request.Search;
import frond.topologies.support.Progress;

/**
 * Keeps the routes of least stretch among those offered, and counts the offers against a budget.
 */
final class Climb {
  private static final double MOST_STEPS = 6e7;
  private static final double OFFERS_PER_CHOICE = 25;
  private static final int LEAST_OFFERS = 4;

  private final SampledStretch stretch;
  private final Progress progress;
  private final long budget;
  private long offers;
  private Routes best;
  private double excess;

  /**
   * Starts from {@code first}; the more {@code choices} a network has, the longer it is searched.
   */
  Climb(Routes first, SampledStretch stretch, long choices, Search search, Progress progress) {
    this.stretch = stretch;
    this.progress = progress;
    double affordable = Math.max(LEAST_OFFERS, MOST_STEPS / stretch.stepsEach());
    double wanted = first.topology().nodeCount() + OFFERS_PER_CHOICE * choices;
    budget = search.steps(Math.min(affordable, wanted));
    best = first;
    excess = stretch.excess(first, Double.POSITIVE_INFINITY);
  }

  long budget() {
    return budget;
  }

  /** Whether there is budget for another offer, and anything left to gain. */
  boolean goesOn() {
    boolean more = offers < budget && excess > 0;
    progress.report("searching for a tree", more ? offers : budget, budget);
    return more;
  }

  /** Keeps the routes if they are no worse, so that the search can cross level ground. */
  boolean offer(Routes routes) {
    offers++;
    double offered = stretch.excess(routes, excess);
    if (offered > excess) {
      return false;
    }
    best = routes;
    excess = offered;
    return true;
  }

  Routes best() {
    return best;
  }
}
