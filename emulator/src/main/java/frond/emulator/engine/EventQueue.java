package frond.emulator.engine;

/**
 * The clock and the events to come. Where links are alike, all sends take one time and all wires
 * another, so each kind comes due in the order in which it was added, and a plain ring holds it.
 * Only events that break that order pay for the heap.
 *
 * <p>An event is one number: its kind in 2 bits, a channel or timer in 31, and a lane above them.
 */
final class EventQueue {
  static final long NONE = -1;

  static final int SENT = 0;
  static final int ARRIVED = 1;
  static final int SIGNAL = 2;
  static final int TIMER = 3;

  private static final int SUBJECT_SHIFT = 2;
  private static final int LANE_SHIFT = 33;

  final EventRing sends = new EventRing();
  private final EventRing wires = new EventRing();
  private final EventHeap others = new EventHeap();
  private long now;

  static int kind(long event) {
    return (int) event & ((1 << SUBJECT_SHIFT) - 1);
  }

  static int subject(long event) {
    return (int) (event >> SUBJECT_SHIFT) & Integer.MAX_VALUE;
  }

  static int lane(long event) {
    return (int) (event >> LANE_SHIFT);
  }

  private static long event(int kind, int subject) {
    return ((long) subject << SUBJECT_SHIFT) | kind;
  }

  long now() {
    return now;
  }

  /** The channel will have put its packet's last bit on the wire. */
  void addSent(Channel channel, long time) {
    add(sends, time, event(SENT, channel.id));
  }

  /** The packet that has just left will reach the far end. */
  void addArrival(Channel channel) {
    add(wires, now + channel.delay, event(ARRIVED, channel.id));
  }

  /** A credit, a pause or a resume will have gone back along the channel. */
  void addSignal(Channel channel, int lane) {
    add(wires, now + channel.delay, event(SIGNAL, channel.id) | ((long) lane << LANE_SHIFT));
  }

  void addTimer(int timer, long time) {
    others.add(Math.max(now, time), event(TIMER, timer));
  }

  private void add(EventRing ring, long time, long event) {
    if (!ring.offer(time, event)) {
      others.add(time, event);
    }
  }

  long nextTime() {
    return Math.min(sends.firstTime(), Math.min(wires.firstTime(), others.firstTime()));
  }

  /**
   * Moves the clock to the next event and returns it, or {@link #NONE} if it is after the limit.
   */
  long take(long limit) {
    long time = nextTime();
    if (time > limit) {
      return NONE;
    }
    now = time;
    if (wires.firstTime() == time) {
      return wires.removeFirst();
    }
    return sends.firstTime() == time ? sends.removeFirst() : others.removeFirst();
  }
}
