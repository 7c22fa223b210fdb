package frond.emulator.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The banks that one queue's packets hold, and how many hold each. */
final class Holders {
  /** A longer queue keeps its count up to date, so that it is walked only once in its life. */
  private static final int MOST_PACKETS_RECOUNTED = 32;

  private final Map<Bank, Integer> packets = new HashMap<>(2);

  private Holders() {}

  /** The count for the queue with this head; it is good until the queue next changes. */
  static Holders of(Packet head) {
    if (head.holders != null) {
      return head.holders;
    }
    Holders holders = new Holders();
    int length = 0;
    for (Packet packet = head; packet != null; packet = packet.next) {
      holders.add(packet, 1);
      length++;
    }
    if (length > MOST_PACKETS_RECOUNTED) {
      head.holders = holders;
    }
    return holders;
  }

  /** Counts a packet that joins the queue, or with a sign of -1 one that leaves it. */
  void add(Packet packet, int sign) {
    if (packet.bank != null && packets.merge(packet.bank, sign, Integer::sum) == 0) {
      packets.remove(packet.bank);
    }
  }

  Set<Bank> banks() {
    return packets.keySet();
  }

  int packetsIn(Bank bank) {
    return packets.getOrDefault(bank, 0);
  }
}
