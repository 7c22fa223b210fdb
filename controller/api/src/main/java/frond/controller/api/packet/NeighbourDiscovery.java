package frond.controller.api.packet;

import frond.controller.api.packet.NeighbourMessage.Answer;
import frond.controller.api.packet.NeighbourMessage.Question;
import frond.openflow.flow.Frame;
import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * IPv6 neighbour solicitations and advertisements (RFC 4861).
 *
 * <pre>
 * 0        8        24            40     42         44      48       64                 72
 * | IPv6   | source | destination | type | checksum | flags | target | link-layer option |
 * </pre>
 */
public final class NeighbourDiscovery {
  public static final int ICMPV6 = 58;
  public static final int SOLICITATION = 135;
  public static final int ADVERTISEMENT = 136;

  private static final int MESSAGE_AT = 40;
  private static final int OPTION_AT = 64;
  private static final int LENGTH = 72;
  private static final int ON_LINK_HOP_LIMIT = 255;
  private static final int ROUTER = 0x80;
  private static final int SOLICITED = 0x40;
  private static final int OVERRIDE = 0x20;
  private static final long LINK_MULTICAST = 0xff02L << 48;
  private static final IpAddress ALL_NODES = IpAddress.v6(LINK_MULTICAST, 1);

  /** A probe from no address would look like a rival's claim, and cost a new host its address. */
  private static final IpAddress PROBER =
      IpAddress.v6(0xfe80L << 48, MacAddress.CONTROLLER.value());

  private NeighbourDiscovery() {}

  static Optional<NeighbourMessage> decode(ByteBuffer in) {
    if (in.limit() < OPTION_AT || in.getChar(6) != ((ICMPV6 << 8) | ON_LINK_HOP_LIMIT)) {
      return Optional.empty();
    }
    IpAddress target = IpAddress.v6At(in, 48);
    int flags = in.get(44);
    IpAddress asker = (flags & SOLICITED) != 0 ? IpAddress.v6At(in, 24) : IpAddress.v6(0, 0);
    return switch (Byte.toUnsignedInt(in.get(MESSAGE_AT))) {
      case SOLICITATION -> Optional.of(new Question(IpAddress.v6At(in, 8), target));
      case ADVERTISEMENT -> Optional.of(new Answer(target, asker, (flags & ROUTER) != 0));
      default -> Optional.empty();
    };
  }

  static Frame probe(IpAddress target) {
    long tail = target.low() & 0xffffff;
    ByteBuffer out = header(PROBER, IpAddress.v6(LINK_MULTICAST, 0x1_ff00_0000L | tail));
    out.putInt(SOLICITATION << 24).putInt(0).put(target.bytes());
    out.putChar((char) 0x0101).put(MacAddress.CONTROLLER.bytes());
    return frame(new MacAddress(0x3333_ff00_0000L | tail), out);
  }

  static Frame tell(MacAddress to, Answer answer, MacAddress at) {
    boolean asked = !answer.asker().isUnspecified();
    int flags = OVERRIDE | (asked ? SOLICITED : 0) | (answer.router() ? ROUTER : 0);
    ByteBuffer out = header(answer.sender(), asked ? answer.asker() : ALL_NODES);
    out.putInt(ADVERTISEMENT << 24).putInt(flags << 24).put(answer.sender().bytes());
    out.putChar((char) 0x0201).put(at.bytes());
    return frame(to, out);
  }

  private static ByteBuffer header(IpAddress source, IpAddress destination) {
    return ByteBuffer.allocate(LENGTH)
        .putInt(6 << 28)
        .putChar((char) (LENGTH - MESSAGE_AT))
        .put((byte) ICMPV6)
        .put((byte) ON_LINK_HOP_LIMIT)
        .put(source.bytes())
        .put(destination.bytes());
  }

  private static Frame frame(MacAddress to, ByteBuffer packet) {
    int sum = ICMPV6 + LENGTH - MESSAGE_AT;
    for (int at = 8; at < LENGTH; at += 2) {
      sum += packet.getChar(at);
    }
    while (sum > 0xffff) {
      sum = (sum & 0xffff) + (sum >> 16);
    }
    packet.putChar(MESSAGE_AT + 2, (char) ~sum);
    byte[] bytes = new byte[LENGTH];
    packet.get(0, bytes);
    return Frame.of(to, MacAddress.CONTROLLER, Frame.IPV6, bytes);
  }
}
