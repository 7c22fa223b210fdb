package frond.emulator.engine;

import frond.plan.Forwarder;
import java.util.function.IntPredicate;

/** What nodes do with packets. The engine asks once at each node, when the packet gets there. */
public interface Forwarding {
  /** Drop the packet. */
  int NO_ROUTE = -1;

  /** The packet has arrived. */
  int DELIVER = -2;

  /** Called by the engine that will ask it, before any packet. */
  default void attach(Engine engine) {}

  /** Whether all of a flow's packets take the same queues, as long as nothing fails. */
  default boolean keepsOrder() {
    return false;
  }

  /** Sees a new packet, which has tag 0 and lane 0 unless this calls {@link Packet#setNext}. */
  default void admit(Packet packet) {}

  /**
   * The port by which the packet leaves, {@link #DELIVER} or {@link #NO_ROUTE}. It keeps its tag
   * and lane unless this calls {@link Packet#setNext}.
   *
   * @param portIn {@link Forwarder#SOURCE} at the packet's source
   */
  int portOut(int node, int portIn, Packet packet);

  /**
   * Asks again, where the port just given is down. The packet is dropped unless this finds another.
   *
   * @param tag the one that the packet came with
   * @param down accepts the channels that are down now
   */
  default int portRound(int node, int portIn, int tag, Packet packet, IntPredicate down) {
    return NO_ROUTE;
  }

  /** Whether the packet has taken a backup, on which it may pass nodes a second time. */
  default boolean isDiverted(Packet packet) {
    return false;
  }

  /** Whether a packet that waits to enter this node by this port would then circle for ever. */
  default boolean loops(Packet packet, int node, int portIn) {
    return false;
  }

  /** The port that a packet will probably leave by, or less than 0. It only serves speed. */
  default int likelyPort(int node, Packet packet) {
    return NO_ROUTE;
  }
}
