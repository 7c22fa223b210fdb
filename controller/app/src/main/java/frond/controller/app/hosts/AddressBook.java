package frond.controller.app.hosts;

import frond.controller.api.Services;
import frond.controller.api.packet.NeighbourMessage;
import frond.controller.api.packet.NeighbourMessage.Answer;
import frond.controller.app.hosts.HostAgent.Addressing;
import frond.controller.app.rules.WireAddress;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.Host;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the controller has put in hosts' ARP and neighbour caches, and the upkeep of it. */
public final class AddressBook {
  /** Long enough for a correction to reach a host, and for its queued packets to leave. */
  static final Duration HANDOVER = Duration.ofSeconds(3);

  private static final int MAX_ENTRIES = 250_000;

  private record Key(MacAddress holder, IpAddress address) {}

  private record Told(MacAddress owner, WireAddress at, boolean router) {}

  private record Stale(Host holder, Host owner, IpAddress address, Told told) {}

  private final Services services;
  private final Addressing addressing;
  private final Aliases aliases;
  private final Map<Key, Told> entries = new LinkedHashMap<>();

  AddressBook(Services services, Addressing addressing, Aliases aliases) {
    this.services = services;
    this.addressing = addressing;
    this.aliases = aliases;
  }

  /** Gives a host the address at which to reach the owner of the answer's IP address. */
  void tell(Host holder, Host owner, Answer answer) {
    WireAddress at = addressing.between(holder, owner);
    Key key = new Key(holder.mac(), answer.sender());
    entries.remove(key);
    entries.put(key, new Told(owner.mac(), at, answer.router()));
    if (entries.size() > MAX_ENTRIES) {
      entries.remove(entries.keySet().iterator().next());
    }
    ConnectPoint port = holder.location();
    services
        .packets()
        .emit(
            port.device(),
            List.of(port.port()),
            NeighbourMessage.tell(holder.mac(), answer, at.mac()));
  }

  /** Tells a host, unasked. */
  void announce(Host holder, Host owner, IpAddress address, boolean router) {
    tell(holder, owner, new Answer(address, new IpAddress(address.isV6(), 0, 0), router));
  }

  /** Keeps working the addresses that a new plan or a move has just made stale. */
  public void bridgeStaleEntries() {
    for (Stale stale : staleEntries()) {
      WireAddress old = stale.told().at();
      if (!old.isProvisional()) {
        aliases.add(stale.holder().location().device(), old.mac(), stale.owner().mac(), HANDOVER);
      }
    }
  }

  public void correctStaleEntries() {
    staleEntries().forEach(s -> announce(s.holder(), s.owner(), s.address(), s.told().router()));
  }

  /** Corrects the hosts that still hold an address's former owner. */
  void handOver(IpAddress address, Host owner, boolean router) {
    for (Host holder : services.hosts().getHosts()) {
      Told told = entries.get(new Key(holder.mac(), address));
      if (told != null
          && !told.owner().equals(owner.mac())
          && !holder.mac().equals(owner.mac())
          && !addressing.between(holder, owner).isProvisional()) {
        announce(holder, owner, address, router);
      }
    }
  }

  private List<Stale> staleEntries() {
    List<Stale> stale = new ArrayList<>();
    entries.forEach(
        (key, told) -> {
          Optional<Host> holder = services.hosts().getHost(key.holder());
          Optional<Host> owner = services.hosts().getHost(told.owner());
          if (holder.isPresent() && owner.isPresent()) {
            WireAddress now = addressing.between(holder.get(), owner.get());
            if (!now.isProvisional() && !now.equals(told.at())) {
              stale.add(new Stale(holder.get(), owner.get(), key.address(), told));
            }
          }
        });
    return stale;
  }
}
