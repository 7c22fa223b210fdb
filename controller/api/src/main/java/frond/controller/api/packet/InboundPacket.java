package frond.controller.api.packet;

import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;

/**
 * A frame that a switch sent to the controller, the port that it came in by, and from which table.
 */
public record InboundPacket(ConnectPoint receivedFrom, Frame frame, int table) {
  /** Up to this table a VLAN tag is the host's own. Applications add theirs only after it. */
  public static final int LAST_TABLE_AS_SENT = 1;

  /** Whether it may have come straight from a host, and is not in transit under a tag. */
  public boolean isAsSent() {
    return table <= LAST_TABLE_AS_SENT || !frame.isTagged();
  }
}
