package frond.routing.scheme.tree;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Searches for the root, and the order of neighbours, under which {@code ils} has least stretch.
 */
final class OrderClimb {
  private static final int MOST_IDLE_CHANGES = 100;
  private static final int CHANGES_PER_NEW_ROOT = 8;

  private final Costs costs;
  private final Topology topology;
  private final Forests forests;
  private final Climb climb;
  private Forest forest;
  private int root;
  private int[] order; // the channels, each node's own in the order in which it tries them

  /** The climb must have started from the labelling of {@code first}, which is in file order. */
  OrderClimb(Costs costs, Forests forests, Forest first, Climb climb) {
    this.costs = costs;
    this.forests = forests;
    this.climb = climb;
    topology = costs.topology();
    forest = first;
    root = climb.best().nodeWithLabel(0);
    order = IntStream.range(0, topology.channelCount()).toArray();
  }

  Routes run(SplittableRandom random) {
    int[] roots = forests.likelyRoots(climb.budget() / 2 + 1);
    for (int at = 0; at < roots.length && climb.goesOn(); at++) {
      change(roots[at], order);
    }
    for (int sign = 1; sign >= -1 && climb.goesOn(); sign -= 2) {
      change(root, byDegree(sign));
    }
    int idle = 0;
    while (roots.length > 0 && idle < MOST_IDLE_CHANGES && climb.goesOn()) {
      boolean differs =
          random.nextInt(CHANGES_PER_NEW_ROOT) == 0
              ? change(roots[random.nextInt(roots.length)], order)
              : change(root, withOnePromoted(random.nextInt(order.length)));
      idle = differs ? 0 : idle + 1;
    }
    return climb.best();
  }

  /** Keeps the change unless it does harm, and tells whether it gave another forest at all. */
  private boolean change(int newRoot, int[] newOrder) {
    Forest changed = forests.from(newRoot, channel -> newOrder[channel]);
    boolean spans = Spanning.gap(topology, changed).isEmpty();
    boolean differs = spans && !changed.sameAs(forest);
    if (spans && (!differs || climb.offer(ChannelLabelling.withFronds(costs, changed)))) {
      root = newRoot;
      order = newOrder;
      forest = changed;
    }
    return differs;
  }

  /** Each node's channels by the rising (1) or falling (-1) degree of their far ends. */
  private int[] byDegree(int sign) {
    int[] sorted = IntStream.range(0, order.length).toArray();
    for (int node = 0; node < topology.nodeCount(); node++) {
      IntArrays.mergeSort(
          sorted,
          topology.channel(node, 0),
          topology.channel(node + 1, 0),
          (a, b) -> sign * (topology.degree(topology.head(a)) - topology.degree(topology.head(b))));
    }
    return sorted;
  }

  /** The order, but with the channel at one place first among its node's. */
  private int[] withOnePromoted(int place) {
    int[] changed = order.clone();
    int first = topology.channel(topology.tail(place), 0);
    System.arraycopy(order, first, changed, first + 1, place - first);
    changed[first] = order[place];
    return changed;
  }
}
