package frond.emulator.engine;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Serves a channel with many blocked queues in the usual order, without trying them all each time.
 * A queue that was refused is tried again only once its lane has opened. Queues are tried from the
 * front and go to the back when served, so the refused ones are the channel's first.
 *
 * <p>It pays only before a node pool, where every buffer that opens wakes all of the pool's links.
 */
final class RefusedQueues {
  private static final class Refusal {
    final Packet head;
    final long serial;
    @Nullable Refusal before;
    @Nullable Refusal after;
    @Nullable Refusal nextOfLane;

    Refusal(Packet head, long serial) {
      this.head = head;
      this.serial = serial;
    }
  }

  private final Channel channel;
  private final Int2ObjectOpenHashMap<Refusal> byLane = new Int2ObjectOpenHashMap<>();
  private final PriorityQueue<Refusal> reopened =
      new PriorityQueue<>(Comparator.comparingLong(refusal -> refusal.serial));
  private @Nullable Refusal last;
  private long refusals;

  RefusedQueues(Channel channel) {
    this.channel = channel;
  }

  /** The far pool may have room in this class. */
  void opened(int lane) {
    for (Refusal refusal = byLane.remove(lane); refusal != null; refusal = refusal.nextOfLane) {
      reopened.add(refusal);
    }
  }

  /** Dequeues the first head that {@code send} accepts, and returns whether there was one. */
  boolean serve(Predicate<Packet> send) {
    while (!reopened.isEmpty()) {
      Refusal refusal = reopened.remove();
      if (send.test(refusal.head)) {
        unlink(refusal);
        channel.dequeue(headOf(refusal.before), refusal.head);
        return true;
      }
      refuse(refusal);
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

  private static @Nullable Packet headOf(@Nullable Refusal refusal) {
    return refusal == null ? null : refusal.head;
  }

  private void refuse(Refusal refusal) {
    refusal.nextOfLane = byLane.put(refusal.head.nextLane, refusal);
  }

  private Refusal append(Packet head) {
    Refusal refusal = new Refusal(head, refusals++);
    refusal.before = last;
    if (last != null) {
      last.after = refusal;
    }
    last = refusal;
    return refusal;
  }

  private void unlink(Refusal refusal) {
    if (refusal.before != null) {
      refusal.before.after = refusal.after;
    }
    if (refusal.after == null) {
      last = refusal.before;
    } else {
      refusal.after.before = refusal.before;
    }
  }
}
