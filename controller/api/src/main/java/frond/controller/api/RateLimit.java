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
    return admits(1);
  }

  /** Counts all these events, or none. */
  public boolean admits(int events) {
    long now = System.nanoTime();
    tokens = Math.min(burst, tokens + (now - filledAt) * perNanosecond);
    filledAt = now;
    if (tokens < events) {
      return false;
    }
    tokens -= events;
    return true;
  }
}
