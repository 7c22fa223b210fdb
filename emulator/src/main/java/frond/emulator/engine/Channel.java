package frond.emulator.engine;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a link: the packets that wait for it, the one being sent, and those on the wire.
 * An <em>entry</em> is a channel that takes no time, by which new packets get into a node's pool.
 *
 * <p>Packets wait in one queue for each key, and all in a queue need the same class, so a packet
 * never stands behind one that needs other buffers. The queues are linked through their heads,
 * least recently served first, so an empty queue costs nothing however many classes there are.
 */
final class Channel {
  private static final int MOST_QUEUES_SCANNED = 12;
  final int id;
  final int tail;
  final int head;
  final int portIn;
  final double timePerByte;
  final long delay;
  final Pool pool; // at the far end
  private final Bank firstBank;

  @Nullable DropCause outage; // what befalls packets while it cannot send
  @Nullable Packet sending;
  long busyUntil;
  long busyTime;
  long packetsSent;

  boolean listedAsBlocked;
  @Nullable Channel nextBlocked;

  @Nullable Packet firstQueue;
  private @Nullable Packet lastQueue;
  private @Nullable Long2ObjectOpenHashMap<Packet> heads; // by key, once there are many queues
  private @Nullable Packet firstOnWire;
  private @Nullable Packet lastOnWire;

  Channel(int id, int tail, int portIn, double timePerByte, long delay, Pool pool) {
    this.id = id;
    this.tail = tail;
    this.head = pool.node;
    this.portIn = portIn;
    this.timePerByte = timePerByte;
    this.delay = delay;
    this.pool = pool;
    firstBank = pool.bank(0);
  }

  /**
   * A bank of the far pool. Most runs use one class most, and a cache miss costs more than a hop.
   */
  Bank bank(int level) {
    return level == 0 ? firstBank : pool.bank(level);
  }

  boolean isEntry() {
    return tail == head;
  }

  long timeToSend(int bytes) {
    return (long) (bytes * timePerByte + 0.5);
  }

  void enqueue(Packet packet) {
    packet.next = null;
    Packet queue = heads == null ? scanFor(packet.queueKey) : heads.get(packet.queueKey);
    if (queue == null) {
      addQueue(packet, packet);
    } else {
      queue.lastInQueue.next = packet;
      queue.lastInQueue = packet;
    }
  }

  private @Nullable Packet scanFor(long key) {
    int passed = 0;
    Packet found = firstQueue;
    for (; found != null && found.queueKey != key; found = found.nextQueue) {
      passed++;
    }
    if (passed > MOST_QUEUES_SCANNED) {
      heads = new Long2ObjectOpenHashMap<>();
      for (Packet queue = firstQueue; queue != null; queue = queue.nextQueue) {
        heads.put(queue.queueKey, queue);
      }
    }
    return found;
  }

  private void addQueue(Packet first, Packet last) {
    first.lastInQueue = last;
    first.nextQueue = null;
    link(lastQueue, first);
    lastQueue = first;
    if (heads != null) {
      heads.put(first.queueKey, first);
    }
  }

  /** Takes the head of the queue that follows {@code before}, and puts that queue last. */
  void dequeue(@Nullable Packet before, Packet queue) {
    link(before, queue.nextQueue);
    if (queue.nextQueue == null) {
      lastQueue = before;
    }
    if (queue.next != null) {
      addQueue(queue.next, queue.lastInQueue);
    } else if (heads != null) {
      heads.remove(queue.queueKey);
    }
  }

  private void link(@Nullable Packet before, @Nullable Packet queue) {
    if (before == null) {
      firstQueue = queue;
    } else {
      before.nextQueue = queue;
    }
  }

  /** Takes up to so many chosen packets out of the queues; the rest keep their order. */
  List<Packet> withdraw(Predicate<Packet> chosen, int most) {
    List<Packet> taken = new ArrayList<>();
    Packet queue = firstQueue;
    firstQueue = null;
    lastQueue = null;
    heads = null;
    while (queue != null) {
      Packet packet = queue;
      queue = queue.nextQueue;
      while (packet != null) {
        Packet next = packet.next;
        if (taken.size() < most && chosen.test(packet)) {
          taken.add(packet);
        } else {
          enqueue(packet);
        }
        packet = next;
      }
    }
    return taken;
  }

  List<Packet> withdraw(Predicate<Packet> chosen) {
    return withdraw(chosen, Integer.MAX_VALUE);
  }

  void putOnWire(Packet packet) {
    packet.next = null;
    if (firstOnWire == null || lastOnWire == null) {
      firstOnWire = packet;
    } else {
      lastOnWire.next = packet;
    }
    lastOnWire = packet;
  }

  Packet takeOffWire() {
    Packet packet = firstOnWire;
    if (packet == null) {
      throw new IllegalStateException("an arrival from an empty wire");
    }
    firstOnWire = packet.next;
    return packet;
  }

  /** Marks the packet being sent and those on the wire as lost. */
  void doomTravellers(DropCause cause) {
    if (sending != null) {
      sending.doom = cause;
    }
    for (Packet packet = firstOnWire; packet != null; packet = packet.next) {
      packet.doom = cause;
    }
  }
}
