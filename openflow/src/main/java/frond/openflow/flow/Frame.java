package frond.openflow.flow;

import frond.openflow.flow.Field.Header;
import frond.openflow.net.MacAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/**
 * An immutable Ethernet frame without its checksum, read and changed by {@link Field}. Only its
 * head is stored and the rest is zeros, so that rewriting a header costs little. A field that the
 * frame lacks reads as 0, and setting it does nothing.
 */
public final class Frame {
  public static final int LEAST_BYTES = 14;

  public static final int IPV4 = 0x0800;
  public static final int ARP = 0x0806;
  public static final int VLAN = 0x8100;
  public static final int IPV6 = 0x86dd;
  public static final int LLDP = 0x88cc;

  /** The type that IEEE 802 keeps for local experiments, as the controller's test frames are. */
  public static final int EXPERIMENTAL = 0x88b5;

  private static final int SERVICE_TAG = 0x88a8;

  private static final int ABSENT = -1;
  private static final int TYPE_AT = 12;
  private static final int TAG_BYTES = 4;
  private static final int IPV4_BYTES = 20;
  private static final int IPV6_BYTES = 40;
  private static final int NEIGHBOUR_BYTES = 24;
  private static final int CHECKSUM_AT = 10;

  private static final byte[] UDP =
      HexFormat.of()
          .parseHex(
              "00".repeat(12)
                  + "0800"
                  + "4500000000004000"
                  + "4011"
                  + "00".repeat(10)
                  + "c000000900000000");

  private final byte[] head;
  private final int length;
  private final int typeAt; // past all tags

  private Frame(byte[] head, int length) {
    this.head = head;
    this.length = length;
    int at = TYPE_AT;
    while (at + TAG_BYTES + 2 <= head.length && isTag(word(at))) {
      at += TAG_BYTES;
    }
    typeAt = at;
  }

  /** A frame that starts with these {@link #LEAST_BYTES} or more, and is at least so long. */
  public static Frame of(byte[] head, int length) {
    return new Frame(head.clone(), Math.max(head.length, length));
  }

  public static Frame of(MacAddress destination, MacAddress source, int type, byte[] payload) {
    ByteBuffer out = ByteBuffer.allocate(LEAST_BYTES + payload.length);
    out.put(destination.bytes()).put(source.bytes()).putChar((char) type).put(payload);
    return new Frame(out.array(), out.capacity());
  }

  /** Empty if the bytes are too few for a header, and for the tag that it promises. */
  public static Optional<Frame> parse(byte[] bytes) {
    return Optional.of(bytes)
        .filter(all -> all.length >= LEAST_BYTES)
        .map(all -> of(all, 0))
        .filter(frame -> !isTag(frame.type()) || frame.length >= LEAST_BYTES + 2 * TAG_BYTES);
  }

  /** A UDP packet to the discard port, with no addresses, as near to so many bytes as can be. */
  public static Frame udp(int bytes) {
    Frame frame = of(UDP, bytes);
    int ipBytes = frame.length() - LEAST_BYTES;
    return frame.with(Field.IPV4_LENGTH, ipBytes).with(Field.UDP_LENGTH, ipBytes - IPV4_BYTES);
  }

  public static boolean isTag(int type) {
    return type == VLAN || type == SERVICE_TAG;
  }

  public int length() {
    return length;
  }

  public byte[] bytes() {
    return Arrays.copyOf(head, length);
  }

  public MacAddress destination() {
    return new MacAddress(get(Field.ETH_DST));
  }

  public MacAddress source() {
    return new MacAddress(get(Field.ETH_SRC));
  }

  /** The type that follows the addresses, which is a tag's if there is one. */
  public int type() {
    return word(TYPE_AT);
  }

  /** All that follows that type. */
  public ByteBuffer payload() {
    return ByteBuffer.wrap(bytes(), LEAST_BYTES, length - LEAST_BYTES).slice();
  }

  public Frame to(MacAddress destination) {
    return with(Field.ETH_DST, destination.value());
  }

  public boolean has(Field field) {
    return firstBit(field) != ABSENT;
  }

  public long get(Field field) {
    int first = firstBit(field);
    if (first == ABSENT) {
      return 0;
    }
    int end = first + field.bits;
    long value = (covering(first, end) >>> (-end & 7)) & lowBits(field.bits);
    return field == Field.VLAN_VID ? value | Field.VLAN_PRESENT : value;
  }

  /** Keeps IPv4's header checksum right, but not those of TCP, UDP or ICMP. */
  public Frame with(Field field, long value) {
    int first = firstBit(field);
    if (first == ABSENT) {
      return this;
    }
    int end = first + field.bits;
    long mask = lowBits(field.bits) << (-end & 7);
    long changed = (covering(first, end) & ~mask) | ((value << (-end & 7)) & mask);
    Frame copy = new Frame(head.clone(), length);
    for (int at = (end - 1) / Byte.SIZE; at >= first / Byte.SIZE; at--) {
      copy.head[at] = (byte) changed;
      changed >>>= Byte.SIZE;
    }
    if ((field.header == Header.IP || field.header == Header.IPV4) && is(Header.IPV4)) {
      copy.mendChecksum();
    }
    return copy;
  }

  /** The new tag copies the one under it, if there is one. */
  public Frame withTag(int type) {
    ByteBuffer out = ByteBuffer.allocate(head.length + TAG_BYTES).put(head, 0, TYPE_AT);
    out.putShort((short) type).putShort((short) (isTagged() ? word(TYPE_AT + 2) : 0));
    return new Frame(out.put(head, TYPE_AT, out.remaining()).array(), length + TAG_BYTES);
  }

  public Frame withoutTag() {
    if (!isTagged()) {
      return this;
    }
    ByteBuffer out = ByteBuffer.allocate(head.length - TAG_BYTES).put(head, 0, TYPE_AT);
    out.put(head, TYPE_AT + TAG_BYTES, out.remaining());
    return new Frame(out.array(), length - TAG_BYTES);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Frame that && length == that.length && Arrays.equals(head, that.head);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(head);
  }

  @Override
  public String toString() {
    return "%s > %s, type 0x%04x, %d bytes".formatted(source(), destination(), type(), length);
  }

  private void mendChecksum() {
    int start = typeAt + 2;
    int sum = 0;
    for (int at = start; at < Math.min(head.length - 1, start + ipv4Bytes()); at += 2) {
      sum += at == start + CHECKSUM_AT ? 0 : word(at);
    }
    sum = (sum & 0xffff) + (sum >>> 16);
    ByteBuffer.wrap(head).putShort(start + CHECKSUM_AT, (short) ~(sum + (sum >>> 16)));
  }

  private int firstBit(Field field) {
    int start = startOf(field.header);
    int first = Byte.SIZE * start + field.firstBit(field.header == Header.IP && is(Header.IPV6));
    return start == ABSENT || first + field.bits > Byte.SIZE * head.length ? ABSENT : first;
  }

  private int startOf(Header header) {
    return switch (header) {
      case CONTEXT -> ABSENT;
      case ETHERNET -> 0;
      case VLAN -> isTagged() ? TYPE_AT + 2 : ABSENT;
      case TYPE -> typeAt;
      case IP -> is(Header.IPV4) || is(Header.IPV6) ? typeAt + 2 : ABSENT;
      case IPV4, IPV6, ARP -> is(header) ? typeAt + 2 : ABSENT;
      case TCP, UDP, SCTP, ICMPV4, ICMPV6 ->
          get(Field.IP_PROTO) == header.number
              ? typeAt + 2 + (is(Header.IPV4) ? ipv4Bytes() : IPV6_BYTES)
              : ABSENT;
      case NEIGHBOUR -> {
        long type = get(Field.ICMPV6_TYPE);
        boolean discovers = type == Field.SOLICITATION || type == Field.ADVERTISEMENT;
        yield discovers ? startOf(Header.ICMPV6) : ABSENT;
      }
      case SOURCE_OPTION, TARGET_OPTION -> startOfOption(header.number);
    };
  }

  /** An option starts with its type, and its length in units of 8 bytes. */
  private int startOfOption(int type) {
    int message = startOf(Header.NEIGHBOUR);
    int at = message + NEIGHBOUR_BYTES;
    while (message != ABSENT && at + 1 < head.length && head[at + 1] != 0) {
      if (head[at] == type) {
        return at;
      }
      at += Long.BYTES * (head[at + 1] & 0xff);
    }
    return ABSENT;
  }

  public int tagCount() {
    return (typeAt - TYPE_AT) / TAG_BYTES;
  }

  public boolean isTagged() {
    return typeAt > TYPE_AT;
  }

  /** Whether this header follows the type, and is not cut short. */
  private boolean is(Header network) {
    return word(typeAt) == network.number && typeAt + 2 + IPV4_BYTES <= head.length;
  }

  private int ipv4Bytes() {
    return Math.max(IPV4_BYTES, 4 * (head[typeAt + 2] & 0xf));
  }

  /** The bytes that hold these bits. No field lies in more than 8. */
  private long covering(int firstBit, int endBit) {
    long value = 0;
    for (int at = firstBit / Byte.SIZE; at * Byte.SIZE < endBit; at++) {
      value = (value << Byte.SIZE) | (head[at] & 0xff);
    }
    return value;
  }

  private int word(int at) {
    return ((head[at] & 0xff) << Byte.SIZE) | (head[at + 1] & 0xff);
  }

  private static long lowBits(int count) {
    return -1L >>> (Long.SIZE - count);
  }
}
