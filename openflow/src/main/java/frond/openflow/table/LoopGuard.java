package frond.openflow.table;

/**
 * Ends the travels of a frame whose copies go round in circles. A frame that is on its way
 * somewhere may come to a port more than once, as with different tags, but not often.
 */
public final class LoopGuard {
  private static final int MOST = 4;

  private final long[] counts; // by port; any below base are from earlier frames
  private long base;

  /** For ports that are numbered from 0. */
  public LoopGuard(int ports) {
    counts = new long[ports];
  }

  public void startOver() {
    base += MOST;
  }

  public boolean admits(int port) {
    long count = Math.max(base, counts[port]);
    counts[port] = Math.min(base + MOST, count + 1);
    return count < base + MOST;
  }
}
