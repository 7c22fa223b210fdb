package frond.routing.scheme.order;

import frond.routing.scheme.order.Circle.Move;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One strand of simulated annealing. Each move puts a destination next to one that is like it, by
 * turning a stretch round or by moving one.
 */
final class Annealer {
  /** An order of the destinations, and its cuts. */
  static final class Found {
    final int[] order;
    int cuts;

    Found(int[] order, int cuts) {
      this.order = order.clone();
      this.cuts = cuts;
    }
  }

  /** From so many words on, a move that fares badly on a part of them is given up. */
  private static final int WORDS_WORTH_A_TRIAL = 16;

  private static final int TRIAL_SHARE = 8;
  private static final int NOISE_LEVELS = 1024;
  private static final float[] NOISE = new float[NOISE_LEVELS]; // an exponential distribution

  static {
    for (int level = 0; level < NOISE_LEVELS; level++) {
      NOISE[level] = (float) -StrictMath.log((level + 0.5) / NOISE_LEVELS);
    }
  }

  private final Circle circle;
  private final Likeness likeness;
  private final SplittableRandom random;
  private final int words;
  private final int fewestCuts;
  private final int[] current;
  private final Found best;

  /** Stops early at {@code fewestCuts}, which cannot be beaten. */
  Annealer(
      PortFields fields, Likeness likeness, Found start, int fewestCuts, SplittableRandom random) {
    circle = new Circle(fields);
    words = fields.words();
    this.likeness = likeness;
    this.fewestCuts = fewestCuts;
    this.random = random;
    current = start.order.clone();
    best = new Found(start.order, start.cuts);
  }

  Found best() {
    return best;
  }

  /** Tries so many moves at one temperature, with the circle opened at a new place. */
  void run(long moves, double temperature) {
    circle.load(current, random.nextInt(current.length));
    for (long tried = 0; tried < moves && best.cuts > fewestCuts; tried++) {
      long bits = random.nextLong();
      Move move = propose(bits);
      if (move != null) {
        attempt(move, (int) (temperature * NOISE[(int) (bits >>> 54)]));
      }
    }
    circle.copyInto(current);
  }

  private void attempt(Move move, int allowed) {
    int tried = words < WORDS_WORTH_A_TRIAL ? 0 : words / TRIAL_SHARE;
    int change = circle.change(move, words - tried, words);
    if (tried > 0 && change > allowed / TRIAL_SHARE + tried / 4) {
      return;
    }
    change += circle.change(move, 0, words - tried);
    if (change <= allowed) {
      circle.make(move, change);
      if (circle.cuts() < best.cuts) {
        best.cuts = circle.cuts();
        circle.copyInto(best.order);
      }
    }
  }

  /** A move decided by the low 54 bits, or null if they describe none. */
  private @Nullable Move propose(long bits) {
    int size = circle.size();
    int place = 1 + scaled(bits, 20, size - 1);
    int[] closest = likeness.closest(circle.at(place));
    int target = circle.placeOf(closest[scaled(bits >>> 20, 8, closest.length)]);
    boolean afterTarget = (bits & (1L << 28)) != 0;
    int gap = afterTarget ? target + 1 : target == 0 ? size : target;
    if ((bits & (3L << 29)) == 0) {
      int other = afterTarget ? place + 1 : place;
      int from = Math.min(gap, other);
      int to = Math.max(gap, other);
      return to - from < 2 ? null : new Move(from, from, to, false, true);
    }
    // Short stretches are the likeliest, but each order of magnitude gets its share.
    int magnitude = scaled(bits >>> 31, 6, Integer.SIZE - Integer.numberOfLeadingZeros(size));
    int length = 1 + scaled(bits >>> 37, 16, 1 << magnitude);
    boolean leads = (bits & (1L << 53)) != 0;
    int from = leads ? place : Math.max(1, place + 1 - length);
    int to = leads ? Math.min(size, place + length) : place + 1;
    boolean turned = leads != afterTarget;
    if (gap < from) {
      return new Move(gap, from, to, false, turned);
    }
    return gap > to ? new Move(from, to, gap, turned, false) : null;
  }

  /** The low {@code width} bits, scaled to the range from 0 up to {@code bound}. */
  private static int scaled(long bits, int width, int bound) {
    return (int) (((bits & ((1L << width) - 1)) * bound) >>> width);
  }
}
