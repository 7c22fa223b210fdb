package frond.controller.core;

import frond.controller.api.ControllerThread;
import frond.controller.api.DeviceService;
import frond.controller.api.DeviceService.Change;
import frond.controller.api.Log;
import frond.controller.api.Services;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.packet.AddressClaim;
import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.DeviceLink;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;

/**
 * The services, with the side that a provider feeds. All calls belong on the controller's thread.
 *
 * <p>It keeps the picture consistent whatever the order of the reports: a link needs both ports up,
 * and a host needs a port that is no link.
 */
public final class Core {
  private final DeviceStore devices = new DeviceStore();
  private final LinkStore links = new LinkStore();
  private final PacketHub packets = new PacketHub(devices);
  private final HostStore hosts;
  private final FlowRuleManager flows;
  private final Services services;
  private final LoopFinder loops;

  /** The executor has one thread, which becomes the controller's. */
  public Core(ScheduledExecutorService executor, Log log) {
    ControllerThread thread = new ExecutorThread(executor, log);
    TopologyView topology = new TopologyView(devices, links, thread);
    hosts = new HostStore(devices, topology, log);
    flows = new FlowRuleManager(devices, thread);
    services = new Services(devices, links, hosts, topology, flows, flows, packets, thread, log);
    loops = new LoopFinder(services, hosts, topology, this::passOn);
  }

  public Services services() {
    return services;
  }

  /** A switch is ready; it replaces any of the same id. Reserved ports but LOCAL are left out. */
  public void deviceConnected(Device device, Collection<Port> ports, Datapath datapath) {
    deviceDisconnected(device.id());
    devices.add(device, datapath);
    ports.forEach(port -> putPort(device.id(), port));
    flows.connected(device.id(), datapath);
    devices.publish(new DeviceService.Event(Change.DEVICE_ADDED, device.id()));
  }

  public void deviceDisconnected(DeviceId id) {
    if (devices.getDevice(id).isPresent()) {
      devices.getPorts(id).forEach(port -> unplug(new ConnectPoint(id, port.number())));
      devices.remove(id);
      flows.disconnected(id);
      devices.publish(new DeviceService.Event(Change.DEVICE_REMOVED, id));
    }
  }

  /** A port is new or has changed. A report that changes nothing is ignored. */
  public void portUpdated(DeviceId id, Port port) {
    if (!devices.getPort(new ConnectPoint(id, port.number())).equals(Optional.of(port))) {
      putPort(id, port);
      devices.publish(new DeviceService.Event(Change.PORTS_UPDATED, id));
    }
  }

  private void putPort(DeviceId id, Port port) {
    if (port.number().isPhysical() || port.number().equals(PortNumber.LOCAL)) {
      ConnectPoint point = new ConnectPoint(id, port.number());
      boolean wentDown = devices.isEnabled(point) && !port.enabled();
      devices.putPort(id, port);
      hosts.review(port.mac());
      if (wentDown) {
        unplug(point);
      }
    }
  }

  public void portRemoved(ConnectPoint point) {
    devices.removePort(point);
    unplug(point);
    devices.publish(new DeviceService.Event(Change.PORTS_UPDATED, point.device()));
  }

  private void unplug(ConnectPoint point) {
    links.removeAt(point);
    hosts.removeAt(point);
  }

  /** A switch says that it has removed a rule with this cookie, whether by a timeout or not. */
  public void ruleRemoved(DeviceId id, long cookie) {
    if (new ApplicationId(cookie).isMarked()) {
      flows.ruleRemoved(id);
    }
  }

  /** A cable works in both directions. */
  public void linkDetected(DeviceLink link) {
    if (devices.isEnabled(link.src()) && devices.isEnabled(link.dst())) {
      hosts.removeAt(link.src());
      hosts.removeAt(link.dst());
      links.addBothWays(link);
    }
  }

  /** The cable at this port has stopped working, in either direction. */
  public void linkVanished(ConnectPoint end) {
    links.removeAt(end);
  }

  /** A host is at a port, and holds these addresses besides any that are known. */
  public void hostDetected(MacAddress mac, ConnectPoint location, Collection<IpAddress> addresses) {
    hosts.seen(mac, location, addresses);
  }

  /** Learns from a packet of the host that sent it, then passes it to the applications. */
  public void packetReceived(InboundPacket packet) {
    if (!loops.takes(packet)) {
      passOn(packet);
    }
  }

  private void passOn(InboundPacket packet) {
    Frame frame = packet.frame();
    if (packet.isAsSent()) {
      hosts.seen(frame.source(), packet.receivedFrom(), AddressClaim.in(frame).stream().toList());
    }
    packets.publish(packet);
  }
}
