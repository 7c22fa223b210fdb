package frond.openflow.emulated.network;

import frond.openflow.table.WireFrame;
import org.jspecify.annotations.Nullable;

/** How far the rules would take a packet, and by which way. */
public record Walk(End end, Hop last) {
  /** The fates of a packet's copies. Where they differ, the later one here counts. */
  public enum End {
    DROPPED,
    /** It left by a port whose link is down, or for a host that does not accept it. */
    ASTRAY,
    LOOPED,
    WITH_CONTROLLER,
    DELIVERED
  }

  /** A packet as it comes into a switch, in a buffer of this class. */
  public record Hop(@Nullable Hop before, Jack in, WireFrame frame, int bufferClass) {}

  /** What happens at the end, for a person. It holds only while the rules stay the same. */
  public String describe() {
    String where = " switch " + last.in().datapath().name();
    String rule = " (" + last.in().datapath().explain(last.in().port(), last.frame()) + ")";
    return switch (end) {
      case DROPPED -> "is dropped at" + where + rule;
      case ASTRAY -> "leaves" + where + " for a dead link or a host that does not take it" + rule;
      case LOOPED -> "goes round in a circle through" + where;
      case WITH_CONTROLLER -> "goes to the controller at" + where + rule;
      case DELIVERED -> "is delivered by" + where;
    };
  }
}
