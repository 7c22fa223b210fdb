package frond.routing.classes;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Groups pools so that no chain of waits leaves a group and comes back. Each region then counts its
 * classes afresh, which is how the rings of a torus share two classes in any number of dimensions.
 */
final class Regions {
  private static final int NONE = -1;

  private final int[] regionOf; // NONE for a pool that lies on no cycle

  /** Pools of equal number form a region. No packet may move to a lower number. */
  Regions(int[] regionOf) {
    this.regionOf = regionOf.clone();
  }

  /** The strong components of the moves, leaving out those of a single pool. */
  static Regions of(Digraph moves) {
    int[] component = moves.strongComponents();
    int[] size = new int[component.length];
    Arrays.stream(component).forEach(root -> size[root]++);
    return new Regions(Arrays.stream(component).map(c -> size[c] > 1 ? c : NONE).toArray());
  }

  static Regions whole(PoolModel pools) {
    return new Regions(new int[pools.count()]);
  }

  static Regions none(PoolModel pools) {
    return new Regions(IntStream.range(0, pools.count()).map(pool -> NONE).toArray());
  }

  boolean isEmpty() {
    return Arrays.stream(regionOf).allMatch(region -> region == NONE);
  }

  boolean contains(int pool) {
    return pool != PoolModel.NONE && regionOf[pool] != NONE;
  }

  int number(int pool) {
    return regionOf[pool];
  }

  boolean together(int pool, int other) {
    return contains(pool) && other != PoolModel.NONE && regionOf[pool] == regionOf[other];
  }
}
