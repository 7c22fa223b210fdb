package frond.controller.api;

import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceLink;
import java.util.List;
import java.util.Optional;

/** The working links between switches. Both directions of a cable come and go together. */
public interface LinkService extends EventSource<LinkService.Event> {
  /** What happened to a link. */
  enum Change {
    LINK_ADDED,
    LINK_REMOVED
  }

  /** A change and its subject. */
  record Event(Change type, DeviceLink link) {}

  List<DeviceLink> getLinks();

  Optional<DeviceLink> getEgressLink(ConnectPoint source);
}
