package frond.emulator.engine;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Serves a channel with many blocked queues in the usual order, without trying them all each time.
 * A queue that was refused is parked, and is tried again only once its class has opened. Queues are
 * tried from the front and go to the back when served, so the parked ones are the channel's first.
 */
final class Parking {
  private static final class Spot {
    final Packet head;
    final long serial;
    @Nullable Spot before;
    @Nullable Spot after;
    @Nullable Spot nextOfClass;

    Spot(Packet head, long serial) {
      this.head = head;
      this.serial = serial;
    }
  }

  private final Channel channel;
  private final Int2ObjectOpenHashMap<Spot> refused = new Int2ObjectOpenHashMap<>(); // by class
  private final PriorityQueue<Spot> reopened =
      new PriorityQueue<>(Comparator.comparingLong(spot -> spot.serial));
  private @Nullable Spot last;
  private long spotsMade;

  Parking(Channel channel) {
    this.channel = channel;
  }

  /** The far pool may have room in this class. */
  void opened(int bufferClass) {
    for (Spot spot = refused.remove(bufferClass); spot != null; spot = spot.nextOfClass) {
      reopened.add(spot);
    }
  }

  /** Dequeues the first head that {@code send} accepts, and returns whether there was one. */
  boolean serve(Predicate<Packet> send) {
    while (!reopened.isEmpty()) {
      Spot spot = reopened.remove();
      if (send.test(spot.head)) {
        unlink(spot);
        channel.dequeue(headOf(spot.before), spot.head);
        return true;
      }
      refuse(spot);
    }
    Packet queue = last == null ? channel.firstQueue : last.head.nextQueue;
    for (; queue != null; queue = queue.nextQueue) {
      if (send.test(queue)) {
        channel.dequeue(headOf(last), queue);
        return true;
      }
      refuse(append(queue));
    }
    return false;
  }

  private static @Nullable Packet headOf(@Nullable Spot spot) {
    return spot == null ? null : spot.head;
  }

  private void refuse(Spot spot) {
    spot.nextOfClass = refused.put(spot.head.nextClass, spot);
  }

  private Spot append(Packet head) {
    Spot spot = new Spot(head, spotsMade++);
    spot.before = last;
    if (last != null) {
      last.after = spot;
    }
    last = spot;
    return spot;
  }

  private void unlink(Spot spot) {
    if (spot.before != null) {
      spot.before.after = spot.after;
    }
    if (spot.after == null) {
      last = spot.before;
    } else {
      spot.after.before = spot.before;
    }
  }
}
