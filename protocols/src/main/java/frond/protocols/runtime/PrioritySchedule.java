package frond.protocols.runtime;

import java.util.function.ToLongFunction;

/**
 * Delivers each message at a time that the message itself gives, or at once if that has passed.
 * Nothing is lost, and links are not FIFO. When a run has ended, the schedule can serve another.
 */
public final class PrioritySchedule extends Schedule {
  private final ToLongFunction<Object> dueTime;
  private final TimeQueue queue = new TimeQueue(events);

  public PrioritySchedule(ToLongFunction<Object> dueTime) {
    this.dueTime = dueTime;
  }

  @Override
  void addArrival(int slot) {
    queue.add(slot, Math.max(queue.now(), dueTime.applyAsLong(events.payload(slot))));
  }

  @Override
  void addTimer(int slot, long ticks) {
    throw new UnsupportedOperationException("this schedule has no timers");
  }

  @Override
  void cancelTimers(int node) {}

  @Override
  int next() {
    int slot = queue.poll();
    if (slot == Events.NONE) {
      queue.rewind();
    }
    return slot;
  }

  @Override
  Kind fate() {
    return Kind.RECEIVE;
  }

  @Override
  long now() {
    return queue.now();
  }
}
