package frond.emulator.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands out packets, takes them back, and accounts for every one. */
public final class Packets {
  private final List<Packet> allocated = new ArrayList<>();
  private final Map<DropCause, long[]> drops = new EnumMap<>(DropCause.class);
  private @Nullable Packet spare;
  private long injected;
  private long delivered;
  private long dropped;
  private long hopsOfDelivered;
  private int inFlight;

  Packets() {}

  Packet issue() {
    Packet packet = spare;
    if (packet == null) {
      packet = new Packet();
      allocated.add(packet);
    }
    spare = packet.next;
    packet.id = injected++;
    packet.hops = 0;
    packet.travelTime = 0;
    packet.cameBy = null;
    packet.lostTo = null;
    inFlight++;
    return packet;
  }

  void countDelivered(Packet packet) {
    delivered++;
    hopsOfDelivered += packet.hops;
    inFlight--;
  }

  void countDropped(DropCause cause) {
    dropped++;
    drops.computeIfAbsent(cause, first -> new long[1])[0]++;
    inFlight--;
  }

  void takeBack(Packet packet) {
    packet.payload = null;
    packet.next = spare;
    spare = packet;
  }

  /** All packets in flight, among the spare ones, which hold no buffer. */
  List<Packet> allocated() {
    return allocated;
  }

  public long injected() {
    return injected;
  }

  public long delivered() {
    return delivered;
  }

  public long dropped() {
    return dropped;
  }

  public int inFlight() {
    return inFlight;
  }

  /** The mean number of links on the way of a delivered packet; 0 before the first. */
  public double meanHops() {
    return delivered == 0 ? 0 : (double) hopsOfDelivered / delivered;
  }

  /** The drops so far, for each cause that has any. */
  public Map<DropCause, Long> drops() {
    Map<DropCause, Long> counts = new EnumMap<>(DropCause.class);
    drops.forEach((cause, count) -> counts.put(cause, count[0]));
    return Collections.unmodifiableMap(counts);
  }
}
