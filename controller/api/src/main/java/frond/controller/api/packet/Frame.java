package frond.controller.api.packet;

import frond.openflow.net.IpAddress;
import frond.openflow.net.MacAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** An immutable Ethernet frame, without its checksum. */
public final class Frame {
  public static final int IPV4 = 0x0800;
  public static final int ARP = 0x0806;
  public static final int VLAN = 0x8100;
  public static final int IPV6 = 0x86dd;
  public static final int LLDP = 0x88cc;

  private static final int TYPE_AT = 12;
  private static final int HEADER = 14;
  private static final int TAG = 4;

  private final byte[] bytes; // at least a header, and a whole tag if the type promises one

  private Frame(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Empty if the bytes are too few for a header. */
  public static Optional<Frame> parse(byte[] bytes) {
    Frame frame = new Frame(bytes.clone());
    return bytes.length >= HEADER && (!frame.isTagged() || bytes.length >= HEADER + 2 * TAG)
        ? Optional.of(frame)
        : Optional.empty();
  }

  public static Frame of(MacAddress destination, MacAddress source, int type, byte[] payload) {
    ByteBuffer out = ByteBuffer.allocate(HEADER + payload.length);
    out.put(destination.bytes()).put(source.bytes()).putChar((char) type).put(payload);
    return new Frame(out.array());
  }

  public MacAddress destination() {
    return MacAddress.at(ByteBuffer.wrap(bytes), 0);
  }

  public MacAddress source() {
    return MacAddress.at(ByteBuffer.wrap(bytes), 6);
  }

  public int type() {
    return ByteBuffer.wrap(bytes).getChar(TYPE_AT);
  }

  public boolean isTagged() {
    return type() == VLAN;
  }

  /** All that follows the type. */
  public ByteBuffer payload() {
    return ByteBuffer.wrap(bytes, HEADER, bytes.length - HEADER).slice().asReadOnlyBuffer();
  }

  /** Where the IP packet in the frame is bound, if there is one. */
  public Optional<IpAddress> ipDestination() {
    ByteBuffer packet = payload();
    if (type() == IPV4 && packet.limit() >= 20) {
      return Optional.of(IpAddress.v4(packet.getInt(16)));
    }
    return type() == IPV6 && packet.limit() >= 40
        ? Optional.of(IpAddress.v6At(packet, 24))
        : Optional.empty();
  }

  /** The frame without its outer tag, if it has one. */
  public Frame untagged() {
    if (!isTagged()) {
      return this;
    }
    ByteBuffer out = ByteBuffer.allocate(bytes.length - TAG).put(bytes, 0, TYPE_AT);
    return new Frame(out.put(bytes, TYPE_AT + TAG, out.remaining()).array());
  }

  public Frame to(MacAddress destination) {
    return new Frame(ByteBuffer.wrap(bytes()).put(destination.bytes()).array());
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Frame frame && Arrays.equals(bytes, frame.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return "%s > %s, type 0x%04x, %d bytes"
        .formatted(source(), destination(), type(), bytes.length);
  }
}
