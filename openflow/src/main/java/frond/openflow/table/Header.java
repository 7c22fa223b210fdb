package frond.openflow.table;

/** The part of a frame that holds a field. */
enum Header {
  /** Not in the frame: what the switch knows about it. */
  CONTEXT(0),
  ETHERNET(0),
  VLAN(0x8100),
  /** The type that follows all tags. */
  TYPE(0),
  /** IP of either version. */
  IP(0),
  IPV4(0x0800),
  IPV6(0x86dd),
  ARP(0x0806),
  TCP(6),
  UDP(17),
  SCTP(132),
  ICMPV4(1),
  ICMPV6(58);

  /** The Ethernet type or IP protocol that announces it. */
  final int number;

  Header(int number) {
    this.number = number;
  }
}
