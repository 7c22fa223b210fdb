package frond.controller.app.hosts;

import frond.controller.api.Services;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import java.util.ArrayList;
import java.util.List;

/** Sends straight out of hosts' ports, so nothing that it sends can go round a loop. */
final class Edge {
  private final Services services;

  Edge(Services services) {
    this.services = services;
  }

  /** The controller must not carry packets where no cable does. */
  boolean connects(ConnectPoint a, ConnectPoint b) {
    return services.topology().currentTopology().connects(a.device(), b.device());
  }

  void send(ConnectPoint to, Frame frame) {
    services.packets().emit(to.device(), List.of(to.port()), frame);
  }

  /** Once out of every other port for hosts in the same part of the network. */
  void flood(ConnectPoint from, Frame frame) {
    for (DeviceId device : services.topology().currentTopology().clusterOf(from.device())) {
      List<PortNumber> ports = new ArrayList<>(services.topology().getEdgePorts(device));
      if (device.equals(from.device())) {
        ports.remove(from.port());
      }
      services.packets().emit(device, ports, frame);
    }
  }
}
