package frond.routing.classes;

import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds few layers for routes that stay as they are. Layers are fitted to a sample of the routes
 * and then surveyed on all, so every result holds exactly; routes that did not fit join the sample.
 */
final class LayerSearch {
  private static final long STEPS = 100_000_000;
  private static final long STEPS_FOR_FEWER_RULES = 30_000_000;

  private final PoolModel pools;
  private final Progress progress;

  LayerSearch(PoolModel pools, Progress progress) {
    this.pools = pools;
    this.progress = progress;
  }

  /** The moves that the routes make, all in one class and with no regard for cycles. */
  Survey inOneClass(Routes routes) {
    int[] anyOrder = IntStream.range(0, pools.count()).toArray();
    return Survey.of(routes, new Layers(pools, Regions.none(pools), List.of(anyOrder)), progress);
  }

  /** Improves on {@link #inOneClass}, whose moves have cycles in these regions. */
  Survey fewest(Survey plain, Regions regions) {
    Routes routes = plain.routes();
    LongSet pairs = new LongLinkedOpenHashSet(Sample.pairs(routes));
    Effort effort = new Effort(STEPS + 2 * TableSweep.lookups(pools.topology()));
    Layers built =
        new Layers(
            pools, regions, new LayerFit(new RouteSet(plain, regions, pairs), effort).build());
    Survey latest = Survey.of(routes, built.resized(Math.max(2, built.count())), progress);
    Survey best = latest.merged();
    int fewestPossible = 2;
    while (best.classes() > fewestPossible && effort.remains()) {
      pairs.addAll(latest.examples());
      int target = Math.max(fewestPossible, Math.min(latest.layers().count(), best.classes() - 1));
      LayerFit.Result result =
          new LayerFit(new RouteSet(plain, regions, pairs), effort)
              .fit(latest.layers().resized(target));
      if (!result.fits()) {
        fewestPossible = target + 1;
        continue;
      }
      Survey before = latest;
      latest = survey(routes, result.layers(), effort);
      Survey merged = latest.merged();
      if (merged.classes() < best.classes()) {
        best = merged;
      } else if (before.layers().count() == target && 2 * latest.overflows() > before.overflows()) {
        fewestPossible = target + 1; // the sample learns too slowly to catch up
      }
    }
    return best;
  }

  /** The same routes in no more classes, with as few rules as a short search finds. */
  Survey withFewerRules(Survey start) {
    Effort effort = new Effort(STEPS_FOR_FEWER_RULES);
    if (start.classes() == 1 || TableSweep.lookups(pools.topology()) > STEPS_FOR_FEWER_RULES / 4) {
      return start;
    }
    Routes routes = start.routes();
    LayerFit fit =
        new LayerFit(new RouteSet(start, start.layers().regions(), Sample.pairs(routes)), effort);
    Survey best = start;
    for (boolean gained = true; gained && effort.remains(); ) {
      Survey tried = survey(routes, fit.withFewerCuts(best), effort).merged();
      gained = isBetter(tried, best);
      best = gained ? tried : best;
    }
    Survey tried = survey(routes, fit.withoutNeedlessCuts(best), effort).merged();
    return isBetter(tried, best) ? tried : best;
  }

  private static boolean isBetter(Survey tried, Survey known) {
    return tried.classes() == known.classes()
        ? TurnRules.of(tried).size() < TurnRules.of(known).size()
        : tried.classes() < known.classes();
  }

  private Survey survey(Routes routes, Layers layers, Effort effort) {
    effort.spend(4 * TableSweep.lookups(pools.topology()));
    return Survey.of(routes, layers, progress);
  }
}
