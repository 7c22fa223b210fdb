package frond.controller.api;

import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Action;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import java.util.List;

/**
 * Packets that rules send to the controller, and packets from it. When a listener gets a packet,
 * the {@link HostService} already knows of the host that sent it. Link probes are not passed on.
 */
public interface PacketService extends EventSource<InboundPacket> {
  /** Sends a frame out of some ports of a switch. Like any packet, it may be lost. */
  void emit(DeviceId device, List<PortNumber> ports, Frame frame);

  /**
   * Has a switch run actions on a frame, as if it had come in by this port. An output to {@link
   * PortNumber#TABLE} gives it to the switch's rules.
   */
  void apply(ConnectPoint in, List<Action> actions, Frame frame);
}
