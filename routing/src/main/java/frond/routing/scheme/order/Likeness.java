package frond.routing.scheme.order;

import frond.routing.path.Batches;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How well two destinations go side by side: the fewer nodes have no port that serves both, the
 * better. Where the steps do not suffice to ask all nodes, evenly spread ones are asked.
 */
final class Likeness {
  private static final int CLOSEST = 8;

  private final char[][] clashes; // a triangle: [a][b] for b < a
  private final int[][] closest;

  Likeness(PortFields fields, long steps, Progress progress) {
    int rows = fields.rows();
    int asked = (int) Math.max(1, Math.min(fields.words(), 2 * steps / rows / rows));
    int[] words = IntStream.range(0, asked).map(at -> at * fields.words() / asked).toArray();
    long[] guards = Arrays.stream(words).mapToLong(fields::guards).toArray();
    long[] portBits = Arrays.stream(words).mapToLong(fields::portBits).toArray();
    long[][] masks = new long[rows][];
    Arrays.setAll(masks, row -> Arrays.stream(words).mapToLong(w -> fields.mask(row, w)).toArray());
    int packed = packable(guards);
    clashes = new char[rows][];
    new Batches("comparing destinations", rows, (long) rows * asked, progress)
        .forEach(
            (from, to) -> {
              for (int row = from; row < to; row++) {
                clashes[row] = new char[row];
              }
              for (int other = 0; other < to; other++) {
                for (int row = Math.max(from, other + 1); row < to; row++) {
                  clashes[row][other] = clashes(masks[row], masks[other], guards, portBits, packed);
                }
              }
            });
    closest = IntStream.range(0, rows).mapToObj(this::findClosest).toArray(int[][]::new);
  }

  /** How many words, from the first on, have guards that fit into one word four at a time. */
  private static int packable(long[] guards) {
    int word = 0;
    while (word + 3 < guards.length
        && Long.bitCount(
                guards[word]
                    | (guards[word + 1] >>> 1)
                    | (guards[word + 2] >>> 2)
                    | (guards[word + 3] >>> 3))
            == Arrays.stream(guards, word, word + 4).map(Long::bitCount).sum()) {
      word += 4;
    }
    return word;
  }

  /** Counting bits is the slow step, so the first {@code packed} words share it. */
  private static char clashes(
      long[] one, long[] other, long[] guards, long[] portBits, int packed) {
    int count = 0;
    for (int word = 0; word < packed; word += 4) {
      long four = 0;
      for (int at = 0; at < 4; at++) {
        four |=
            (guards[word + at] & ~((one[word + at] & other[word + at]) + portBits[word + at]))
                >>> at;
      }
      count += Long.bitCount(four);
    }
    for (int word = packed; word < one.length; word++) {
      count += Long.bitCount(guards[word] & ~((one[word] & other[word]) + portBits[word]));
    }
    return (char) count;
  }

  private int between(int a, int b) {
    return a > b ? clashes[a][b] : clashes[b][a];
  }

  private int[] findClosest(int row) {
    int rows = clashes.length;
    int[] keys = new int[Math.min(CLOSEST, rows - 1)];
    Arrays.fill(keys, Integer.MAX_VALUE);
    for (int step = 1; step < rows; step++) {
      // Ties go to the rows that follow this one, so that equal destinations differ in theirs.
      int key = between(row, (row + step) % rows) * rows + step;
      if (key < keys[keys.length - 1]) {
        keys[keys.length - 1] = key;
        IntArrays.stableSort(keys);
      }
    }
    return Arrays.stream(keys).map(key -> (row + key % rows) % rows).toArray();
  }

  /** The few destinations that are most like this one. */
  int[] closest(int row) {
    return closest[row];
  }

  /** The order that goes from {@code first} always to the most alike of those left. */
  int[] chainFrom(int first) {
    int[] order = IntStream.range(0, clashes.length).toArray();
    IntArrays.swap(order, 0, first);
    for (int place = 1; place < order.length; place++) {
      int last = order[place - 1];
      int best = place;
      for (int other = place + 1; other < order.length; other++) {
        best = between(last, order[other]) < between(last, order[best]) ? other : best;
      }
      IntArrays.swap(order, place, best);
    }
    return order;
  }
}
