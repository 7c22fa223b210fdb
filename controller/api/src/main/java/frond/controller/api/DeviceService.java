package frond.controller.api;

import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.net.PortStatistics;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The connected switches and their ports. A switch that disconnects is removed. */
public interface DeviceService extends EventSource<DeviceService.Event> {
  /** What happened to a switch. */
  enum Change {
    DEVICE_ADDED,
    DEVICE_REMOVED,
    PORTS_UPDATED
  }

  /** A change and its subject. */
  record Event(Change type, DeviceId device) {}

  /** In order of id. */
  List<Device> getDevices();

  Optional<Device> getDevice(DeviceId id);

  /** In order of number. */
  List<Port> getPorts(DeviceId id);

  Optional<Port> getPort(ConnectPoint point);

  /** Whether the port is there, and up. */
  boolean isEnabled(ConnectPoint point);

  /** Done when the switch has dealt with all that was sent to it before. */
  CompletableFuture<Void> roundTrip(DeviceId id);

  /** Asks the switch for its counters. */
  CompletableFuture<List<PortStatistics>> getPortStatistics(DeviceId id);
}
