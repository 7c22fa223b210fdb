package frond.controller.core;

import frond.controller.api.PacketService;
import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Frame;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Packets in and out, with a short memory of those that went out. */
final class PacketHub extends Publisher<InboundPacket> implements PacketService {
  private static final int REMEMBERED = 8192;
  private static final Duration ECHO_TIME = Duration.ofSeconds(3);

  private final DeviceStore devices;
  private final Map<Integer, Long> emittedAtByHash = new LinkedHashMap<>();

  PacketHub(DeviceStore devices) {
    this.devices = devices;
  }

  boolean emittedRecently(Frame frame) {
    Long at = emittedAtByHash.get(frame.hashCode());
    return at != null && System.nanoTime() - at < ECHO_TIME.toNanos();
  }

  @Override
  public void emit(DeviceId device, List<PortNumber> ports, Frame frame) {
    if (ports.isEmpty()) {
      return;
    }
    emittedAtByHash.remove(frame.hashCode());
    emittedAtByHash.put(frame.hashCode(), System.nanoTime());
    if (emittedAtByHash.size() > REMEMBERED) {
      emittedAtByHash.remove(emittedAtByHash.keySet().iterator().next());
    }
    devices.datapath(device).ifPresent(datapath -> datapath.emit(ports, frame));
  }
}
