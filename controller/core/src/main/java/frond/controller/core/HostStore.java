package frond.controller.core;

import frond.controller.api.HostService;
import frond.controller.api.Log;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.Host;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The hosts. When a switch has too many, its fullest port loses its oldest, and no other port. */
final class HostStore extends Publisher<HostService.Event> implements HostService {
  private static final int MAX_HOSTS = 50_000;
  private static final int MAX_HOSTS_AT_SWITCH = 1024;
  private static final int MAX_ADDRESSES = 32;

  private final DeviceStore devices;
  private final TopologyView topology;
  private final Log log;
  private final Map<MacAddress, Host> hosts = new TreeMap<>();
  private final Map<DeviceId, Map<MacAddress, Host>> byDevice = new HashMap<>();
  private final Map<IpAddress, Map<MacAddress, Host>> byAddress = new HashMap<>();
  private final Set<DeviceId> crowded = new LinkedHashSet<>();

  HostStore(DeviceStore devices, TopologyView topology, Log log) {
    this.devices = devices;
    this.topology = topology;
    this.log = log;
    devices.addListener(
        event -> getConnectedHosts(event.device()).forEach(host -> review(host.mac())));
  }

  /**
   * Where IPv6 is on, a switch's interfaces talk into their cables, and are no hosts there. At its
   * own port such an address is a host: that of an internal port.
   */
  private boolean canBeHost(MacAddress mac, ConnectPoint location) {
    return topology.isEdge(location)
        && !mac.isMulticast()
        && !mac.equals(MacAddress.CONTROLLER)
        && (!devices.isPortMac(mac)
            || devices.getPort(location).filter(port -> port.mac().equals(mac)).isPresent());
  }

  /** Removes the host with this address, if it has turned out to be none. */
  void review(MacAddress mac) {
    getHost(mac).filter(host -> !canBeHost(mac, host.location())).ifPresent(host -> remove(mac));
  }

  void seen(MacAddress mac, ConnectPoint location, Collection<IpAddress> claimed) {
    Host old = hosts.get(mac);
    if (!canBeHost(mac, location) || (old == null && hosts.size() >= MAX_HOSTS)) {
      return;
    }
    List<IpAddress> addresses = new ArrayList<>(old == null ? List.of() : old.addresses());
    claimed.stream()
        .filter(address -> !address.isUnspecified() && !addresses.contains(address))
        .forEachOrdered(addresses::add);
    addresses.subList(0, Math.max(0, addresses.size() - MAX_ADDRESSES)).clear();
    Host host = new Host(mac, location, addresses);
    if (host.equals(old)) {
      return;
    }
    if (old == null) {
      index(host);
      publish(new Event(Change.HOST_ADDED, host, location));
    } else {
      unindex(old);
      index(host);
      Change change = old.location().equals(location) ? Change.HOST_UPDATED : Change.HOST_MOVED;
      publish(new Event(change, host, old.location()));
    }
    makeRoom(location.device());
  }

  private void makeRoom(DeviceId device) {
    if (byDevice.getOrDefault(device, Map.of()).size() <= MAX_HOSTS_AT_SWITCH) {
      return;
    }
    Map<ConnectPoint, List<Host>> byPort = new HashMap<>();
    List<Host> fullest = List.of();
    for (Host host : getConnectedHosts(device)) {
      List<Host> atPort = byPort.computeIfAbsent(host.location(), port -> new ArrayList<>());
      atPort.add(host);
      fullest = atPort.size() > fullest.size() ? atPort : fullest;
    }
    if (crowded.add(device)) {
      log.warn(
          "%s has over %d hosts; forgetting the oldest at %s"
              .formatted(device, MAX_HOSTS_AT_SWITCH, fullest.get(0).location()));
    }
    remove(fullest.get(0).mac());
  }

  private void remove(MacAddress mac) {
    Host host = hosts.get(mac);
    if (host != null) {
      unindex(host);
      publish(new Event(Change.HOST_REMOVED, host, host.location()));
    }
  }

  void removeAt(ConnectPoint point) {
    crowded.remove(point.device());
    getConnectedHosts(point.device()).stream()
        .filter(host -> host.location().equals(point))
        .forEach(host -> remove(host.mac()));
  }

  private void index(Host host) {
    hosts.put(host.mac(), host);
    index(byDevice, host.location().device(), host);
    host.addresses().forEach(address -> index(byAddress, address, host));
  }

  private static <K> void index(Map<K, Map<MacAddress, Host>> index, K key, Host host) {
    index.computeIfAbsent(key, absent -> new LinkedHashMap<>()).put(host.mac(), host);
  }

  private void unindex(Host host) {
    hosts.remove(host.mac());
    unindex(byDevice, host.location().device(), host);
    host.addresses().forEach(address -> unindex(byAddress, address, host));
  }

  private static <K> void unindex(Map<K, Map<MacAddress, Host>> index, K key, Host host) {
    Map<MacAddress, Host> group = index.get(key);
    if (group != null && group.remove(host.mac()) != null && group.isEmpty()) {
      index.remove(key);
    }
  }

  @Override
  public List<Host> getHosts() {
    return List.copyOf(hosts.values());
  }

  @Override
  public Optional<Host> getHost(MacAddress mac) {
    return Optional.ofNullable(hosts.get(mac));
  }

  @Override
  public List<Host> getHostsByIp(IpAddress address) {
    return List.copyOf(byAddress.getOrDefault(address, Map.of()).values());
  }

  @Override
  public List<Host> getConnectedHosts(DeviceId device) {
    return List.copyOf(byDevice.getOrDefault(device, Map.of()).values());
  }

  @Override
  public void restoreHost(MacAddress mac, ConnectPoint location) {
    if (!hosts.containsKey(mac)) {
      seen(mac, location, List.of());
    }
  }
}
