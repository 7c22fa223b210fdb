package frond.protocols.runtime;

/** The adversary: it holds the events yet to happen, and picks the next one and its fate. */
public abstract sealed class Schedule permits SeededSchedule, PrioritySchedule, ManualSchedule {
  final Events events = new Events();

  /** Takes a message, or news of a port, that sets out now. */
  abstract void addArrival(int slot);

  abstract void addTimer(int slot, long ticks);

  abstract void cancelTimers(int node);

  /** Removes the next event, or returns {@link Events#NONE}. */
  abstract int next();

  /** What becomes of the message just removed: it is received, lost or duplicated. */
  abstract Kind fate();

  abstract long now();
}
