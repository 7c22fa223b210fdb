package frond.openflow.emulated.network;

import static frond.openflow.flow.Field.ARP_OP;
import static frond.openflow.flow.Field.ARP_SHA;
import static frond.openflow.flow.Field.ARP_SPA;
import static frond.openflow.flow.Field.ARP_THA;
import static frond.openflow.flow.Field.ARP_TPA;
import static frond.openflow.flow.Field.ETH_DST;
import static frond.openflow.flow.Field.ETH_SRC;
import static frond.openflow.flow.Field.IPV4_DST;
import static frond.openflow.flow.Field.IPV4_ID;
import static frond.openflow.flow.Field.IPV4_SRC;
import static frond.openflow.flow.Field.VLAN_PRESENT;
import static frond.openflow.flow.Field.VLAN_VID;

import frond.openflow.flow.Frame;
import frond.openflow.net.MacAddress;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;

/** A host with one IPv4 address, which speaks ARP (RFC 826) and sends UDP to the discard port. */
public final class Host {
  private static final long BROADCAST = MacAddress.BROADCAST.value();
  private static final int REQUEST = 1;
  private static final int REPLY = 2;

  private static final int LONGEST_FRAME = 65_000; // still fits in a packet-in

  private static final byte[] ARP =
      HexFormat.of()
          .parseHex("00".repeat(12) + "0806" + "0001" + "0800" + "0604" + "00".repeat(22));

  private final int node;
  private final String name;
  private final long mac;
  private final long address;
  private final SwitchPort attachment;
  private final Long2LongOpenHashMap cache = new Long2LongOpenHashMap(); // MACs by IP address
  private boolean staticArp;
  private boolean asksDirectly;

  Host(int node, String name, long mac, long address, SwitchPort attachment) {
    this.node = node;
    this.name = name;
    this.mac = mac;
    this.address = address;
    this.attachment = attachment;
  }

  /** The topology's endpoint that it stands for. */
  public int node() {
    return node;
  }

  public String name() {
    return name;
  }

  public SwitchPort attachment() {
    return attachment;
  }

  /** From now on it knows every host's own MAC address without asking. */
  public void useStaticArp() {
    staticArp = true;
  }

  /**
   * From now on it sends a question to the target's own MAC address, as a poll of RFC 1122 does.
   */
  public void askDirectly() {
    asksDirectly = true;
  }

  /** The MAC address at which it believes another host to be. */
  public OptionalLong macOf(Host other) {
    if (staticArp) {
      return OptionalLong.of(other.mac);
    }
    return cache.containsKey(other.address)
        ? OptionalLong.of(cache.get(other.address))
        : OptionalLong.empty();
  }

  /** An ARP request. One for the host's own address announces it. */
  public Frame question(Host target) {
    return arp(asksDirectly ? target.mac : BROADCAST, REQUEST, target.address);
  }

  /** A packet with this IPv4 identification, as near to so many bytes as its headers allow. */
  public Frame packet(Host target, long targetMac, int id, int bytes) {
    return Frame.udp(Math.min(bytes, LONGEST_FRAME))
        .with(ETH_DST, targetMac)
        .with(ETH_SRC, mac)
        .with(IPV4_ID, id)
        .with(IPV4_SRC, address)
        .with(IPV4_DST, target.address);
  }

  /** Whether this is an IP packet that it would take as its own. */
  public boolean accepts(Frame frame) {
    return hears(frame) && frame.get(IPV4_DST) == address;
  }

  private boolean hears(Frame frame) {
    long to = frame.get(ETH_DST);
    return (to == mac || to == BROADCAST) && (frame.get(VLAN_VID) & ~VLAN_PRESENT) == 0;
  }

  /** Learns from an ARP message, and answers it if it is asked. Other frames change nothing. */
  Optional<Frame> answer(Frame frame) {
    long sender = frame.get(ARP_SPA);
    if (!hears(frame) || !frame.has(ARP_TPA) || sender == address) {
      return Optional.empty();
    }
    boolean meant = frame.get(ARP_TPA) == address;
    long senderMac = frame.get(ARP_SHA);
    // A sender without an address is only checking who has this one.
    if (sender != 0 && (meant || cache.containsKey(sender))) {
      cache.put(sender, senderMac);
    }
    return meant && frame.get(ARP_OP) == REQUEST
        ? Optional.of(arp(senderMac, REPLY, sender).with(ARP_THA, senderMac))
        : Optional.empty();
  }

  private Frame arp(long to, int operation, long target) {
    return Frame.of(ARP, 0)
        .with(ETH_DST, to)
        .with(ETH_SRC, mac)
        .with(ARP_OP, operation)
        .with(ARP_SHA, mac)
        .with(ARP_SPA, address)
        .with(ARP_TPA, target);
  }
}
