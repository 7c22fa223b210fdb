package frond.controller.api;

import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.Host;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.util.List;
import java.util.Optional;

/** The hosts that have been heard. A host is removed when its port goes down or becomes a link. */
public interface HostService extends EventSource<HostService.Event> {
  /** What happened to a host. */
  enum Change {
    HOST_ADDED,
    HOST_UPDATED,
    HOST_MOVED,
    HOST_REMOVED
  }

  /** A change, the host after it, and where the host was before. */
  record Event(Change type, Host host, ConnectPoint previousLocation) {}

  List<Host> getHosts();

  Optional<Host> getHost(MacAddress mac);

  List<Host> getHostsByIp(IpAddress address);

  List<Host> getConnectedHosts(DeviceId device);

  /** Adds a host that is known by other means, such as a rule from an earlier run, if it is new. */
  void restoreHost(MacAddress mac, ConnectPoint location);
}
