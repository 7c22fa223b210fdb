package frond.controller.core;

import frond.controller.api.ControllerThread;
import frond.controller.api.DeviceService;
import frond.controller.api.TopologyService;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.NetworkGraph;
import frond.openflow.net.PortNumber;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The switches and links together. The graph is built only when someone asks for it. */
final class TopologyView extends Publisher<TopologyService.Event> implements TopologyService {
  private final DeviceStore devices;
  private final LinkStore links;
  private final ControllerThread thread;
  private final Set<ConnectPoint> blocked = new HashSet<>();
  private @Nullable NetworkGraph graph;
  private boolean eventDue;

  TopologyView(DeviceStore devices, LinkStore links, ControllerThread thread) {
    this.devices = devices;
    this.links = links;
    this.thread = thread;
    devices.addListener(event -> changed());
    links.addListener(event -> changed());
  }

  private void changed() {
    graph = null;
    if (!eventDue) {
      eventDue = true;
      thread.execute(
          () -> {
            eventDue = false;
            publish(new Event());
          });
    }
  }

  boolean isEdge(ConnectPoint point) {
    return devices.getPort(point).isPresent()
        && links.getEgressLink(point).isEmpty()
        && !isBlocked(point);
  }

  /** Whether the port closes a loop, and so is not for hosts. */
  boolean isBlocked(ConnectPoint point) {
    return blocked.contains(point);
  }

  void setBlocked(ConnectPoint point, boolean looped) {
    if (looped ? blocked.add(point) : blocked.remove(point)) {
      devices.publish(new DeviceService.Event(DeviceService.Change.PORTS_UPDATED, point.device()));
    }
  }

  @Override
  public NetworkGraph currentTopology() {
    if (graph == null) {
      List<DeviceId> ids = devices.getDevices().stream().map(Device::id).toList();
      graph = new NetworkGraph(ids, links.getLinks());
    }
    return graph;
  }

  @Override
  public List<PortNumber> getEdgePorts(DeviceId device) {
    return devices.getPorts(device).stream()
        .map(Port::number)
        .filter(port -> isEdge(new ConnectPoint(device, port)))
        .toList();
  }
}
