package frond.routing.compare;

import frond.plan.Routes;
import frond.plan.request.Bounds;
import frond.plan.request.Scheme;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement.Stretch;
import frond.routing.scheme.Router;
import frond.routing.scheme.compact.Junction;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What smaller tables cost in stretch, from one interval a port to shortest routes. Along each
 * curve the tables grow and the mean stretch falls.
 *
 * @param byEntries for a network's entries in all
 * @param byMaxEntries for the fullest node's
 */
public record Frontier(List<Point> byEntries, List<Point> byMaxEntries) {
  /** The steps between the tree's mean stretch and 1, as shares of the way from 1. */
  private static final double[] SHARES = {1, 0.7, 0.5, 0.35, 0.2, 0.1, 0.05, 0.02};

  private static final int SIZES = 8;

  /** Tables that {@code scheme} gives; {@code bounds} matter only to {@code bounded}. */
  public record Point(
      Scheme scheme, Bounds bounds, long entries, int maxEntries, Stretch stretch) {}

  public static Frontier of(Router router, Progress progress) {
    return new Sweep(router, progress).frontier();
  }

  private static final class Sweep {
    private final Progress progress;
    private final Router router;
    private final List<Point> points = new ArrayList<>();

    Sweep(Router router, Progress progress) {
      this.router = router;
      this.progress = progress;
    }

    Frontier frontier() {
      Point shortest = add(Scheme.COMPACT, Bounds.NONE, router.routes(Scheme.COMPACT));
      attempt(Scheme.ILS, Bounds.NONE, () -> router.routes(Scheme.ILS));
      double loosest =
          attempt(Scheme.TREE, Bounds.NONE, () -> router.routes(Scheme.TREE))
              .map(tree -> tree.stretch().mean())
              .orElse(Bounds.DEFAULT.maxStretch());
      DoubleStream.of(SHARES)
          .map(share -> onePlus(share * (loosest - 1)))
          .filter(mean -> mean > 1)
          .distinct()
          .forEach(mean -> attempt(Bounds.NONE.withMeanStretch(mean)));
      int least = Math.max(1, Junction.largest(router.topology()).map(Junction::parts).orElse(0));
      double ratio = (double) shortest.maxEntries() / least;
      IntStream.range(0, SIZES)
          .map(
              step ->
                  (int)
                      Math.max(least + step, least * StrictMath.pow(ratio, (double) step / SIZES)))
          .filter(size -> size < shortest.maxEntries())
          .distinct()
          .forEach(size -> attempt(Bounds.NONE.withMaxEntries(size)));
      return new Frontier(undominated(Point::entries), undominated(Point::maxEntries));
    }

    /** Rounded to two digits past the 1, since users will type it. */
    private static double onePlus(double value) {
      return new BigDecimal(value, new MathContext(2)).add(BigDecimal.ONE).doubleValue();
    }

    private void attempt(Bounds bounds) {
      attempt(Scheme.BOUNDED, bounds, () -> router.bounded(bounds));
    }

    /** A point that a scheme refuses is simply not on the curve. */
    private Optional<Point> attempt(Scheme scheme, Bounds bounds, Supplier<Routes> routes) {
      try {
        return Optional.of(add(scheme, bounds, routes.get()));
      } catch (BadInputException outOfReach) {
        return Optional.empty();
      }
    }

    private Point add(Scheme scheme, Bounds bounds, Routes routes) {
      Stretch stretch =
          Judge.judge(routes, router.distances().costs().metric(), null, progress).stretch();
      Point point = new Point(scheme, bounds, routes.entries(), routes.maxEntries(), stretch);
      points.add(point);
      return point;
    }

    private List<Point> undominated(ToLongFunction<Point> size) {
      List<Point> sorted = new ArrayList<>(points);
      sorted.sort(
          Comparator.comparingLong(size).thenComparingDouble(point -> point.stretch().mean()));
      List<Point> curve = new ArrayList<>();
      for (Point point : sorted) {
        if (curve.isEmpty()
            || point.stretch().mean() < curve.get(curve.size() - 1).stretch().mean()) {
          curve.add(point);
        }
      }
      return List.copyOf(curve);
    }
  }
}
