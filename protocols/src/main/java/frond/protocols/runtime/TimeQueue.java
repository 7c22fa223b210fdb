package frond.protocols.runtime;

/**
 * Events by time, and those of one time in the order added. It is a radix heap: bucket 0 lists the
 * events due now, and bucket b those whose time first differs from now in bit b - 1. That works
 * because time never goes back, and costs a few list moves for each event, however many wait.
 */
final class TimeQueue {
  private final Events events;
  private final int[] first = new int[Long.SIZE];
  private final int[] last = new int[Long.SIZE];
  private final long[] earliest = new long[Long.SIZE];
  private long occupied; // a bit for each bucket; the arrays mean nothing for an empty one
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
    events.time[slot] = time;
    file(slot, time);
  }

  /** Removes the first event and moves the clock to it, or returns {@link Events#NONE}. */
  int poll() {
    if ((occupied & 1) == 0) {
      if (occupied == 0) {
        return Events.NONE;
      }
      advance();
    }
    int slot = first[0];
    if (slot == last[0]) {
      occupied &= ~1L;
    } else {
      first[0] = events.next[slot];
    }
    return slot;
  }

  private void advance() {
    int bucket = Long.numberOfTrailingZeros(occupied);
    occupied &= ~(1L << bucket);
    now = earliest[bucket];
    int end = last[bucket];
    int slot = first[bucket];
    while (slot != end) {
      int following = events.next[slot];
      file(slot, events.time[slot]);
      slot = following;
    }
    file(end, events.time[end]);
  }

  private void file(int slot, long time) {
    int bucket = Long.SIZE - Long.numberOfLeadingZeros(time ^ now);
    if ((occupied & (1L << bucket)) == 0) {
      occupied |= 1L << bucket;
      first[bucket] = slot;
      earliest[bucket] = time;
    } else {
      events.next[last[bucket]] = slot;
      earliest[bucket] = Math.min(earliest[bucket], time);
    }
    last[bucket] = slot;
  }
}
