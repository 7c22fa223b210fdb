package frond.openflow.table;

/**
 * Ends the travels of a frame whose copies go round in circles. A frame that is on its way
 * somewhere may come to a port more than once, as with different tags, but not often.
 */
public final class LoopGuard {
  private static final int USUAL_MOST = 4;

  private final int most;

  private final long[] counts; // by port; any below base are from earlier frames
  private long base;

  /** For ports that are numbered from 0. */
  public LoopGuard(int ports) {
    this(ports, USUAL_MOST);
  }

  /** It admits a frame to each port so many times. */
  public LoopGuard(int ports, int most) {
    this.most = most;
    counts = new long[ports];
  }

  public void startOver() {
    base += most;
  }

  public boolean admits(int port) {
    long count = Math.max(base, counts[port]);
    counts[port] = Math.min(base + most, count + 1);
    return count < base + most;
  }
}
