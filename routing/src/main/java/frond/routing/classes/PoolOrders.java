package frond.routing.classes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An order of the pools for each class. A packet keeps its class while it moves forward in that
 * class's order, and steps up one class where it would move back. So no class has a cycle, and none
 * waits for a lower one in the same region.
 *
 * <p>Classes past the last order reuse the first, so that any orders make a safe rule.
 */
final class PoolOrders {
  /** Sets of classes are bits of a long. */
  static final int MOST_CLASSES = Long.SIZE - 1;

  /** Lies before every position. */
  static final long NO_POSITION = -1;

  private final PoolModel pools;
  private final Regions regions;
  private final int[][] ranks; // by class and pool; each row is a permutation

  PoolOrders(PoolModel pools, Regions regions, List<int[]> ranks) {
    this.pools = pools;
    this.regions = regions;
    this.ranks = ranks.stream().map(int[]::clone).toArray(int[][]::new);
  }

  /** The rank of each pool in an order of them all. */
  static int[] ranksOf(int[] order) {
    int[] ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
    return ranks;
  }

  PoolModel pools() {
    return pools;
  }

  Regions regions() {
    return regions;
  }

  int count() {
    return ranks.length;
  }

  int rank(int bufferClass, int pool) {
    if (bufferClass < ranks.length) {
      return ranks[bufferClass][pool];
    }
    // Node pools see each link used both ways, so what one order cuts its reverse lets through.
    boolean reversed = !pools.byLink() && bufferClass % 2 == 1;
    return reversed ? pools.count() - 1 - ranks[0][pool] : ranks[0][pool];
  }

  int[] ranks(int bufferClass) {
    int[] row = new int[pools.count()];
    Arrays.setAll(row, pool -> rank(bufferClass, pool));
    return row;
  }

  int[][] allRanks() {
    return Arrays.stream(ranks).map(int[]::clone).toArray(int[][]::new);
  }

  PoolOrders withRanks(int[][] newRanks) {
    return new PoolOrders(pools, regions, Arrays.asList(newRanks));
  }

  /** The first orders, or all of them and those that they imply. */
  PoolOrders resized(int count) {
    List<int[]> rows = new ArrayList<>();
    for (int bufferClass = 0; bufferClass < count; bufferClass++) {
      rows.add(ranks(bufferClass));
    }
    return new PoolOrders(pools, regions, rows);
  }

  /** The orders of the classes below {@code bufferClass}, and then one more. */
  PoolOrders endingWith(int bufferClass, int[] last) {
    PoolOrders orders = resized(bufferClass + 1);
    orders.ranks[bufferClass] = last.clone();
    return orders;
  }

  PoolOrders in(Regions newRegions) {
    return new PoolOrders(pools, newRegions, Arrays.asList(ranks));
  }

  /**
   * The last position of a pool before another position, or {@link #NO_POSITION}. Positions number
   * the buffers by region, class and rank, so a packet that keeps within the orders takes them in
   * rising order.
   */
  long positionBefore(int pool, long later) {
    if (pool == PoolModel.NONE) {
      return later;
    }
    for (int bufferClass = ranks.length - 1; bufferClass >= 0; bufferClass--) {
      if (position(pool, bufferClass) < later) {
        return position(pool, bufferClass);
      }
    }
    return NO_POSITION;
  }

  /** The first position of a pool after another position; there must be one. */
  long positionAfter(int pool, long earlier) {
    if (pool == PoolModel.NONE) {
      return earlier;
    }
    int bufferClass = 0;
    while (position(pool, bufferClass) <= earlier) {
      bufferClass++;
    }
    return position(pool, bufferClass);
  }

  private long position(int pool, int bufferClass) {
    long row = (long) regions.number(pool) * ranks.length + bufferClass;
    return row * ranks[0].length + ranks[bufferClass][pool];
  }

  /** The class in which a packet enters pool {@code to}; either pool may be none. */
  int next(int from, int to, int current) {
    if (!regions.together(from, to)) {
      return regions.contains(to) ? 0 : current;
    }
    boolean forward = rank(current, from) < rank(current, to);
    return forward ? current : Math.min(current + 1, MOST_CLASSES);
  }
}
