package frond.emulator;

import frond.emulator.engine.Packet;
import frond.emulator.engine.Spreader;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Objects;

/**
 * Counts the packets that arrive after a later one of their flow, which RFC 4737 calls reordered.
 * It remembers a flow only while that has packets in flight.
 */
final class Reordering {
  private static final class Underway {
    int inFlight;
    long latestDelivered = -1;
  }

  private final boolean possible;
  private final Long2ObjectOpenHashMap<Underway> flows = new Long2ObjectOpenHashMap<>();
  private long count;

  /** Where no packet can overtake another of its flow, it spares the run the work. */
  Reordering(boolean possible) {
    this.possible = possible;
  }

  long count() {
    return count;
  }

  void injecting(Source source) {
    if (possible) {
      long flow =
          Spreader.flowKey(
              source.generator.node(), source.generator.destination(), source.flowId());
      flows.computeIfAbsent(flow, first -> new Underway()).inFlight++;
    }
  }

  void delivered(Packet packet) {
    if (possible) {
      Underway flow = leave(packet);
      count += packet.id() < flow.latestDelivered ? 1 : 0;
      flow.latestDelivered = Math.max(flow.latestDelivered, packet.id());
    }
  }

  void dropped(Packet packet) {
    if (possible) {
      leave(packet);
    }
  }

  private Underway leave(Packet packet) {
    Underway flow = Objects.requireNonNull(flows.get(packet.flow()));
    if (--flow.inFlight == 0) {
      flows.remove(packet.flow());
    }
    return flow;
  }
}
