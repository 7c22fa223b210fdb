package frond.controller.app.hosts;

import frond.controller.api.HostService;
import frond.controller.api.Services;
import frond.controller.api.packet.InboundPacket;
import frond.controller.api.packet.NeighbourMessage;
import frond.controller.api.packet.NeighbourMessage.Answer;
import frond.controller.api.packet.NeighbourMessage.Question;
import frond.controller.app.hosts.HostFinder.Owner;
import frond.controller.app.rules.WireAddress;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.Host;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Deals with every packet that reaches the controller. It answers address resolution itself, copies
 * broadcasts to the hosts, and delivers what no rule took, so that no packet waits for a rule.
 */
public final class HostAgent {
  /** The addresses of the plan in force. */
  @FunctionalInterface
  public interface Addressing {
    /** The address that takes a packet from one host to another; provisional if no rules would. */
    WireAddress between(Host sender, Host target);
  }

  /** For an address that a host keeps using, such as one from a static ARP entry. */
  private static final Duration LASTING = Duration.ofMinutes(1);

  private static final Duration BETWEEN_REVIEWS = Duration.ofMillis(20);

  private final Services services;
  private final HostService hosts;
  private final Addressing addressing;
  private final HostNumbers numbers;
  private final Aliases aliases;
  private final AddressBook book;
  private final Edge edge;
  private final HostFinder finder;
  private boolean reviewDue;

  public HostAgent(Services services, Addressing addressing, HostNumbers numbers, Aliases aliases) {
    this.services = services;
    this.addressing = addressing;
    this.numbers = numbers;
    this.aliases = aliases;
    hosts = services.hosts();
    book = new AddressBook(services, addressing, aliases);
    edge = new Edge(services);
    finder = new HostFinder(services, edge);
    services.packets().addListener(this::received);
    hosts.addListener(this::hostChanged);
  }

  public AddressBook book() {
    return book;
  }

  /** A host that is added may be one that was unplugged elsewhere. */
  private void hostChanged(HostService.Event event) {
    boolean placed =
        event.type() == HostService.Change.HOST_MOVED
            || event.type() == HostService.Change.HOST_ADDED;
    if (placed && numbers.has(event.host().mac()) && !reviewDue) {
      reviewDue = true;
      services.thread().after(BETWEEN_REVIEWS, this::review);
    }
  }

  private void review() {
    reviewDue = false;
    book.bridgeStaleEntries();
    book.correctStaleEntries();
  }

  private void received(InboundPacket packet) {
    Frame frame = packet.frame();
    Optional<Host> sender = hosts.getHost(frame.source());
    if (sender.isEmpty()) {
      return;
    }
    if (frame.isTagged()) {
      // It has crossed the network, and found no rule for its host at the last switch.
      if (WireAddress.of(frame.destination()).isPresent()) {
        deliver(sender.get(), frame.withoutTag());
      }
    } else if (sender.get().location().equals(packet.receivedFrom())) {
      NeighbourMessage.in(frame)
          .ifPresentOrElse(
              message -> resolve(sender.get(), frame, message), () -> carry(sender.get(), frame));
    }
  }

  private void resolve(Host sender, Frame frame, NeighbourMessage message) {
    if (message instanceof Answer answer && !answer.sender().isUnspecified()) {
      if (finder.heard(answer.sender(), new Owner(sender, answer.router()))) {
        book.handOver(answer.sender(), sender, answer.router());
      }
    } else if (message instanceof Question question
        && !frame.destination().equals(MacAddress.CONTROLLER)) {
      answer(sender, question);
    }
  }

  private void answer(Host asker, Question question) {
    IpAddress target = question.target();
    Consumer<Owner> reply =
        owner -> {
          // Hosts that share a port hear each other.
          if (!owner.host().location().equals(asker.location())) {
            book.tell(asker, owner.host(), new Answer(target, question.sender(), owner.router()));
          }
        };
    if (!question.sender().isUnspecified()) {
      finder.find(target, asker.location(), reply);
    } else if (hosts.getHostsByIp(target).stream().anyMatch(h -> !h.mac().equals(asker.mac()))) {
      // The asker is checking that the address is free, and a stale answer would cost it that.
      finder.ask(target, asker.location(), reply);
    }
  }

  private void carry(Host sender, Frame frame) {
    if (frame.destination().isMulticast()) {
      edge.flood(sender.location(), frame);
    } else if (!frame.destination().equals(MacAddress.CONTROLLER)) {
      deliver(sender, frame);
    }
  }

  private void deliver(Host sender, Frame frame) {
    MacAddress used = frame.destination();
    Optional<WireAddress> wire = WireAddress.of(used).filter(ours -> hosts.getHost(used).isEmpty());
    Optional<MacAddress> real =
        wire.isPresent() ? numbers.owner(wire.get().host()) : Optional.of(used);
    Optional<Host> target = real.flatMap(hosts::getHost);
    ConnectPoint from = sender.location();
    if (target.isPresent()) {
      deliver(sender, target.get(), frame);
    } else if (real.isPresent()) {
      edge.flood(from, frame.to(real.get()));
    } else {
      // An address from before a restart, of a host that has not spoken since.
      frame
          .ipDestination()
          .ifPresent(ip -> finder.find(ip, from, owner -> deliver(sender, owner.host(), frame)));
    }
  }

  private void deliver(Host sender, Host target, Frame frame) {
    ConnectPoint from = sender.location();
    if (from.equals(target.location()) || !edge.connects(from, target.location())) {
      return;
    }
    edge.send(target.location(), frame.to(target.mac()));
    MacAddress used = frame.destination();
    WireAddress right = addressing.between(sender, target);
    if (right.isProvisional() || right.mac().equals(used)) {
      return;
    }
    boolean passing = WireAddress.of(used).filter(WireAddress::isProvisional).isPresent();
    aliases.add(from.device(), used, target.mac(), passing ? AddressBook.HANDOVER : LASTING);
    if (!used.equals(target.mac())) {
      frame
          .ipDestination()
          .ifPresent(ip -> finder.find(ip, from, owner -> correct(sender, owner, ip)));
    }
  }

  private void correct(Host holder, Owner owner, IpAddress address) {
    book.announce(holder, owner.host(), address, owner.router());
  }
}
