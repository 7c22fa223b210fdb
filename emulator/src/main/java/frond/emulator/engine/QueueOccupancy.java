package frond.emulator.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The buffers that one queue's packets hold, and how many hold each. */
final class QueueOccupancy {
  /** A longer queue keeps its count up to date, so that it is walked only once in its life. */
  private static final int MOST_PACKETS_RECOUNTED = 32;

  private final Map<LaneBuffer, Integer> packets = new HashMap<>(2);

  private QueueOccupancy() {}

  /** The count for the queue with this head; it is good until the queue next changes. */
  static QueueOccupancy of(Packet head) {
    if (head.occupancy != null) {
      return head.occupancy;
    }
    QueueOccupancy occupancy = new QueueOccupancy();
    int length = 0;
    for (Packet packet = head; packet != null; packet = packet.next) {
      occupancy.add(packet, 1);
      length++;
    }
    if (length > MOST_PACKETS_RECOUNTED) {
      head.occupancy = occupancy;
    }
    return occupancy;
  }

  /** Counts a packet that joins the queue, or with a sign of -1 one that leaves it. */
  void add(Packet packet, int sign) {
    if (packet.buffer != null && packets.merge(packet.buffer, sign, Integer::sum) == 0) {
      packets.remove(packet.buffer);
    }
  }

  Set<LaneBuffer> buffers() {
    return packets.keySet();
  }

  int packetsIn(LaneBuffer buffer) {
    return packets.getOrDefault(buffer, 0);
  }
}
