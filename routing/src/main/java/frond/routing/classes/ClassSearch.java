package frond.routing.classes;

import frond.plan.Routes;
import frond.routing.classes.Sample.Route;
import frond.topologies.support.Progress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds few classes for routes that stay as they are. Orders are fitted to a sample of the routes
 * and then tried on all, so every result holds exactly; routes that did not fit join the sample.
 */
final class ClassSearch {
  private static final long STEPS = 100_000_000;
  private static final long STEPS_FOR_FEWER_RULES = 30_000_000;

  private final PoolModel pools;
  private final Progress progress;

  ClassSearch(PoolModel pools, Progress progress) {
    this.pools = pools;
    this.progress = progress;
  }

  /** The moves that the routes make, all in one class and with no regard for cycles. */
  Assignment inOneClass(Routes routes) {
    int[] anyOrder = IntStream.range(0, pools.count()).toArray();
    return Assignment.of(
        routes, new PoolOrders(pools, Regions.none(pools), List.of(anyOrder)), progress);
  }

  /** Improves on {@link #inOneClass}, whose moves have cycles in these regions. */
  Assignment fewest(Assignment plain, Regions regions) {
    Routes routes = plain.routes();
    Set<Route> sample = new LinkedHashSet<>(Sample.of(plain));
    Effort effort = new Effort(STEPS + 2 * plain.lookups());
    PoolOrders built =
        new PoolOrders(
            pools, regions, new OrderFit(new RouteSet(plain, regions, sample), effort).build());
    Assignment latest = Assignment.of(routes, built.resized(Math.max(2, built.count())), progress);
    Assignment best = latest.merged();
    int fewestPossible = 2;
    while (best.classes() > fewestPossible && effort.remains()) {
      sample.addAll(latest.examples());
      int target = Math.max(fewestPossible, Math.min(latest.orders().count(), best.classes() - 1));
      OrderFit.Result result =
          new OrderFit(new RouteSet(plain, regions, sample), effort)
              .fit(latest.orders().resized(target));
      if (!result.fits()) {
        fewestPossible = target + 1;
        continue;
      }
      Assignment before = latest;
      latest = assign(routes, result.orders(), effort);
      Assignment merged = latest.merged();
      if (merged.classes() < best.classes()) {
        best = merged;
      } else if (before.orders().count() == target && 2 * latest.overflows() > before.overflows()) {
        fewestPossible = target + 1; // the sample learns too slowly to catch up
      }
    }
    return best;
  }

  /**
   * The same routes in no more classes, with as few rules as a short search finds. Past about 2,700
   * nodes the steps do not suffice for one, so the rules stay.
   */
  Assignment withFewerRules(Assignment start) {
    Effort effort = new Effort(STEPS_FOR_FEWER_RULES);
    if (start.classes() == 1 || start.lookups() > STEPS_FOR_FEWER_RULES / 4) {
      return start;
    }
    Routes routes = start.routes();
    OrderFit fit =
        new OrderFit(new RouteSet(start, start.orders().regions(), Sample.of(start)), effort);
    Assignment best = start;
    for (boolean gained = true; gained && effort.remains(); ) {
      Assignment tried = assign(routes, fit.withFewerCuts(best), effort).merged();
      gained = isBetter(tried, best);
      best = gained ? tried : best;
    }
    Assignment tried = assign(routes, fit.withoutNeedlessCuts(best), effort).merged();
    return isBetter(tried, best) ? tried : best;
  }

  private static boolean isBetter(Assignment tried, Assignment known) {
    return tried.classes() == known.classes()
        ? TurnRules.of(tried).size() < TurnRules.of(known).size()
        : tried.classes() < known.classes();
  }

  private Assignment assign(Routes routes, PoolOrders orders, Effort effort) {
    Assignment assignment = Assignment.of(routes, orders, progress);
    effort.spend(4 * assignment.lookups());
    return assignment;
  }
}
