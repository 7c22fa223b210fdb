package frond.emulator.engine;

import frond.plan.Forwarder;

/** What nodes do with packets. The engine asks once at each node, when the packet gets there. */
public interface Forwarding {
  /** Drop the packet. */
  int NO_ROUTE = -1;

  /** The packet has arrived. */
  int DELIVER = -2;

  /** The class of a new packet. */
  default int firstClass(Packet packet) {
    return 0;
  }

  /**
   * The port by which the packet leaves, {@link #DELIVER} or {@link #NO_ROUTE}. It keeps its class
   * unless this calls {@link Packet#setNextClass}.
   *
   * @param portIn {@link Forwarder#SOURCE} at the packet's source
   */
  int portOut(int node, int portIn, Packet packet);

  /** The port that a packet will probably leave by, or less than 0. It only serves speed. */
  default int likelyPort(int node, int destination) {
    return NO_ROUTE;
  }
}
