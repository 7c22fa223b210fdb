package frond.emulator.hardware;

import frond.topologies.support.BadInputException;

/** Emulated time: whole picoseconds in a {@code long}, so that no run depends on rounding. */
public final class Time {
  public static final long NANOSECOND = 1_000;
  public static final long MICROSECOND = 1_000 * NANOSECOND;
  public static final long MILLISECOND = 1_000 * MICROSECOND;
  public static final long SECOND = 1_000 * MILLISECOND;

  /** The longest run, 26 days. Three such times add up without overflow. */
  public static final long LIMIT = 1L << 61;

  public static final long NEVER = Long.MAX_VALUE;

  private Time() {}

  public static long ofSeconds(double seconds) {
    return checked(Math.round(seconds * SECOND));
  }

  public static double seconds(long time) {
    return seconds((double) time);
  }

  public static double seconds(double time) {
    return time / SECOND;
  }

  /** Refuses a time past {@link #LIMIT}. */
  public static long checked(long time) {
    if (time > LIMIT) {
      throw new BadInputException(
          "this takes more than 26 days of emulated time, which is the limit;"
              + " check the load, the bandwidths and the times");
    }
    return time;
  }
}
