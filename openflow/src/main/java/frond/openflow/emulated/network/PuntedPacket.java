package frond.openflow.emulated.network;

import frond.openflow.emulated.datapath.Datapath;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.table.Egress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What becomes of a packet that a switch has flooded or given to its controller. */
public final class PuntedPacket {
  private final Datapath from;
  private final Host target;
  private final int packetId;
  private boolean withController;
  private boolean arrived;
  private @Nullable Egress resumed;

  /** The packet is known by its IPv4 identification. */
  public PuntedPacket(Datapath from, Host target, int packetId) {
    this.from = from;
    this.target = target;
    this.packetId = packetId;
  }

  /** Whether its fate still hangs on the controller. */
  public boolean isOpen() {
    return withController && !arrived && resumed == null;
  }

  /** Whether a copy has reached its host. */
  public boolean hasArrived() {
    return arrived;
  }

  /** How it leaves the switch where it was, if the controller sent it on from there. */
  public Optional<Egress> resumed() {
    return Optional.ofNullable(resumed);
  }

  /** Takes a packet-out over, if that sends the packet on by one port of its own switch. */
  boolean claims(Datapath datapath, List<Egress> egresses) {
    if (!isOpen() || !datapath.equals(from) || egresses.size() != 1) {
      return false;
    }
    Egress only = egresses.get(0);
    resumed = !only.isForController() && isAbout(only.frame()) ? only : null;
    return resumed != null;
  }

  void sentToController() {
    withController = true;
  }

  void accepted(Host host, Frame frame) {
    arrived |= host.equals(target) && isAbout(frame);
  }

  private boolean isAbout(Frame frame) {
    return frame.get(Field.IPV4_ID) == packetId;
  }
}
