package frond.controller.api;

/** A token bucket: so many events a second, after a first burst. Not for several threads. */
public final class RateLimit {
  private final double perNanosecond;
  private final int burst;
  private double tokens;
  private long filledAt = System.nanoTime();

  public RateLimit(int perSecond, int burst) {
    this.perNanosecond = perSecond / 1e9;
    this.burst = burst;
    tokens = burst;
  }

  /** Counts one event, unless it is one too many. */
  public boolean admits() {
    long now = System.nanoTime();
    tokens = Math.min(burst, tokens + (now - filledAt) * perNanosecond);
    filledAt = now;
    if (tokens < 1) {
      return false;
    }
    tokens--;
    return true;
  }
}
