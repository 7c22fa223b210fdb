package frond.emulator.capture;

import frond.emulator.engine.Listener;
import frond.emulator.engine.Packet;
import frond.emulator.hardware.Time;
import frond.topologies.model.Topology;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Writes both directions of some links as a pcap file with times in nanoseconds. Each packet is
 * stamped when its sending starts, and cut after its first 64 bytes:
 *
 * <pre>
 * Ethernet  02:00:(far node)  02:00:(near node)
 * 802.1Q    priority = class mod 8, VLAN = tag + 1
 * IPv4      10.0.0.1 + source, 10.0.0.1 + destination, TTL = 255 - hops
 * UDP       port 9 (discard), then the packet's number in 8 bytes
 * </pre>
 *
 * Pauses and resumes are 802.1Qbb frames, stamped when they arrive.
 */
public final class Pcap implements Listener, Closeable {
  private static final int NANOSECOND_MAGIC = 0xa1b23c4d;
  private static final int ETHERNET = 1;
  private static final int KEPT_BYTES = 64;
  private static final int LINK_HEADER_BYTES = 18;
  private static final int IP_HEADER_BYTES = 20;
  private static final int FIRST_ADDRESS = 0x0a000001;
  private static final int PRIORITIES = 8;
  private static final int VLANS = 4094;
  private static final short DISCARD_PORT = 9;
  private static final byte UDP = 17;
  private static final byte[] PAUSE_ADDRESS = {0x01, (byte) 0x80, (byte) 0xc2, 0, 0, 0x01};

  private final Topology topology;
  private final BitSet links = new BitSet();
  private final OutputStream out;
  private final ByteBuffer header = ByteBuffer.allocate(24);
  private final ByteBuffer frame = ByteBuffer.allocate(KEPT_BYTES);

  public Pcap(Topology topology, List<Integer> links, OutputStream out) throws IOException {
    this.topology = topology;
    this.out = out;
    links.forEach(this.links::set);
    header.putInt(NANOSECOND_MAGIC).putShort((short) 2).putShort((short) 4).putLong(0);
    out.write(header.putInt(KEPT_BYTES).putInt(ETHERNET).array());
  }

  @Override
  public void sending(long time, Packet packet, int channel, long arrival) {
    if (!links.get(topology.linkOf(channel))) {
      return;
    }
    int length = Math.max(KEPT_BYTES, packet.bytes());
    int ipLength = Math.min(0xffff, length - LINK_HEADER_BYTES);
    putAddress(topology.head(channel));
    putAddress(topology.tail(channel));
    putShorts(0x8100, (packet.nextLane() % PRIORITIES << 13) | (packet.tag() % VLANS + 1), 0x0800);
    putShorts(0x4500, ipLength, (int) packet.id(), 0x4000);
    frame.put((byte) Math.max(1, 255 - packet.hops())).put(UDP);
    int checksumAt = frame.position();
    frame.putShort((short) 0);
    frame.putInt(FIRST_ADDRESS + packet.source()).putInt(FIRST_ADDRESS + packet.destination());
    frame.putShort(checksumAt, ipChecksum());
    putShorts(DISCARD_PORT, DISCARD_PORT, ipLength - IP_HEADER_BYTES, 0);
    frame.putLong(packet.id());
    writeFrame(time, length);
  }

  @Override
  public void paused(long time, int channel, int lane, boolean paused) {
    if (!links.get(topology.linkOf(channel))) {
      return;
    }
    frame.put(PAUSE_ADDRESS);
    putAddress(topology.head(channel));
    putShorts(0x8808, 0x0101, 1 << (lane % PRIORITIES));
    for (int priority = 0; priority < PRIORITIES; priority++) {
      putShorts(paused && priority == lane % PRIORITIES ? 0xffff : 0);
    }
    writeFrame(time, KEPT_BYTES);
  }

  private void putAddress(int node) {
    frame.putShort((short) 0x0200).putInt(node);
  }

  private void putShorts(int... values) {
    for (int value : values) {
      frame.putShort((short) value);
    }
  }

  private short ipChecksum() {
    int sum = 0;
    for (int at = 0; at < IP_HEADER_BYTES; at += Short.BYTES) {
      sum += frame.getChar(LINK_HEADER_BYTES + at);
      sum = (sum & 0xffff) + (sum >> Short.SIZE);
    }
    return (short) ~sum;
  }

  private void writeFrame(long time, int length) {
    header.clear();
    header.putInt((int) (time / Time.SECOND)).putInt((int) (time % Time.SECOND / Time.NANOSECOND));
    header.putInt(KEPT_BYTES).putInt(length);
    try {
      out.write(header.array(), 0, header.position());
      out.write(frame.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Arrays.fill(frame.clear().array(), (byte) 0);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
