package frond.openflow.table;

import frond.openflow.flow.Frame;
import frond.openflow.net.PortNumber;

/**
 * A frame on its way out of a switch.
 *
 * @param bufferClass its queue if an action chose one, else its VLAN priority, else 0
 * @param share the part of such frames that leave so; below 1 only in {@link
 *     Traversal#ofEveryChoice}
 */
public record Egress(PortNumber port, Frame frame, int bufferClass, Cause cause, double share) {
  /** As many as a VLAN priority can name, and as priority flow control keeps apart. */
  public static final int CLASSES = 8;

  /** What a controller is told about a frame that is sent to it. */
  public record Cause(int reason, PortNumber inPort, long metadata, int table, long cookie) {
    static final int NO_MATCH = 0;
    static final int ACTION = 1;
    static final int INVALID_TTL = 2;
  }

  public boolean isForController() {
    return port.equals(PortNumber.CONTROLLER);
  }

  public Egress by(PortNumber otherPort) {
    return new Egress(otherPort, frame, bufferClass, cause, share);
  }
}
