package frond.routing.classes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Improves an order of a graph's vertices so that the arcs that lead back weigh little: local
 * search for a minimum feedback arc set.
 */
final class Ordering {
  private static final int KEY_RANGE = 1 << 30;

  /** How many times over one call may search the graph for cycles. */
  private static final int MOST_SEARCHES = 40;

  private final Digraph graph;
  private final SplittableRandom random = new SplittableRandom(1);
  private final Effort effort;
  private final int[] connected; // the vertices that have arcs
  private final long[] neighbours;
  private final int[] seen;
  private final IntArrayList reached = new IntArrayList();
  private int search;

  Ordering(Digraph graph, Effort effort) {
    this.graph = graph;
    this.effort = effort;
    connected = IntStream.range(0, graph.vertexCount()).filter(v -> degree(v) > 0).toArray();
    neighbours = new long[Arrays.stream(connected).map(this::degree).max().orElse(0)];
    seen = new int[graph.vertexCount()];
  }

  private int degree(int vertex) {
    return graph.firstOut(vertex + 1)
        - graph.firstOut(vertex)
        + graph.firstIn(vertex + 1)
        - graph.firstIn(vertex);
  }

  /** Moves each vertex in turn to a random one of its best places. Never makes things worse. */
  void sift(int[] ranks, long[] weights, int passes) {
    int gap = KEY_RANGE / (ranks.length + 1);
    int[] keys = new int[ranks.length];
    Arrays.setAll(keys, vertex -> (ranks[vertex] + 1) * gap);
    for (int pass = 0; pass < passes; pass++) {
      for (int vertex : connected) {
        place(vertex, keys, weights);
      }
    }
    int[] order = IntStream.range(0, ranks.length).toArray();
    IntArrays.radixSortIndirect(order, keys, true);
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
    effort.spend(12L * passes * graph.arcCount() + 4L * ranks.length);
  }

  private void place(int vertex, int[] keys, long[] weights) {
    int count = 0;
    for (int arc = graph.firstOut(vertex); arc < graph.firstOut(vertex + 1); arc++) {
      if (weights[arc] > 0) {
        neighbours[count++] = (long) keys[graph.head(arc)] << Integer.SIZE | arc;
      }
    }
    for (int place = graph.firstIn(vertex); place < graph.firstIn(vertex + 1); place++) {
      int arc = graph.incoming(place);
      if (weights[arc] > 0) {
        neighbours[count++] = (long) keys[graph.tail(arc)] << Integer.SIZE | arc;
      }
    }
    Arrays.sort(neighbours, 0, count);
    long cost = 0;
    long least = Long.MAX_VALUE;
    int ties = 0;
    int low = 0;
    int bestLow = 0;
    int bestHigh = 0;
    for (int at = 0; at <= count; at++) {
      int high = at < count ? (int) (neighbours[at] >> Integer.SIZE) : KEY_RANGE;
      if (high - low > 1 && cost <= least) {
        ties = cost < least ? 1 : ties + 1;
        least = cost;
        if (ties == 1 || random.nextInt(ties) == 0) {
          bestLow = low;
          bestHigh = high;
        }
      }
      if (at < count) {
        int arc = (int) neighbours[at];
        cost += graph.tail(arc) == vertex ? weights[arc] : -weights[arc];
      }
      low = high;
    }
    if (ties > 0) {
      keys[vertex] = random.nextInt(bestLow + 1, bestHigh);
    }
  }

  /**
   * Turns forward, heaviest first, each back arc of at least {@code lightest} that closes no cycle
   * with the forward arcs of that weight. This mends what moving one vertex cannot: long chains.
   */
  void straighten(int[] ranks, long[] weights, long lightest) {
    int[] back =
        IntStream.range(0, weights.length)
            .filter(arc -> weights[arc] >= lightest && !graph.ascends(arc, ranks))
            .toArray();
    IntArrays.mergeSort(back, (a, b) -> Long.compare(weights[b], weights[a]));
    int[] order = PoolOrders.ranksOf(ranks);
    long limit = MOST_SEARCHES * (long) (graph.arcCount() + graph.vertexCount());
    long steps = 0;
    for (int at = 0; at < back.length && steps < limit; at++) {
      int tail = graph.tail(back[at]);
      int head = graph.head(back[at]);
      if (ranks[tail] > ranks[head]) {
        if (!reaches(head, tail, ranks, weights, lightest)) {
          steps += (ranks[tail] - ranks[head]) / 4;
          moveReachedBehind(ranks[head], ranks[tail], order, ranks);
        }
        steps += (long) reached.size() * (1 + graph.arcCount() / connected.length);
      }
    }
    effort.spend(steps + weights.length);
  }

  private boolean reaches(int from, int to, int[] ranks, long[] weights, long lightest) {
    seen[from] = ++search;
    reached.clear();
    reached.add(from);
    for (int at = 0; at < reached.size(); at++) {
      int vertex = reached.getInt(at);
      for (int arc = graph.firstOut(vertex); arc < graph.firstOut(vertex + 1); arc++) {
        int head = graph.head(arc);
        boolean within = ranks[head] > ranks[vertex] && ranks[head] <= ranks[to];
        if (within && weights[arc] >= lightest && seen[head] != search) {
          if (head == to) {
            return true;
          }
          seen[head] = search;
          reached.add(head);
        }
      }
    }
    return false;
  }

  private void moveReachedBehind(int firstRank, int lastRank, int[] order, int[] ranks) {
    reached.clear();
    int free = firstRank;
    for (int rank = firstRank; rank <= lastRank; rank++) {
      int vertex = order[rank];
      if (seen[vertex] == search) {
        reached.add(vertex);
      } else {
        order[free] = vertex;
        ranks[vertex] = free++;
      }
    }
    for (int at = 0; at < reached.size(); at++) {
      order[free] = reached.getInt(at);
      ranks[order[free]] = free++;
    }
  }
}
