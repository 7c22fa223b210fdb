package frond.topologies.generate;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A random connected simple graph in which all degrees are equal. It starts from a shuffled
 * circulant graph and exchanges the ends of random pairs of links. Unlike the pairing model, that
 * never has to start again, however dense the graph.
 */
final class RandomRegular {
  private static final int EXCHANGES_A_LINK = 10;

  private final int nodeCount;
  private final Random random;
  private final long[] links; // the smaller end in the high half, the larger in the low half
  private final LongOpenHashSet present;

  private RandomRegular(int nodeCount, int degree, long seed) {
    this.nodeCount = nodeCount;
    random = new Random(seed);
    links = new long[nodeCount * degree / 2];
    int[] circle = IntArrays.shuffle(IntStream.range(0, nodeCount).toArray(), random);
    int made = 0;
    for (int step = 1; step <= degree / 2; step++) {
      for (int at = 0; at < nodeCount; at++) {
        links[made++] = pair(circle[at], circle[(at + step) % nodeCount]);
      }
    }
    for (int at = 0; made < links.length; at++) {
      links[made++] = pair(circle[at], circle[at + nodeCount / 2]);
    }
    present = new LongOpenHashSet(links);
  }

  static void wire(Wiring wiring, long nodes, long degree, long seed) {
    wiring.require(degree < nodes, "DEGREE must be less than N");
    wiring.require(nodes % 2 == 0 || degree % 2 == 0, "N or DEGREE must be even");
    wiring.require(degree >= 2 || nodes == degree + 1, "DEGREE must be at least 2 to connect them");
    int count = wiring.reserve((double) nodes, 0.5 * nodes * degree);
    RandomRegular graph = new RandomRegular(count, (int) degree, seed);
    // The only connected graph of degree 2 is the ring, which is shuffled already.
    if (degree > 2) {
      do {
        graph.mix();
      } while (!graph.isConnected());
    }
    Arrays.sort(graph.links);
    for (long link : graph.links) {
      wiring.link(smaller(link), larger(link));
    }
  }

  private void mix() {
    for (long left = (long) EXCHANGES_A_LINK * links.length; left > 0; left--) {
      int first = random.nextInt(links.length);
      int second = random.nextInt(links.length);
      boolean crossed = random.nextBoolean();
      long one = pair(smaller(links[first]), end(links[second], crossed));
      long two = pair(larger(links[first]), end(links[second], !crossed));
      if (isFree(one) && isFree(two)) {
        replace(first, one);
        replace(second, two);
      }
    }
  }

  private boolean isFree(long link) {
    return smaller(link) != larger(link) && !present.contains(link);
  }

  private void replace(int index, long link) {
    present.remove(links[index]);
    present.add(link);
    links[index] = link;
  }

  private boolean isConnected() {
    int[] parent = IntStream.range(0, nodeCount).toArray();
    int parts = nodeCount;
    for (long link : links) {
      int a = root(parent, smaller(link));
      int b = root(parent, larger(link));
      if (a != b) {
        parent[a] = b;
        parts--;
      }
    }
    return parts == 1;
  }

  private static int root(int[] parent, int node) {
    int at = node;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  private static long pair(int a, int b) {
    return (long) Math.min(a, b) << 32 | Math.max(a, b);
  }

  private static int end(long link, boolean larger) {
    return larger ? larger(link) : smaller(link);
  }

  private static int smaller(long link) {
    return (int) (link >> 32);
  }

  private static int larger(long link) {
    return (int) link;
  }
}
