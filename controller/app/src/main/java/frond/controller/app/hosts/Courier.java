package frond.controller.app.hosts;

import frond.controller.api.RateLimit;
import frond.controller.api.Services;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.Host;
import frond.openflow.net.NetworkGraph;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sends a frame straight out of hosts' ports, where no rules can take it. */
final class Courier {
  private final Services services;

  /** Packet-outs for floods, or a large network would drown in them before its first plan. */
  private final RateLimit floods = new RateLimit(2_000, 8_000);

  Courier(Services services) {
    this.services = services;
  }

  /** As a plain switch would, and never where no cable does. */
  void carry(ConnectPoint from, Frame frame) {
    NetworkGraph graph = services.topology().currentTopology();
    Optional<ConnectPoint> to = services.hosts().getHost(frame.destination()).map(Host::location);
    if (to.isEmpty()) {
      flood(from, frame, graph.clusterOf(from.device()));
    } else if (!to.get().equals(from) && graph.connects(from.device(), to.get().device())) {
      services.packets().emit(to.get().device(), List.of(to.get().port()), frame);
    }
  }

  /** Once out of every port for hosts at these switches, but the one that it came in by. */
  void flood(ConnectPoint from, Frame frame, List<DeviceId> devices) {
    if (!floods.admits(devices.size())) {
      return;
    }
    for (DeviceId device : devices) {
      List<PortNumber> ports = new ArrayList<>(services.topology().getEdgePorts(device));
      if (device.equals(from.device())) {
        ports.remove(from.port());
      }
      services.packets().emit(device, ports, frame);
    }
  }
}
