package frond.protocols.runtime;

/**
 * Events by time, and those of one time in the order added. It is a radix heap in base 64: an event
 * is listed at the level of the highest digit in which its time differs from now, under that digit.
 * So a list at level 0 holds one time, and a higher one is dealt out when the clock reaches it.
 * Time never goes back, and so an event is moved once or twice, however many wait.
 */
final class TimeQueue {
  private static final int DIGIT_BITS = 6;
  private static final int BASE = 1 << DIGIT_BITS;
  private static final int LEVELS = Long.SIZE / DIGIT_BITS + 1;

  private final Events events;
  private final long[] occupied = new long[LEVELS]; // a bit for each list; the rest mean nothing
  private final int[] first = new int[LEVELS * BASE];
  private final int[] last = new int[LEVELS * BASE];
  private final long[] earliest = new long[LEVELS * BASE];
  private long now;

  TimeQueue(Events events) {
    this.events = events;
  }

  long now() {
    return now;
  }

  /** Sets the clock back to 0. The queue must be empty. */
  void rewind() {
    now = 0;
  }

  /** Adds an event at a time that is not before now. */
  void add(int slot, long time) {
    events.setTime(slot, time);
    file(slot, time);
  }

  /** Removes the first event and moves the clock to it, or returns {@link Events#NONE}. */
  int poll() {
    if (occupied[0] == 0 && !dealOutNextList()) {
      return Events.NONE;
    }
    int list = Long.numberOfTrailingZeros(occupied[0]);
    now = earliest[list];
    int slot = first[list];
    if (slot == last[list]) {
      occupied[0] &= ~(1L << list);
    } else {
      first[list] = events.next(slot);
    }
    return slot;
  }

  private boolean dealOutNextList() {
    int level = 1;
    while (level < LEVELS && occupied[level] == 0) {
      level++;
    }
    if (level == LEVELS) {
      return false;
    }
    int digit = Long.numberOfTrailingZeros(occupied[level]);
    int list = level * BASE + digit;
    occupied[level] &= ~(1L << digit);
    now = earliest[list];
    int end = last[list];
    int slot = first[list];
    while (slot != end) {
      int following = events.next(slot);
      file(slot, events.time(slot));
      slot = following;
    }
    file(end, events.time(end));
    return true;
  }

  private void file(int slot, long time) {
    int level = (Long.SIZE - 1 - Long.numberOfLeadingZeros((time ^ now) | 1)) / DIGIT_BITS;
    int digit = (int) (time >>> (level * DIGIT_BITS)) & (BASE - 1);
    int list = level * BASE + digit;
    if ((occupied[level] & (1L << digit)) == 0) {
      occupied[level] |= 1L << digit;
      first[list] = slot;
      earliest[list] = time;
    } else {
      events.setNext(last[list], slot);
      earliest[list] = Math.min(earliest[list], time);
    }
    last[list] = slot;
  }
}
