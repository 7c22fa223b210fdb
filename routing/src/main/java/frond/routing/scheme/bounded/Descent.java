package frond.routing.scheme.bounded;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.request.Bounds;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Improves routes under fixed labels, one node's table at a time, and remembers the best that kept
 * to the bounds. Entries have a price in stretch: it rises while the mean stretch is within its
 * bound, and falls while it is not.
 */
final class Descent {
  /** Routes within the bounds. */
  record Outcome(Routes routes, long entries, double meanStretch) {
    boolean beats(Outcome other, Bounds bounds) {
      return Descent.beats(entries, meanStretch, other, bounds);
    }
  }

  private static final String TASK = "shrinking the tables";

  /** So low that it only decides between tables of equal stretch. */
  private static final double TOKEN_PRICE = 1e-4;

  /** The first price spreads the stretch allowed over so many entries at each node. */
  private static final double ENTRIES_TO_TRADE = 20;

  private static final double FIRST_STEP = 3;
  private static final double TIGHTENING = 0.7;
  private static final int TIGHTENING_SHARE = 2;

  /** Stretch is summed in floating point, so the bound is kept with this much to spare. */
  private static final double MARGIN = 1e-6;

  private final Costs costs;
  private final Bounds bounds;
  private final Progress progress;
  private final int[] labels;
  private final LiveRoutes routes;
  private final TableChooser chooser;
  private final int[] turns;
  private final List<IntervalTable> tables = new ArrayList<>();
  private long entries;
  private int overfull;
  private @Nullable Outcome best;

  Descent(Distances distances, Routes start, Bounds bounds, Progress progress) {
    costs = distances.costs();
    LengthGraph graph = distances.graph();
    this.bounds = bounds;
    this.progress = progress;
    int nodes = graph.nodeCount();
    labels = IntStream.range(0, nodes).map(start::label).toArray();
    // Any finite bound keeps a route that can be free from costing something: that has no stretch.
    double maxStretch =
        bounds.limitsStretch()
            ? Math.min(bounds.maxStretch(), Integer.MAX_VALUE)
            : bounds.maxStretch();
    routes = new LiveRoutes(distances, start, maxStretch, progress);
    chooser = new TableChooser(routes, graph);
    // The best connected go first: their choices serve the most routes.
    int[] degrees = IntStream.range(0, nodes).map(costs.topology()::workingDegree).toArray();
    turns = IntStream.range(0, nodes).filter(node -> degrees[node] > 1).toArray();
    IntArrays.stableSort(turns, (a, b) -> degrees[b] - degrees[a]);
    for (int node = 0; node < nodes; node++) {
      tables.add(IntervalTable.EMPTY);
      renew(node);
    }
    remember();
  }

  private static boolean beats(long entries, double meanStretch, Outcome other, Bounds bounds) {
    int byEntries = Long.compare(entries, other.entries());
    double gap = meanStretch - other.meanStretch();
    int byStretch = Math.abs(gap) < MARGIN ? 0 : gap < 0 ? -1 : 1;
    return (bounds.limitsStretch() ? 2 * byEntries + byStretch : 2 * byStretch + byEntries) < 0;
  }

  /** The best routes within the bounds that so many sweeps over the nodes meet. */
  Optional<Outcome> run(int sweeps) {
    if (bounds.limitsStretch()) {
      seekFewestEntries(sweeps);
    } else {
      seekLeastStretch(sweeps);
    }
    return Optional.ofNullable(best);
  }

  private void seekFewestEntries(int sweeps) {
    double allowed = (Math.min(bounds.meanStretch(), bounds.maxStretch()) - 1) * routes.pairs();
    double price = TOKEN_PRICE + allowed / labels.length / ENTRIES_TO_TRADE;
    double step = FIRST_STEP;
    boolean rising = true;
    for (int sweep = 0; sweep < sweeps; sweep++) {
      boolean last = sweep == sweeps - 1 && Double.isInfinite(bounds.meanStretch());
      boolean changed = sweep(last ? routes.pairs() : price, bounds.maxEntries());
      progress.report(TASK, sweep + 1L, sweeps);
      if (!changed && meanFits() && price > routes.pairs()) {
        return;
      }
      step = sweep > 0 && rising != meanFits() ? Math.sqrt(step) : step;
      rising = meanFits();
      price = rising ? price * step : price / step;
    }
  }

  /** Cutting all tables to size at once would let the first nodes leave the last no choice. */
  private void seekLeastStretch(int sweeps) {
    double limit = tables.stream().mapToInt(IntervalTable::entryCount).max().orElse(0);
    double quickest =
        StrictMath.pow(bounds.maxEntries() / limit, (double) TIGHTENING_SHARE / sweeps);
    for (int sweep = 0; sweep < sweeps; sweep++) {
      limit = Math.max(bounds.maxEntries(), limit * Math.min(TIGHTENING, quickest));
      boolean changed = sweep(TOKEN_PRICE, (int) limit);
      progress.report(TASK, sweep + 1L, sweeps);
      if (!changed && (int) limit == bounds.maxEntries()) {
        return;
      }
    }
  }

  private boolean sweep(double price, int limit) {
    boolean changed = false;
    for (int node : turns) {
      if (chooser.improve(node, price, limit)) {
        changed = true;
        renew(node);
        remember();
      }
    }
    return changed;
  }

  private void renew(int node) {
    IntervalTable table = routes.ports().table(node);
    IntervalTable old = tables.set(node, table);
    entries += table.entryCount() - old.entryCount();
    overfull +=
        (table.entryCount() > bounds.maxEntries() ? 1 : 0)
            - (old.entryCount() > bounds.maxEntries() ? 1 : 0);
  }

  private boolean meanFits() {
    return routes.meanStretch() - 1 <= (bounds.meanStretch() - 1) * (1 - MARGIN);
  }

  private void remember() {
    if (overfull == 0
        && meanFits()
        && (best == null || beats(entries, routes.meanStretch(), best, bounds))) {
      best =
          new Outcome(new Routes(costs.topology(), labels, tables), entries, routes.meanStretch());
    }
  }
}
