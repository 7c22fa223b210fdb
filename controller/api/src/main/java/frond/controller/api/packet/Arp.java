package frond.controller.api.packet;

import frond.controller.api.packet.NeighbourMessage.Answer;
import frond.controller.api.packet.NeighbourMessage.Question;
import frond.openflow.flow.Frame;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * ARP for IPv4 over Ethernet (RFC 826, and RFC 5227 for probes and announcements).
 *
 * <pre>
 * 0        6           8            14          18           24          28
 * | kinds  | operation | sender MAC | sender IP | target MAC | target IP |
 * </pre>
 */
final class Arp {
  private static final long IPV4_OVER_ETHERNET = 0x0001_0800_0604L;
  private static final int LENGTH = 28;
  private static final int REQUEST = 1;
  private static final int REPLY = 2;
  private static final IpAddress NOBODY = IpAddress.v4(0);

  private Arp() {}

  static Optional<NeighbourMessage> decode(ByteBuffer in) {
    if (in.limit() < LENGTH || in.getLong(0) >>> 16 != IPV4_OVER_ETHERNET) {
      return Optional.empty();
    }
    IpAddress sender = IpAddress.v4(in.getInt(14));
    IpAddress target = IpAddress.v4(in.getInt(24));
    if (sender.equals(target)) {
      return Optional.of(new Answer(sender, NOBODY, false));
    }
    return switch (in.getChar(6)) {
      case REQUEST -> Optional.of(new Question(sender, target));
      case REPLY -> Optional.of(new Answer(sender, target, false));
      default -> Optional.empty();
    };
  }

  /** From 0.0.0.0, so that it enters nobody's cache. */
  static Frame probe(IpAddress target) {
    byte[] payload = encode(REQUEST, MacAddress.CONTROLLER, NOBODY, new MacAddress(0), target);
    return Frame.of(MacAddress.BROADCAST, MacAddress.CONTROLLER, Frame.ARP, payload);
  }

  /** Unasked, it is a gratuitous request: Linux lets no plain reply replace a young entry. */
  static Frame tell(MacAddress to, Answer answer, MacAddress at) {
    byte[] payload =
        answer.asker().isUnspecified()
            ? encode(REQUEST, at, answer.sender(), new MacAddress(0), answer.sender())
            : encode(REPLY, at, answer.sender(), to, answer.asker());
    return Frame.of(to, MacAddress.CONTROLLER, Frame.ARP, payload);
  }

  private static byte[] encode(
      int operation,
      MacAddress senderMac,
      IpAddress sender,
      MacAddress targetMac,
      IpAddress target) {
    return ByteBuffer.allocate(LENGTH)
        .putLong((IPV4_OVER_ETHERNET << 16) | operation)
        .put(senderMac.bytes())
        .put(sender.bytes())
        .put(targetMac.bytes())
        .put(target.bytes())
        .array();
  }
}
