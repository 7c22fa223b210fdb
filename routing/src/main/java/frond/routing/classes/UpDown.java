package frond.routing.classes;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Orders in which a packet climbs towards a root and then descends. Link queues do both in one
 * class, and node pools need a class for each. Every pair has such a route, if a long one, and in a
 * mesh or a hypercube a shortest one.
 *
 * <p>Where links are one-way, each strong component of the switches has its own root and region.
 */
final class UpDown {
  /** How the order of the switches grows from the root. */
  enum Growth {
    /** By distance from the root, along links that lead to it. */
    INWARD,
    /** By distance from the root, along links that lead from it. */
    OUTWARD,
    /** Next comes the switch with most links to those before it, which forbids fewer turns. */
    DENSE
  }

  private final PoolModel pools;
  private final Topology topology;
  private final Digraph links;
  private final int[] component;
  private final Regions regions;

  UpDown(PoolModel pools) {
    this.pools = pools;
    topology = pools.topology();
    Digraph.Builder between = new Digraph.Builder();
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int tail = topology.tail(channel);
      int head = topology.head(channel);
      if (topology.carries(channel) && !topology.isHost(tail) && !topology.isHost(head)) {
        between.add(tail, head);
      }
    }
    links = between.build(topology.nodeCount());
    component = links.strongComponents();
    regions = new Regions(IntStream.range(0, pools.count()).map(this::regionOf).toArray());
  }

  private int regionOf(int pool) {
    if (!pools.byLink()) {
      return component[pool];
    }
    int from = component[topology.tail(pool)];
    return 2 * from + (from == component[topology.head(pool)] ? 0 : 1);
  }

  /** Regions that hold for any routes. */
  Regions regions() {
    return regions;
  }

  /** A switch at the rim. Routes bend towards the root, and the middle is busy enough. */
  int outlier() {
    int first =
        IntStream.range(0, topology.nodeCount())
            .filter(node -> !topology.isHost(node))
            .findFirst()
            .orElseThrow();
    int[] ranks = ranks(first, Growth.OUTWARD);
    return IntStream.range(0, ranks.length)
        .filter(node -> component[node] == component[first])
        .reduce(first, (a, b) -> ranks[b] > ranks[a] ? b : a);
  }

  /** Orders on the distances from a root. Any network fits two of them. */
  PoolOrders byDistance(int root, int count) {
    return orders(ranks(root, Growth.INWARD), ranks(root, Growth.OUTWARD), count);
  }

  /** Orders on the switches' ranks, by turns the first ones and the second. */
  PoolOrders orders(int[] inward, int[] outward, int count) {
    int[] even = pools.byLink() ? channelRanks(inward) : reversed(inward);
    int[] odd = pools.byLink() ? channelRanks(outward) : outward;
    List<int[]> all = IntStream.range(0, count).mapToObj(at -> at % 2 == 0 ? even : odd).toList();
    return new PoolOrders(pools, regions, all);
  }

  private static int[] reversed(int[] ranks) {
    return Arrays.stream(ranks).map(rank -> ranks.length - 1 - rank).toArray();
  }

  /** Channels that climb, from the lowest up, and then those that descend. */
  private int[] channelRanks(int[] nodeRanks) {
    int[] keys = new int[topology.channelCount()];
    for (int channel = 0; channel < keys.length; channel++) {
      int tail = nodeRanks[topology.tail(channel)];
      int head = nodeRanks[topology.head(channel)];
      keys[channel] = head < tail ? -1 - head : tail;
    }
    int[] order = IntStream.range(0, keys.length).toArray();
    IntArrays.radixSortIndirect(order, keys, true);
    return PoolOrders.ranksOf(order);
  }

  /**
   * Each switch's place in an order that grows from {@code root}, and from others where it must.
   */
  int[] ranks(int root, Growth growth) {
    Order order = new Order(growth);
    order.growFrom(root);
    IntStream.range(0, topology.nodeCount()).forEach(order::growFrom);
    return order.ranks;
  }

  private final class Order {
    private static final int UNPLACED = -1;
    private static final int TICKET_BITS = 40;

    private final Growth growth;
    private final int[] ranks = new int[topology.nodeCount()];
    private final int[] linksTo = new int[ranks.length]; // to and from the switches placed so far
    private final int[] linksFrom = new int[ranks.length];
    private final int[] ticketHolders = new int[2 * links.arcCount() + ranks.length];
    private final LongHeapPriorityQueue waiting = new LongHeapPriorityQueue();
    private int tickets;
    private int placed;

    Order(Growth growth) {
      this.growth = growth;
      Arrays.fill(ranks, UNPLACED);
    }

    void growFrom(int root) {
      enqueue(root, 0);
      while (!waiting.isEmpty()) {
        int node = ticketHolders[(int) waiting.dequeueLong()];
        if (ranks[node] == UNPLACED) {
          ranks[node] = placed++;
          for (int arc = links.firstOut(node); arc < links.firstOut(node + 1); arc++) {
            meet(node, links.head(arc), linksFrom);
          }
          for (int place = links.firstIn(node); place < links.firstIn(node + 1); place++) {
            meet(node, links.tail(links.incoming(place)), linksTo);
          }
        }
      }
    }

    private void meet(int node, int neighbour, int[] counts) {
      counts[neighbour]++;
      int ties =
          switch (growth) {
            case INWARD -> Math.min(1, linksTo[neighbour]);
            case OUTWARD -> Math.min(1, linksFrom[neighbour]);
            case DENSE -> Math.min(linksTo[neighbour], linksFrom[neighbour]);
          };
      if (ties > 0 && component[neighbour] == component[node] && ranks[neighbour] == UNPLACED) {
        enqueue(neighbour, ties);
      }
    }

    /** Most ties first, and among equals first come, first served. */
    private void enqueue(int node, int ties) {
      if (ranks[node] == UNPLACED) {
        ticketHolders[tickets] = node;
        waiting.enqueue(((long) -ties << TICKET_BITS) + tickets++);
      }
    }
  }
}
