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
  private final int[] places; // in an order, those of the links that are up; the others never move
  private Forest forest;
  private int root;
  private int[] order; // the channels, each node's own in the order in which it tries them

  /** The climb must have started from the labelling of {@code first}, which is in file order. */
  OrderClimb(Costs costs, Forests forests, Forest first, Climb climb) {
    this.costs = costs;
    this.forests = forests;
    this.climb = climb;
    topology = costs.topology();
    places = topology.workingChannels().toArray();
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
              : change(root, withOnePromoted(random.nextInt(places.length)));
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
    int[] degrees = IntStream.range(0, topology.nodeCount()).map(topology::workingDegree).toArray();
    int[] channels = places.clone();
    IntArrays.mergeSort(
        channels,
        (a, b) ->
            topology.tail(a) != topology.tail(b)
                ? a - b
                : sign * (degrees[topology.head(a)] - degrees[topology.head(b)]));
    int[] sorted = order.clone();
    IntStream.range(0, places.length).forEach(at -> sorted[places[at]] = channels[at]);
    return sorted;
  }

  /** The order, but with the channel at one of the places first among its node's. */
  private int[] withOnePromoted(int index) {
    int[] changed = order.clone();
    int at = index;
    for (; at > 0 && topology.tail(places[at - 1]) == topology.tail(places[index]); at--) {
      changed[places[at]] = order[places[at - 1]];
    }
    changed[places[at]] = order[places[index]];
    return changed;
  }
}
