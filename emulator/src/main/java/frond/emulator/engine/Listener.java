package frond.emulator.engine;

import frond.emulator.hardware.Time;
import frond.plan.Buffer;
import java.util.List;

/** Sees all that happens, in the order of its {@link Time}. It must not call the engine. */
public interface Listener {
  Listener NONE = new Listener() {};

  /** A packet has entered the queue at its source. */
  default void injected(long time, Packet packet) {}

  /** A channel starts to send a packet, whose last bit reaches the far end at {@code arrival}. */
  default void sending(long time, Packet packet, int channel, long arrival) {}

  /** A packet has taken its {@link Packet#buffer}, which now holds {@code held} packets. */
  default void stored(long time, Packet packet, int held) {}

  /** A packet is leaving its {@link Buffer}, which then holds {@code held} packets. */
  default void released(long time, Packet packet, int held) {}

  default void delivered(long time, Packet packet, int node) {}

  default void dropped(long time, Packet packet, int node, DropCause cause) {}

  /** A PFC pause or resume for one lane has reached the sender of a channel. */
  default void paused(long time, int channel, int lane, boolean paused) {}

  /** One listener that passes all on to each of these. */
  static Listener all(List<Listener> listeners) {
    return listeners.stream().reduce(Pair::new).orElse(NONE);
  }

  /** Two listeners as one. */
  record Pair(Listener first, Listener second) implements Listener {
    @Override
    public void injected(long time, Packet packet) {
      first.injected(time, packet);
      second.injected(time, packet);
    }

    @Override
    public void sending(long time, Packet packet, int channel, long arrival) {
      first.sending(time, packet, channel, arrival);
      second.sending(time, packet, channel, arrival);
    }

    @Override
    public void stored(long time, Packet packet, int held) {
      first.stored(time, packet, held);
      second.stored(time, packet, held);
    }

    @Override
    public void released(long time, Packet packet, int held) {
      first.released(time, packet, held);
      second.released(time, packet, held);
    }

    @Override
    public void delivered(long time, Packet packet, int node) {
      first.delivered(time, packet, node);
      second.delivered(time, packet, node);
    }

    @Override
    public void dropped(long time, Packet packet, int node, DropCause cause) {
      first.dropped(time, packet, node, cause);
      second.dropped(time, packet, node, cause);
    }

    @Override
    public void paused(long time, int channel, int lane, boolean paused) {
      first.paused(time, channel, lane, paused);
      second.paused(time, channel, lane, paused);
    }
  }
}
