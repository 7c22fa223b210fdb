package frond.emulator.engine;

import frond.emulator.hardware.Time;

/** A ring of events that were added in the order of their times. */
final class EventRing {
  private long[] ring = new long[64]; // pairs of time and event; NEVER follows the last
  private int first;
  private int end;
  private long lastTime;

  EventRing() {
    ring[0] = Time.NEVER;
  }

  long firstTime() {
    return ring[first];
  }

  /** Adds the event, unless it is due before one that is already here. */
  boolean offer(long time, long event) {
    if (time < lastTime) {
      return false;
    }
    lastTime = time;
    ring[end] = time;
    ring[end + 1] = event;
    end = (end + 2) & (ring.length - 1);
    if (end == first) {
      grow();
    }
    ring[end] = Time.NEVER;
    return true;
  }

  int size() {
    return ((end - first) & (ring.length - 1)) / 2;
  }

  /** The event that has so many before it. */
  long peek(int place) {
    return ring[(first + 2 * place + 1) & (ring.length - 1)];
  }

  long removeFirst() {
    long event = ring[first + 1];
    first = (first + 2) & (ring.length - 1);
    return event;
  }

  private void grow() {
    long[] larger = new long[2 * ring.length];
    System.arraycopy(ring, first, larger, 0, ring.length - first);
    System.arraycopy(ring, 0, larger, ring.length - first, first);
    first = 0;
    end = ring.length;
    ring = larger;
  }
}
