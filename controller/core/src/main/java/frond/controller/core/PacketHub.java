package frond.controller.core;

import frond.controller.api.PacketService;
import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Action;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import java.util.List;

/** Packets in and out. */
final class PacketHub extends Publisher<InboundPacket> implements PacketService {
  private final DeviceStore devices;

  PacketHub(DeviceStore devices) {
    this.devices = devices;
  }

  @Override
  public void emit(DeviceId device, List<PortNumber> ports, Frame frame) {
    apply(
        new ConnectPoint(device, PortNumber.CONTROLLER),
        ports.stream().<Action>map(Action.Output::new).toList(),
        frame);
  }

  @Override
  public void apply(ConnectPoint in, List<Action> actions, Frame frame) {
    devices.datapath(in.device()).ifPresent(datapath -> datapath.emit(in.port(), actions, frame));
  }
}
