package frond.emulator.engine;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a link: the packets that wait for it, the one being sent, and those on the wire.
 * An <em>entry</em> is a channel that takes no time, by which new packets get into a node's pool.
 *
 * <p>Packets wait in one queue for each key, and all in a queue need the same lane, so a packet
 * never stands behind one that needs other buffers. The queues are linked through their heads,
 * least recently served first, so an empty queue costs nothing however many lanes there are.
 */
final class Channel {
  private static final int MOST_QUEUES_SCANNED = 12;
  final int id;
  final int tail;
  final int head;
  final int portIn;
  final int firstOut; // the channel that leaves its head by port 0
  final boolean endsAtHost;
  final double timePerByte;
  final long delay;
  final Pool pool; // at the far end
  private final LaneBuffer firstBuffer;
  private final @Nullable LaneBuffer[] keptBuffers;

  @Nullable DropCause outage; // what befalls packets while it cannot send
  @Nullable Packet sending;
  long busyUntil;
  long busyTime;
  long packetsSent;
  int waiting; // the packets in its queues
  long queuedSince; // while it has a queue
  long longestQueued; // of the stretches with a queue that have ended

  boolean listedAsBlocked;
  @Nullable Channel nextBlocked;
  @Nullable RefusedQueues refused; // once many of its queues have been blocked together

  @Nullable Packet firstQueue;
  private @Nullable Packet lastQueue;
  private @Nullable Long2ObjectOpenHashMap<Packet> heads; // by key, once there are many queues
  private @Nullable Packet firstOnWire;
  private @Nullable Packet lastOnWire;

  Channel(
      int id, int tail, int portIn, double timePerByte, long delay, Pool pool, Topology topology) {
    this.id = id;
    this.tail = tail;
    this.head = pool.node;
    this.portIn = portIn;
    firstOut = topology.channel(head, 0);
    endsAtHost = topology.isHost(head);
    this.timePerByte = timePerByte;
    this.delay = delay;
    this.pool = pool;
    firstBuffer = pool.buffer(0);
    keptBuffers = pool.kept;
  }

  /**
   * A buffer of the far pool. Most runs use one lane most, and a cache miss costs more than a hop.
   */
  LaneBuffer buffer(int lane) {
    LaneBuffer buffer = keptBuffer(lane);
    return buffer != null ? buffer : pool.buffer(lane);
  }

  /** The same, if the pool has made it and keeps it for good. */
  @Nullable LaneBuffer keptBuffer(int lane) {
    if (lane == 0) {
      return firstBuffer;
    }
    return lane < keptBuffers.length ? keptBuffers[lane] : null;
  }

  boolean isEntry() {
    return tail == head;
  }

  long timeToSend(int bytes) {
    return (long) (bytes * timePerByte + 0.5);
  }

  void enqueue(Packet packet) {
    waiting++;
    packet.next = null;
    Packet queue = heads == null ? scanFor(packet.queueKey) : heads.get(packet.queueKey);
    if (queue == null) {
      addQueue(packet, packet, null);
    } else {
      queue.lastInQueue.next = packet;
      queue.lastInQueue = packet;
      recount(queue, packet, 1);
    }
  }

  private static void recount(Packet queue, Packet packet, int sign) {
    if (queue.occupancy != null) {
      queue.occupancy.add(packet, sign);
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

  private void addQueue(Packet first, Packet last, @Nullable QueueOccupancy occupancy) {
    first.occupancy = occupancy;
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
    waiting--;
    link(before, queue.nextQueue);
    if (queue.nextQueue == null) {
      lastQueue = before;
    }
    if (queue.next != null) {
      recount(queue, queue, -1);
      addQueue(queue.next, queue.lastInQueue, queue.occupancy);
    } else if (heads != null) {
      heads.remove(queue.queueKey);
    }
  }

  void indexRefusedQueues() {
    refused = new RefusedQueues(this);
    pool.hasRefusedQueues = true;
  }

  private void link(@Nullable Packet before, @Nullable Packet queue) {
    if (before == null) {
      firstQueue = queue;
    } else {
      before.nextQueue = queue;
    }
  }

  /**
   * Takes up to so many chosen packets out of the queues whose heads are {@code searched}; the rest
   * keep their order.
   */
  List<Packet> withdraw(Predicate<Packet> searched, Predicate<Packet> chosen, int most) {
    List<Packet> taken = new ArrayList<>();
    Packet queue = firstQueue;
    firstQueue = null;
    lastQueue = null;
    heads = null;
    refused = null;
    while (queue != null) {
      Packet next = queue.nextQueue;
      int wanted = taken.size() < most && searched.test(queue) ? most : 0;
      addQueueWithout(queue, chosen, wanted, taken);
      queue = next;
    }
    waiting -= taken.size();
    return taken;
  }

  List<Packet> withdraw(Predicate<Packet> chosen) {
    return withdraw(queue -> true, chosen, Integer.MAX_VALUE);
  }

  /** Walks the queue only until {@code taken} has so many packets. */
  private void addQueueWithout(
      Packet queue, Predicate<Packet> chosen, int most, List<Packet> taken) {
    Packet first = queue;
    Packet kept = null;
    Packet packet = queue;
    for (; packet != null && taken.size() < most; packet = packet.next) {
      if (!chosen.test(packet)) {
        kept = packet;
        continue;
      }
      taken.add(packet);
      recount(queue, packet, -1);
      if (kept == null) {
        first = packet.next;
      } else {
        kept.next = packet.next;
      }
    }
    if (first != null) {
      addQueue(first, packet == null && kept != null ? kept : queue.lastInQueue, queue.occupancy);
    }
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
  void loseInTransit(DropCause cause) {
    if (sending != null) {
      sending.lostTo = cause;
    }
    for (Packet packet = firstOnWire; packet != null; packet = packet.next) {
      packet.lostTo = cause;
    }
  }
}
