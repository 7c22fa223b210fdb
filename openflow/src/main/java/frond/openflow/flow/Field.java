package frond.openflow.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A field that a rule can match or set: its OXM number, and the bits of a header that hold it. The
 * matcher and the wire format follow from this list. Each stands after those that it depends on.
 */
public enum Field {
  IN_PORT(0, Header.CONTEXT, 0, 32),
  METADATA(2, Header.CONTEXT, 0, 64),
  ETH_DST(3, Header.ETHERNET, 0, 48),
  ETH_SRC(4, Header.ETHERNET, 48, 48),
  ETH_TYPE(5, Header.TYPE, 0, 16),
  /** {@link #VLAN_PRESENT} plus the outer tag's id, or 0 for a frame without a tag. */
  VLAN_VID(6, Header.VLAN, 4, 12),
  VLAN_PCP(7, Header.VLAN, 0, 3),
  IP_DSCP(8, Header.IP, 8, 6),
  IP_ECN(9, Header.IP, 14, 2),
  IP_PROTO(10, Header.IP, 72, 8),
  IPV4_SRC(11, Header.IPV4, 96, 32),
  IPV4_DST(12, Header.IPV4, 128, 32),
  TCP_SRC(13, Header.TCP, 0, 16),
  TCP_DST(14, Header.TCP, 16, 16),
  UDP_SRC(15, Header.UDP, 0, 16),
  UDP_DST(16, Header.UDP, 16, 16),
  SCTP_SRC(17, Header.SCTP, 0, 16),
  SCTP_DST(18, Header.SCTP, 16, 16),
  ICMPV4_TYPE(19, Header.ICMPV4, 0, 8),
  ICMPV4_CODE(20, Header.ICMPV4, 8, 8),
  ARP_OP(21, Header.ARP, 48, 16),
  ARP_SPA(22, Header.ARP, 112, 32),
  ARP_TPA(23, Header.ARP, 192, 32),
  ARP_SHA(24, Header.ARP, 64, 48),
  ARP_THA(25, Header.ARP, 144, 48),
  /** The first half of the address. */
  IPV6_SRC(26, Header.IPV6, 64, 64),
  IPV6_DST(27, Header.IPV6, 192, 64),
  IPV6_FLABEL(28, Header.IPV6, 12, 20),
  ICMPV6_TYPE(29, Header.ICMPV6, 0, 8),
  ICMPV6_CODE(30, Header.ICMPV6, 8, 8),
  IPV6_ND_TARGET(31, Header.NEIGHBOUR, 64, 64),
  IPV6_ND_SLL(32, Header.SOURCE_OPTION, 16, 48),
  IPV6_ND_TLL(33, Header.TARGET_OPTION, 16, 48),
  // These have no number of their own.
  IPV6_SRC_LOW(-1, Header.IPV6, 128, 64),
  IPV6_DST_LOW(-1, Header.IPV6, 256, 64),
  IPV6_ND_TARGET_LOW(-1, Header.NEIGHBOUR, 128, 64),
  IP_TTL(-1, Header.IP, 64, 8),
  IPV4_ID(-1, Header.IPV4, 32, 16),
  IPV4_LENGTH(-1, Header.IPV4, 16, 16),
  UDP_LENGTH(-1, Header.UDP, 32, 16);

  /** The part of a frame that holds a field. */
  enum Header {
    /** Not in the frame: what the switch knows about it. */
    CONTEXT(0),
    ETHERNET(0),
    VLAN(Frame.VLAN),
    /** The type that follows all tags. */
    TYPE(0),
    /** IP of either version. */
    IP(0),
    IPV4(Frame.IPV4),
    IPV6(Frame.IPV6),
    ARP(Frame.ARP),
    TCP(6),
    UDP(17),
    SCTP(132),
    ICMPV4(1),
    ICMPV6(58),
    /** A neighbour solicitation or advertisement. */
    NEIGHBOUR(0),
    SOURCE_OPTION(1),
    TARGET_OPTION(2);

    /** The Ethernet type, IP protocol or option type that announces it. */
    final int number;

    Header(int number) {
      this.number = number;
    }
  }

  public static final int VLAN_PRESENT = 0x1000;

  /** The fields that OpenFlow can name. */
  public static final List<Field> NUMBERED =
      Arrays.stream(values()).filter(field -> field.number >= 0).toList();

  /** The ICMPv6 types of neighbour discovery. */
  public static final int SOLICITATION = 135;

  public static final int ADVERTISEMENT = 136;

  private static final int BASIC_CLASS = 0x8000;

  final Header header;
  final int bits;
  private final int number;
  private final int firstBit;

  Field(int number, Header header, int firstBit, int bits) {
    this.number = number;
    this.header = header;
    this.firstBit = firstBit;
    this.bits = bits;
  }

  /** The field of an OXM header: 16 bits of class, 7 of number, a mask flag and 8 of length. */
  public static Optional<Field> of(int oxm) {
    for (Field field : NUMBERED) {
      if (field.oxm(false) >>> 9 == oxm >>> 9) {
        return Optional.of(field);
      }
    }
    return Optional.empty();
  }

  public int oxm(boolean masked) {
    return (BASIC_CLASS << 16) | (number << 9) | (masked ? 0x100 | (2 * bytes()) : bytes());
  }

  /** The size of a value in a message. */
  public int bytes() {
    if (this == IPV6_FLABEL) {
      return Integer.BYTES;
    }
    return bits == Long.SIZE && this != METADATA ? 2 * Long.BYTES : (bits + 7) / 8;
  }

  /** The fields that make up one value in a message: two for an IPv6 address, or else itself. */
  public List<Field> parts() {
    return switch (this) {
      case IPV6_SRC, IPV6_SRC_LOW -> List.of(IPV6_SRC, IPV6_SRC_LOW);
      case IPV6_DST, IPV6_DST_LOW -> List.of(IPV6_DST, IPV6_DST_LOW);
      case IPV6_ND_TARGET, IPV6_ND_TARGET_LOW -> List.of(IPV6_ND_TARGET, IPV6_ND_TARGET_LOW);
      default -> List.of(this);
    };
  }

  /** The mask of an exact match. */
  public long allBits() {
    return this == VLAN_VID ? 2 * VLAN_PRESENT - 1 : -1L >>> (Long.SIZE - bits);
  }

  public boolean fits(long value) {
    return (value & ~allBits()) == 0;
  }

  void requireFits(long value) {
    if (!fits(value)) {
      throw new IllegalArgumentException(value + " does not fit in " + this);
    }
  }

  /** Where it starts in its header. The two versions of IP share some fields, but not places. */
  int firstBit(boolean inIpv6) {
    if (header != Header.IP || !inIpv6) {
      return firstBit;
    }
    return switch (this) {
      case IP_PROTO -> 48;
      case IP_TTL -> 56;
      default -> firstBit - 4;
    };
  }

  public boolean isMaskable() {
    return this == VLAN_VID || this == IPV6_FLABEL || (bits >= Integer.SIZE && this != IN_PORT);
  }

  public boolean isSettable() {
    return switch (header) {
      case CONTEXT, TYPE, IPV6, NEIGHBOUR, SOURCE_OPTION, TARGET_OPTION -> false;
      default -> this != IP_PROTO;
    };
  }

  /** A match on this field means nothing without one of these; empty if it needs none. */
  List<Criterion> prerequisites() {
    return switch (header) {
      case CONTEXT, ETHERNET, TYPE -> List.of();
      case VLAN ->
          this == VLAN_VID
              ? List.of()
              : List.of(new Criterion(VLAN_VID, VLAN_PRESENT, VLAN_PRESENT));
      case IP ->
          List.of(
              Criterion.exact(ETH_TYPE, Header.IPV4.number),
              Criterion.exact(ETH_TYPE, Header.IPV6.number));
      case IPV4, IPV6, ARP -> List.of(Criterion.exact(ETH_TYPE, header.number));
      case TCP, UDP, SCTP, ICMPV4, ICMPV6 -> List.of(Criterion.exact(IP_PROTO, header.number));
      case NEIGHBOUR ->
          List.of(
              Criterion.exact(ICMPV6_TYPE, SOLICITATION),
              Criterion.exact(ICMPV6_TYPE, ADVERTISEMENT));
      case SOURCE_OPTION -> List.of(Criterion.exact(ICMPV6_TYPE, SOLICITATION));
      case TARGET_OPTION -> List.of(Criterion.exact(ICMPV6_TYPE, ADVERTISEMENT));
    };
  }
}
