package frond.controller.api.packet;

import frond.openflow.flow.Frame;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.util.Optional;

/** Address resolution, in terms that fit both ARP and IPv6 neighbour discovery. */
public sealed interface NeighbourMessage {
  /** The address that the sender holds; unspecified while it checks that one is free. */
  IpAddress sender();

  /** "Who has {@code target}?" */
  record Question(IpAddress sender, IpAddress target) implements NeighbourMessage {}

  /**
   * "{@code sender} is at the source of this frame."
   *
   * @param asker who wanted to know; unspecified in an announcement to all
   * @param router whether the sender is an IPv6 router
   */
  record Answer(IpAddress sender, IpAddress asker, boolean router) implements NeighbourMessage {}

  /** The message in a frame; empty if there is none, or it is cut short. */
  static Optional<NeighbourMessage> in(Frame frame) {
    return switch (frame.type()) {
      case Frame.ARP -> Arp.decode(frame.payload());
      case Frame.IPV6 -> NeighbourDiscovery.decode(frame.payload());
      default -> Optional.empty();
    };
  }

  /** A question for everyone about an address, in the name of no host. */
  static Frame probe(IpAddress target) {
    return target.isV6() ? NeighbourDiscovery.probe(target) : Arp.probe(target);
  }

  /** Tells the host {@code to} that the answer's sender is at {@code at}. */
  static Frame tell(MacAddress to, Answer answer, MacAddress at) {
    return answer.sender().isV6()
        ? NeighbourDiscovery.tell(to, answer, at)
        : Arp.tell(to, answer, at);
  }
}
