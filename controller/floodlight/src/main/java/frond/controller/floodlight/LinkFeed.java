package frond.controller.floodlight;

import frond.controller.core.Core;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceLink;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import net.floodlightcontroller.linkdiscovery.ILinkDiscoveryListener;
import net.floodlightcontroller.linkdiscovery.ILinkDiscoveryService;
import net.floodlightcontroller.linkdiscovery.Link;

/**
 * Floodlight's direct links that work both ways. Its news of a link may come before that of the
 * switch, so every change of either is met by comparing the whole lists.
 */
final class LinkFeed implements ILinkDiscoveryListener {
  private final Core core;
  private final ILinkDiscoveryService discovery;
  private final AtomicBoolean refreshIsDue = new AtomicBoolean();

  LinkFeed(Core core, ILinkDiscoveryService discovery) {
    this.core = core;
    this.discovery = discovery;
  }

  @Override
  public void linkDiscoveryUpdate(List<?> updates) {
    refresh();
  }

  void refresh() {
    if (!refreshIsDue.getAndSet(true)) {
      core.services().thread().execute(this::compare);
    }
  }

  private void compare() {
    refreshIsDue.set(false);
    Set<DeviceLink> direct = new HashSet<>();
    discovery
        .getLinks()
        .forEach(
            (link, found) -> {
              if (found.getUnicastValidTime() != null) {
                direct.add(convert(link));
              }
            });
    Set<DeviceLink> known = new HashSet<>(core.services().links().getLinks());
    known.stream()
        .filter(link -> !direct.contains(link))
        .forEach(link -> core.linkVanished(link.src()));
    direct.stream()
        .filter(link -> !known.contains(link) && direct.contains(link.reversed()))
        .forEach(core::linkDetected);
  }

  private static DeviceLink convert(Link link) {
    return new DeviceLink(
        ConnectPoint.of(
            link.getSrc().getLong(), Integer.toUnsignedLong(link.getSrcPort().getPortNumber())),
        ConnectPoint.of(
            link.getDst().getLong(), Integer.toUnsignedLong(link.getDstPort().getPortNumber())));
  }
}
