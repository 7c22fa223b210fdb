package frond.routing.classes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Fits the classes' orders to a set of routes, one class at a time.
 *
 * <p>With the other orders fixed, the lower classes carry a route some way from its start and the
 * higher ones some way back from its end. Only the moves in between must lead forward in this
 * class. They are few, so an order for nearly all of them exists; a route that still does not fit
 * weighs more from then on, until others give way.
 */
final class OrderFit {
  /** What one route's need of a move weighs at first; mere preferences weigh far less. */
  private static final long NEED = 1 << 10;

  /** What a move of average traffic weighs, for the sake of the routes outside the set. */
  private static final long TRAFFIC = 16;

  /** Rounds without progress before giving up: when close to a fit, and when far from one. */
  private static final int PATIENCE = 25;

  private static final int PATIENCE_WHEN_FAR = 3;
  private static final int PASSES = 2;

  private final RouteSet routes;
  private final Digraph moves;
  private final Ordering ordering;
  private final Effort effort;
  private final long[] routeWeights;
  private final long hops;

  /** Orders, and how many of the routes need more classes than there are orders. */
  record Result(PoolOrders orders, int misfits) {
    boolean fits() {
      return misfits == 0;
    }
  }

  OrderFit(RouteSet routes, Effort effort) {
    this.routes = routes;
    this.effort = effort;
    moves = routes.moves();
    ordering = new Ordering(moves, effort);
    routeWeights = new long[routes.size()];
    hops = routes.hops();
    effort.spend(20 * (hops + moves.arcCount()));
  }

  /** Adds orders until all routes fit, each made for what the ones before it left over. */
  List<int[]> build() {
    List<int[]> orders = new ArrayList<>();
    int[] starts = new int[routes.size()];
    int[] ranks = PoolOrders.ranksOf(moves.depthFirstOrder());
    for (boolean left = true; left && orders.size() < PoolOrders.MOST_CLASSES; ) {
      long[] weights = new long[moves.arcCount()];
      Arrays.fill(weights, 1);
      for (int index = 0; index < starts.length; index++) {
        int[] piece = routes.piece(index);
        for (int at = starts[index]; at < piece.length; at++) {
          // A step up costs most where much of the route lies ahead.
          weights[piece[at]] += NEED * (piece.length - at);
        }
      }
      for (int round = 0; round < 3; round++) {
        ordering.sift(ranks, weights, PASSES);
        ordering.straighten(ranks, weights, round == 0 ? 1 : NEED);
      }
      orders.add(ranks.clone());
      left = false;
      for (int index = 0; index < starts.length; index++) {
        starts[index] = routes.nextClassStart(routes.piece(index), starts[index], ranks);
        left |= starts[index] <= routes.piece(index).length;
      }
    }
    return orders;
  }

  /** Changes the orders until all routes fit, or no more do for a while; returns the best. */
  Result fit(PoolOrders start) {
    int[][] ranks = start.allRanks();
    long[] traffic = traffic();
    Arrays.fill(routeWeights, NEED);
    Result best = new Result(start, countAndWeighMisfits(ranks));
    int milestone = best.misfits();
    for (int idle = 0; !best.fits() && idle < patience(best) && effort.remains(); idle++) {
      for (int bufferClass = 0; bufferClass < ranks.length; bufferClass++) {
        long[] weights = withNeeds(traffic.clone(), ranks, bufferClass);
        ordering.sift(ranks[bufferClass], weights, PASSES);
        ordering.straighten(ranks[bufferClass], weights, NEED);
      }
      int misfits = countAndWeighMisfits(ranks);
      if (misfits < best.misfits()) {
        best = new Result(start.withRanks(ranks), misfits);
      }
      if (misfits < 0.8 * milestone) {
        milestone = misfits;
        idle = -1;
      }
    }
    return best;
  }

  private int patience(Result best) {
    return best.misfits() > 10 + routes.size() / 100 ? PATIENCE_WHEN_FAR : PATIENCE;
  }

  /** Orders that these routes still fit, and that cut fewer of the moves made in each class. */
  PoolOrders withFewerCuts(Assignment assignment) {
    int[][] ranks = assignment.orders().allRanks();
    Arrays.fill(routeWeights, NEED * NEED);
    for (int bufferClass = 0; bufferClass < ranks.length - 1; bufferClass++) {
      long[] weights = withNeeds(assignment.usage().marks(moves, bufferClass), ranks, bufferClass);
      for (int round = 0; round < 3; round++) {
        ordering.sift(ranks[bufferClass], weights, 2 * PASSES);
        ordering.straighten(ranks[bufferClass], weights, 1);
      }
    }
    return assignment.orders().withRanks(ranks);
  }

  /** Orders without the cuts that close no cycle. No packet at all ends in a higher class. */
  PoolOrders withoutNeedlessCuts(Assignment assignment) {
    int[][] ranks = assignment.orders().allRanks();
    for (int bufferClass = 0; bufferClass < ranks.length - 1; bufferClass++) {
      ordering.straighten(ranks[bufferClass], assignment.usage().marks(moves, bufferClass), 1);
    }
    return assignment.orders().withRanks(ranks);
  }

  private long[] traffic() {
    long[] uses = new long[moves.arcCount()];
    for (int index = 0; index < routes.size(); index++) {
      for (int move : routes.piece(index)) {
        uses[move]++;
      }
    }
    Arrays.setAll(uses, move -> 1 + TRAFFIC * uses[move] * uses.length / Math.max(1, hops));
    return uses;
  }

  /** Adds to each move's weight that of the routes which need it to lead forward in one class. */
  private long[] withNeeds(long[] weights, int[][] ranks, int bufferClass) {
    for (int index = 0; index < routes.size(); index++) {
      int[] piece = routes.piece(index);
      int from = 0;
      for (int lower = 0; lower < bufferClass; lower++) {
        from = routes.nextClassStart(piece, from, ranks[lower]);
      }
      int to = piece.length;
      for (int higher = ranks.length - 1; higher > bufferClass && to > from; higher--) {
        do {
          to--;
        } while (to >= from && moves.ascends(piece[to], ranks[higher]));
      }
      for (int at = from; at < to; at++) {
        weights[piece[at]] += routeWeights[index];
      }
    }
    effort.spend(2 * hops);
    return weights;
  }

  private int countAndWeighMisfits(int[][] ranks) {
    int misfits = 0;
    for (int index = 0; index < routes.size(); index++) {
      int start = 0;
      for (int[] ofClass : ranks) {
        start = routes.nextClassStart(routes.piece(index), start, ofClass);
      }
      if (start <= routes.piece(index).length) {
        misfits++;
        routeWeights[index] += NEED + Math.min(routeWeights[index] / 4, NEED * NEED);
      }
    }
    effort.spend(2 * hops);
    return misfits;
  }
}
