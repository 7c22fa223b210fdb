package frond.routing.scheme.compact;

import frond.plan.IntervalTable;
import java.util.List;

/** One block's solution, in the block's own numbers. */
final class BlockLabelling {
  private final int[] order;
  private final List<IntervalTable> tables;
  private final long lowerBound;

  /**
   * Takes the nodes in order round the circle; each node's table, which maps places in that order
   * to ports; and the fewest entries that any order could need.
   */
  BlockLabelling(int[] order, List<IntervalTable> tables, long lowerBound) {
    this.order = order;
    this.tables = tables;
    this.lowerBound = lowerBound;
  }

  int nodeAt(int place) {
    return order[place];
  }

  int placeOf(int node) {
    int place = 0;
    while (order[place] != node) {
      place++;
    }
    return place;
  }

  IntervalTable table(int node) {
    return tables.get(node);
  }

  long lowerBound() {
    return lowerBound;
  }
}
