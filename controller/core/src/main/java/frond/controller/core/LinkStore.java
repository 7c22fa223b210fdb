package frond.controller.core;

import frond.controller.api.LinkService;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceLink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The links, at most one cable at each port. */
final class LinkStore extends Publisher<LinkService.Event> implements LinkService {
  private final Map<ConnectPoint, DeviceLink> bySource = new TreeMap<>();

  void addBothWays(DeviceLink link) {
    if (link.equals(bySource.get(link.src()))) {
      return;
    }
    removeAt(link.src());
    removeAt(link.dst());
    bySource.put(link.src(), link);
    bySource.put(link.dst(), link.reversed());
    publishBothWays(Change.LINK_ADDED, link);
  }

  void removeAt(ConnectPoint end) {
    DeviceLink link = bySource.remove(end);
    if (link != null) {
      bySource.remove(link.dst());
      publishBothWays(Change.LINK_REMOVED, link);
    }
  }

  private void publishBothWays(Change change, DeviceLink link) {
    publish(new Event(change, link));
    publish(new Event(change, link.reversed()));
  }

  @Override
  public List<DeviceLink> getLinks() {
    return List.copyOf(bySource.values());
  }

  @Override
  public Optional<DeviceLink> getEgressLink(ConnectPoint source) {
    return Optional.ofNullable(bySource.get(source));
  }
}
