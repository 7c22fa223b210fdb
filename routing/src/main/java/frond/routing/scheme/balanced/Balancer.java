package frond.routing.scheme.balanced;

import frond.plan.request.Search;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Brings the busiest arc down to a limit just above the {@link Optimum}, with few entries. Entries
 * start out dear and get cheaper until the limit is kept; then all that it can spare are merged.
 */
final class Balancer {
  private static final double STEPS = 1.5e8;
  private static final double STEPS_TO_SHAKE = 2e7;
  private static final long LEAST_STEPS = 1_000_000;
  private static final int LEAST_SWEEPS = 8;
  private static final int MOST_SWEEPS = 150;
  private static final int MOST_SHAKING_SWEEPS = 400;
  private static final int TIDYING_SWEEPS = 5;
  private static final double STEPS_TO_SLIDE = 6e8;
  private static final int SLIDING_SWEEPS = 8;
  private static final int LARGE = 200; // racks
  private static final int SMALL = 64;
  private static final int SQUARINGS = 5;

  // What an entry costs, where an arc at its limit costs 1.
  private static final double FIRST_ENTRY_PRICE = 2;
  private static final double LAST_ENTRY_PRICE = 0.003;
  private static final double SHAKING_ENTRY_PRICE = 0.3;
  private static final double TIDYING_ENTRY_PRICE = 0.2;
  private static final double SET_SURCHARGE = 0.3;

  // The busiest arc, as a multiple of its limit.
  private static final double HOPELESS = 8;
  private static final double ABOUT_KEPT = 1.15;

  private static final double GROWTH_WORTH_TIDYING = 1.05;
  private static final double GROWTH_WORTH_A_SHAKE = 1.2;
  private static final double GROWTH_WORTH_MORE = 1.48;
  private static final int MOST_SHAKES = 6;

  /** Where sets are the rule, merging may put this much more on an arc. */
  private static final double MOST_GROWTH = 1.5;

  private final Traffic traffic;
  private final Core core;
  private final Search search;
  private final Progress progress;
  private final Penalty penalty;
  private final TableReview review;
  private final int[] order;
  private final Random random;
  private final double setSurcharge;
  private final double priceScale; // among many racks, an entry moves less of an arc's load

  Balancer(Traffic traffic, Search search, Progress progress) {
    this.traffic = traffic;
    this.search = search;
    this.progress = progress;
    core = traffic.shortest().core();
    penalty = new Penalty(traffic, limits());
    review = new TableReview(traffic, penalty);
    order = IntStream.range(0, core.size()).toArray();
    random = new Random(search.random(0).nextLong());
    priceScale = Math.min(1, 64.0 / Math.max(1, traffic.shortest().racks().count()));
    setSurcharge = core.hasSpines() ? 0 : SET_SURCHARGE;
  }

  /**
   * What each arc may carry. The links of a host that has several may have to carry more than those
   * between switches, which is no reason to let these carry as much, unless it helps those.
   */
  private double[] limits() {
    double[] all = capacities(arc -> 1);
    double overall = Optimum.estimate(traffic, all, search);
    if (IntStream.range(0, all.length).allMatch(core::betweenSwitches)) {
      return capacities(arc -> BalancedScheme.SLACK * overall);
    }
    double level =
        Optimum.estimate(traffic, capacities(arc -> core.betweenSwitches(arc) ? 1 : 0), search);
    while (level > 0 && level < overall) {
      double tried = level;
      double needed =
          Optimum.estimate(
              traffic, capacities(a -> core.betweenSwitches(a) ? tried : overall), search);
      if (needed <= 1.01) {
        return capacities(
            arc -> BalancedScheme.SLACK * (core.betweenSwitches(arc) ? tried : overall));
      }
      level *= Math.max(1.05, needed);
    }
    return capacities(arc -> BalancedScheme.SLACK * overall);
  }

  /** An arc with the factor 0 does not count. */
  private double[] capacities(IntToDoubleFunction factor) {
    return IntStream.range(0, core.arcCount())
        .mapToDouble(arc -> core.capacity(arc) * factor.applyAsDouble(arc))
        .map(capacity -> capacity > 0 ? capacity : Double.POSITIVE_INFINITY)
        .toArray();
  }

  /** Balances the traffic, and then spares entries where that looks worth the work. */
  void balance() {
    long atFirst = traffic.entries();
    boolean wide = core.hasSpines() || (penalty.busiest() > HOPELESS && tryAllPorts());
    if (!(unload() || wide) || core.takesTurns()) {
      return;
    }
    if (!wide && penalty.busiest() > 1 && tryAllPorts()) {
      wide = true;
      unload();
    }
    if (!slides() || traffic.entries() > GROWTH_WORTH_TIDYING * atFirst) {
      tidy();
    }
    int mostShakes = wide ? 0 : traffic.shortest().racks().count() <= SMALL ? MOST_SHAKES : 1;
    for (int shakes = 0; shakes < mostShakes; shakes++) {
      if (traffic.entries() > (shakes == 0 ? GROWTH_WORTH_A_SHAKE : GROWTH_WORTH_MORE) * atFirst) {
        shake();
      }
    }
  }

  /**
   * Takes all shortest ports everywhere, if that is better and about keeps the limit. It does where
   * ties are very wide, as in a fat tree whose switches are all destinations.
   */
  private boolean tryAllPorts() {
    if (core.isCapped()) {
      return false;
    }
    double before = penalty.busiest();
    char[][] saved = traffic.saved();
    traffic.clear();
    Starts.allPorts(traffic);
    traffic.count();
    if (penalty.busiest() >= Math.min(before, ABOUT_KEPT)) {
      traffic.restore(saved);
      return false;
    }
    penalty.forgive();
    return true;
  }

  /** Gets as close to the limit as the steps allow, and says whether there was anything to do. */
  boolean unload() {
    double least = penalty.busiest();
    if (least <= 1) {
      return false;
    }
    least = slide();
    char[][] best = least > 1 ? traffic.saved() : new char[0][];
    long steps = review.steps() + steps();
    double sweeps = Math.max(LEAST_SWEEPS, MOST_SWEEPS * Math.sqrt(search.effort()));
    double done = 0;
    for (int sweep = 0; least > 1 && done < 1; sweep++) {
      penalty.setSteepness(slides() ? SQUARINGS : Math.min(SQUARINGS, 2 + sweep));
      double price = entryPrice((slides() ? 0.4 : 0) + 2 * done);
      if (core.takesTurns()) {
        penalty.setPriceOfChange(price);
      } else {
        penalty.setPrices(price, setSurcharge);
      }
      sweep(() -> review.steps() > steps || penalty.busiest() <= 1);
      double busiest = penalty.busiest();
      if (busiest < least) {
        least = busiest;
        best = least > 1 ? traffic.saved() : best;
      }
      penalty.pressOn(Math.max(1, 0.97 * least));
      done = Math.max((sweep + 1) / sweeps, 1 - (double) (steps - review.steps()) / steps());
      progress.report("balancing", (long) (100 * Math.min(1, done)), 100);
    }
    if (penalty.busiest() > Math.max(1, least)) {
      traffic.restore(best);
    }
    return true;
  }

  /** In a large network, quick sweeps come first. It gives the busiest arc that they leave. */
  private double slide() {
    int racks = traffic.shortest().racks().count();
    RackReview quick = new RackReview(traffic, penalty);
    long steps = traffic.steps() + Math.max(LEAST_STEPS, search.steps(STEPS_TO_SLIDE));
    for (int sweep = 0; sweep < SLIDING_SWEEPS && slides(); sweep++) {
      penalty.setSteepness(Math.min(SQUARINGS, 3 + sweep));
      penalty.setPrices(entryPrice((1.0 + sweep) / SLIDING_SWEEPS), 0);
      for (int at = 0; at < racks && traffic.steps() < steps && penalty.busiest() > 1; at++) {
        quick.review(sweep % 2 == 0 ? at : racks - 1 - at);
      }
      progress.report("balancing", sweep + 1, SLIDING_SWEEPS);
    }
    return penalty.busiest();
  }

  private boolean slides() {
    return traffic.shortest().racks().count() >= LARGE && !core.hasSpines();
  }

  /** From the first price at 0 to the last at 1. */
  private double entryPrice(double stage) {
    double fall = StrictMath.pow(LAST_ENTRY_PRICE / FIRST_ENTRY_PRICE, Math.min(1, stage));
    return FIRST_ENTRY_PRICE * fall * priceScale;
  }

  /** Takes out the entries and sets that the busiest arc can do without. */
  private void tidy() {
    long steps = review.steps() + steps() / 3;
    penalty.forgive();
    penalty.setSteepness(SQUARINGS);
    penalty.setCeilings(
        Math.max(1, penalty.busiest()), core.hasSpines() ? MOST_GROWTH : Double.POSITIVE_INFINITY);
    for (int sweep = 0; sweep < TIDYING_SWEEPS && review.steps() < steps; sweep++) {
      penalty.setPrices(priceScale * TIDYING_ENTRY_PRICE * StrictMath.pow(3, sweep), setSurcharge);
      sweep(() -> review.steps() > steps);
    }
  }

  /**
   * Looks for fewer entries along the edge of the limit: they get dearer whenever it is kept, and
   * the arcs that break it weigh more. It needs routes that keep the limit to start from.
   */
  private void shake() {
    if (penalty.busiest() > 1) {
      return;
    }
    long steps = review.steps() + search.steps(STEPS_TO_SHAKE);
    long fewest = traffic.entries();
    char[][] best = traffic.saved();
    double price = SHAKING_ENTRY_PRICE;
    penalty.setCeilings(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
    for (int sweep = 0; sweep < MOST_SHAKING_SWEEPS && review.steps() < steps; sweep++) {
      penalty.setSteepness(SQUARINGS - 1);
      penalty.setPrices(price, 0);
      sweep(() -> review.steps() > steps);
      if (penalty.busiest() <= 1) {
        price *= 1.3;
        if (traffic.entries() < fewest) {
          fewest = traffic.entries();
          best = traffic.saved();
        }
      }
      penalty.pressOn(1);
    }
    traffic.restore(best);
    tidy();
  }

  private long steps() {
    return Math.max(LEAST_STEPS, search.steps(STEPS));
  }

  private void sweep(BooleanSupplier enough) {
    IntArrays.shuffle(order, random);
    for (int at = 0; at < order.length && !enough.getAsBoolean(); at++) {
      review.review(order[at]);
    }
  }
}
