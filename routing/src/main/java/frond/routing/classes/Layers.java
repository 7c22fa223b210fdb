package frond.routing.classes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An order of the pools for each class. A packet keeps its class while it moves forward in that
 * class's order, and steps up one class where it would move back. So no class has a cycle, and none
 * waits for a lower one in the same region.
 *
 * <p>Classes past the last layer reuse the first one's order, so that any layers make a safe rule.
 */
final class Layers {
  /** Sets of classes are bits of a long. */
  static final int MOST_CLASSES = Long.SIZE - 1;

  /** Lies before every slot. */
  static final long NO_SLOT = -1;

  private final PoolModel pools;
  private final Regions regions;
  private final int[][] ranks; // by class and pool; each row is a permutation

  Layers(PoolModel pools, Regions regions, List<int[]> ranks) {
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

  Layers withRanks(int[][] newRanks) {
    return new Layers(pools, regions, Arrays.asList(newRanks));
  }

  /** The first layers, or all of them and those that they imply. */
  Layers resized(int count) {
    List<int[]> rows = new ArrayList<>();
    for (int bufferClass = 0; bufferClass < count; bufferClass++) {
      rows.add(ranks(bufferClass));
    }
    return new Layers(pools, regions, rows);
  }

  /** The layers below {@code bufferClass}, and then one more. */
  Layers endingWith(int bufferClass, int[] last) {
    Layers layers = resized(bufferClass + 1);
    layers.ranks[bufferClass] = last.clone();
    return layers;
  }

  Layers in(Regions newRegions) {
    return new Layers(pools, newRegions, Arrays.asList(ranks));
  }

  /**
   * The last slot of a pool before another slot, or {@link #NO_SLOT}. Slots number the buffers by
   * region, class and rank, so a packet that keeps within the layers takes them in rising order.
   */
  long slotBefore(int pool, long later) {
    if (pool == PoolModel.NONE) {
      return later;
    }
    for (int bufferClass = ranks.length - 1; bufferClass >= 0; bufferClass--) {
      if (slot(pool, bufferClass) < later) {
        return slot(pool, bufferClass);
      }
    }
    return NO_SLOT;
  }

  /** The first slot of a pool after another slot; there must be one. */
  long slotAfter(int pool, long earlier) {
    if (pool == PoolModel.NONE) {
      return earlier;
    }
    int bufferClass = 0;
    while (slot(pool, bufferClass) <= earlier) {
      bufferClass++;
    }
    return slot(pool, bufferClass);
  }

  private long slot(int pool, int bufferClass) {
    long layer = (long) regions.number(pool) * ranks.length + bufferClass;
    return layer * ranks[0].length + ranks[bufferClass][pool];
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
