package frond.protocols.runtime;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;

/**
 * A schedule whose caller picks each step, to replay a run or to try every order. Pick with {@link
 * #choose} or {@link #inflict}, then call {@link Simulation#step}.
 */
public final class ManualSchedule extends Schedule {
  /**
   * An event yet to happen.
   *
   * @param since when it was sent or set
   * @param ticks a timer's length, or the longest that anything else may take
   * @param cause counts the steps up to the one that made it
   */
  public record Pending(
      int slot, Kind kind, int node, int port, Object payload, long since, long ticks, int cause) {
    public long deadline() {
      return since + ticks;
    }
  }

  private final Network network;
  private final Conditions conditions;
  private final boolean timely;
  private final List<Pending> pending = new ArrayList<>();
  private int chosen = Events.NONE;
  private Kind fate = Kind.RECEIVE;
  private int steps;
  private long now;

  /**
   * Makes an empty schedule.
   *
   * @param timely whether delays keep to their bound and clocks to time. If not, a timer may go off
   *     before any message or any other node's timer.
   */
  public ManualSchedule(Network network, Conditions conditions, boolean timely) {
    this.network = network;
    this.conditions = conditions;
    this.timely = timely;
  }

  /** All the events yet to happen, oldest first. */
  public List<Pending> pending() {
    return List.copyOf(pending);
  }

  /** The events that may happen next, oldest first. Empty only if none is pending. */
  public List<Pending> enabled() {
    List<Pending> enabled = new ArrayList<>();
    LongOpenHashSet blockedChannels = new LongOpenHashSet();
    IntOpenHashSet nodesWithTimers = new IntOpenHashSet();
    long latest = latestTime();
    for (Pending event : pending) {
      boolean free;
      if (event.kind() == Kind.TIMEOUT) {
        boolean oldest = nodesWithTimers.add(event.node());
        free = timely ? event.deadline() <= latest : !isOutrun(event, oldest);
      } else {
        boolean ordered = conditions.fifo() || event.kind() != Kind.RECEIVE;
        free = !ordered || blockedChannels.add(network.channel(event.node(), event.port()));
      }
      if (free) {
        enabled.add(event);
      }
    }
    return enabled;
  }

  /** Whether another timer of the same node must go off first, however the two were spaced. */
  private boolean isOutrun(Pending timer, boolean oldest) {
    boolean older = !oldest;
    for (Pending other : pending) {
      if (other.slot() == timer.slot()) {
        older = false;
      } else if (other.kind() == Kind.TIMEOUT
          && other.node() == timer.node()
          && other.cause() <= timer.cause()
          && (other.ticks() < timer.ticks() || (older && other.ticks() == timer.ticks()))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Picks an enabled event for the next step, which happens as near to {@code time} as it can.
   *
   * @param messageFate what becomes of it if it is a message: received, lost or duplicated
   */
  public void choose(Pending event, Kind messageFate, long time) {
    moveClock(event.kind() == Kind.TIMEOUT ? event.deadline() : time);
    pending.removeIf(other -> other.slot() == event.slot());
    chosen = event.slot();
    fate = messageFate;
  }

  /** Makes an incident the next step. */
  public void inflict(Incident incident) {
    moveClock(incident.time());
    chosen = events.add(incident.kind(), incident.nodes().get(0), 0, incident, 0);
  }

  private void moveClock(long wanted) {
    now = Math.max(now, Math.min(wanted, latestTime()));
    steps++;
  }

  private long latestTime() {
    return timely
        ? pending.stream().mapToLong(Pending::deadline).min().orElse(Long.MAX_VALUE)
        : Long.MAX_VALUE;
  }

  @Override
  void addArrival(int slot) {
    add(slot, conditions.mostDelay());
  }

  @Override
  void addTimer(int slot, long ticks) {
    add(slot, ticks);
  }

  private void add(int slot, long ticks) {
    int node = events.node(slot);
    Object payload = events.payload(slot);
    pending.add(
        new Pending(slot, events.kind(slot), node, events.port(slot), payload, now, ticks, steps));
  }

  @Override
  void cancelTimers(int node) {
    for (Pending event : pending()) {
      if (event.kind() == Kind.TIMEOUT && event.node() == node) {
        pending.remove(event);
        events.free(event.slot());
      }
    }
  }

  @Override
  int next() {
    int slot = chosen;
    chosen = Events.NONE;
    return slot;
  }

  @Override
  Kind fate() {
    return fate;
  }

  @Override
  long now() {
    return now;
  }
}
