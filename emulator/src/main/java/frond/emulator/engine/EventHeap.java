package frond.emulator.engine;

import frond.emulator.hardware.Time;
import java.util.Arrays;

/** A binary heap of events by time, and then by number, so that no third event can swap two. */
final class EventHeap {
  private long[] times = {0, Time.NEVER}; // from index 1; NEVER follows the last
  private long[] events = new long[2];
  private int size;

  long firstTime() {
    return times[1];
  }

  void add(long time, long event) {
    if (size + 2 == times.length) {
      times = Arrays.copyOf(times, 2 * times.length);
      events = Arrays.copyOf(events, times.length);
    }
    size++;
    times[size + 1] = Time.NEVER;
    rise(size, time, event);
  }

  long removeFirst() {
    long first = events[1];
    long lastTime = times[size];
    long lastEvent = events[size];
    times[size--] = Time.NEVER;
    if (size > 0) {
      rise(sinkHole(), lastTime, lastEvent);
    }
    return first;
  }

  /** Moves the gap at the root down to a leaf, with no branch that depends on the times. */
  private int sinkHole() {
    int hole = 1;
    for (int child = 2; child <= size; child = 2 * hole) {
      child += (int) (order(times[child + 1], events[child + 1], child) >>> 63);
      times[hole] = times[child];
      events[hole] = events[child];
      hole = child;
    }
    return hole;
  }

  /** Negative if the event comes before the one at this index. */
  private long order(long time, long event, int index) {
    long later = time - times[index];
    return later != 0 ? later : event - events[index];
  }

  private void rise(int from, long time, long event) {
    int hole = from;
    for (; hole > 1 && order(time, event, hole >> 1) < 0; hole >>= 1) {
      times[hole] = times[hole >> 1];
      events[hole] = events[hole >> 1];
    }
    times[hole] = time;
    events[hole] = event;
  }
}
