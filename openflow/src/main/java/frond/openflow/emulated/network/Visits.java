package frond.openflow.emulated.network;

/**
 * Ends the travels of a frame whose copies go round in circles. A frame that is on its way
 * somewhere may come to a port more than once, as with different tags, but not often.
 */
final class Visits {
  private static final int MOST = 4;

  private final long[] counts; // by jack; any below base are from earlier frames
  private long base;

  Visits(int jacks) {
    counts = new long[jacks];
  }

  void startOver() {
    base += MOST;
  }

  boolean admits(Jack jack) {
    long count = Math.max(base, counts[jack.id]);
    counts[jack.id] = Math.min(base + MOST, count + 1);
    return count < base + MOST;
  }
}
