package frond.openflow.flow;

import java.util.List;

/** A header field that a rule can match or set. Each stands after those that it depends on. */
public enum Field {
  IN_PORT(32, false),
  METADATA(64, true),
  ETH_DST(48, true),
  ETH_SRC(48, true),
  ETH_TYPE(16, false),
  /** As on the wire: {@link #VLAN_PRESENT} plus the id, or 0 for a frame without a tag. */
  VLAN_VID(13, true),
  VLAN_PCP(3, false),
  IP_PROTO(8, false),
  IPV4_SRC(32, true),
  IPV4_DST(32, true),
  TCP_SRC(16, false),
  TCP_DST(16, false),
  UDP_SRC(16, false),
  UDP_DST(16, false),
  ICMPV6_TYPE(8, false);

  public static final int VLAN_PRESENT = 0x1000;

  private final int bits;
  private final boolean maskable;

  Field(int bits, boolean maskable) {
    this.bits = bits;
    this.maskable = maskable;
  }

  /** The mask of an exact match. */
  public long allBits() {
    return -1L >>> (Long.SIZE - bits);
  }

  boolean isMaskable() {
    return maskable;
  }

  void requireFits(long value) {
    if ((value & ~allBits()) != 0) {
      throw new IllegalArgumentException(value + " does not fit in " + this);
    }
  }

  /** A match on this field means nothing without one of these; empty if it needs none. */
  List<Criterion> prerequisites() {

    return switch (this) {
      case IN_PORT, METADATA, ETH_DST, ETH_SRC, ETH_TYPE, VLAN_VID -> List.of();
      case VLAN_PCP -> List.of(new Criterion(VLAN_VID, VLAN_PRESENT, VLAN_PRESENT));
      case IP_PROTO ->
          List.of(Criterion.exact(ETH_TYPE, 0x0800), Criterion.exact(ETH_TYPE, 0x86dd));
      case IPV4_SRC, IPV4_DST -> List.of(Criterion.exact(ETH_TYPE, 0x0800));
      case TCP_SRC, TCP_DST -> List.of(Criterion.exact(IP_PROTO, 6));
      case UDP_SRC, UDP_DST -> List.of(Criterion.exact(IP_PROTO, 17));
      case ICMPV6_TYPE -> List.of(Criterion.exact(IP_PROTO, 58));
    };
  }
}
