package frond.controller.core;

import frond.controller.api.DeviceService;
import frond.controller.api.SwitchException;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.net.PortStatistics;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** The connected switches. */
final class DeviceStore extends Publisher<DeviceService.Event> implements DeviceService {
  private record Connected(Device device, Map<PortNumber, Port> ports, Datapath datapath) {}

  private final Map<DeviceId, Connected> switches = new TreeMap<>();
  private final Map<MacAddress, Integer> portsWithMac = new HashMap<>();

  static <T> CompletableFuture<T> notConnected(DeviceId id) {
    return CompletableFuture.failedFuture(new SwitchException(id + " is not connected"));
  }

  void add(Device device, Datapath datapath) {
    switches.put(device.id(), new Connected(device, new TreeMap<>(), datapath));
  }

  void remove(DeviceId id) {
    getPorts(id).forEach(port -> removePort(new ConnectPoint(id, port.number())));
    switches.remove(id);
  }

  void putPort(DeviceId id, Port port) {
    removePort(new ConnectPoint(id, port.number()));
    Connected connected = switches.get(id);
    if (connected != null) {
      connected.ports().put(port.number(), port);
      portsWithMac.merge(port.mac(), 1, Integer::sum);
    }
  }

  void removePort(ConnectPoint point) {
    Connected connected = switches.get(point.device());
    Port old = connected == null ? null : connected.ports().remove(point.port());
    if (old != null) {
      portsWithMac.computeIfPresent(old.mac(), (mac, count) -> count == 1 ? null : count - 1);
    }
  }

  boolean isPortMac(MacAddress mac) {
    return portsWithMac.containsKey(mac);
  }

  @Override
  public boolean isEnabled(ConnectPoint point) {
    return getPort(point).filter(Port::enabled).isPresent();
  }

  @Override
  public CompletableFuture<Void> roundTrip(DeviceId id) {
    return datapath(id)
        .map(path -> path.write(List.of(), List.of()))
        .orElseGet(() -> notConnected(id));
  }

  Optional<Datapath> datapath(DeviceId id) {
    return Optional.ofNullable(switches.get(id)).map(Connected::datapath);
  }

  @Override
  public List<Device> getDevices() {
    return switches.values().stream().map(Connected::device).toList();
  }

  @Override
  public Optional<Device> getDevice(DeviceId id) {
    return Optional.ofNullable(switches.get(id)).map(Connected::device);
  }

  @Override
  public List<Port> getPorts(DeviceId id) {
    Connected connected = switches.get(id);
    return connected == null ? List.of() : List.copyOf(connected.ports().values());
  }

  @Override
  public Optional<Port> getPort(ConnectPoint point) {
    return Optional.ofNullable(switches.get(point.device()))
        .map(connected -> connected.ports().get(point.port()));
  }

  @Override
  public CompletableFuture<List<PortStatistics>> getPortStatistics(DeviceId id) {
    return datapath(id).map(Datapath::readPortStatistics).orElseGet(() -> notConnected(id));
  }
}
