package frond.openflow.emulated.datapath;

import frond.openflow.flow.Frame;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress;
import frond.openflow.wire.Fault;
import frond.openflow.wire.Messages;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** A switch's physical port: its settings, its state and its counters. */
public final class Port {
  private static final int PORT_DOWN = 1;
  private static final int NO_RECEIVE = 1 << 2;
  private static final int NO_FORWARD = 1 << 5;
  private static final int NO_PACKET_IN = 1 << 6;
  private static final int ALL_SETTINGS = PORT_DOWN | NO_RECEIVE | NO_FORWARD | NO_PACKET_IN;

  private static final int LINK_DOWN = 1;
  private static final int LIVE = 1 << 2;

  private static final int OTHER_RATE = 1 << 10;
  private static final int COPPER = 1 << 11;
  private static final int NAME_BYTES = 16;
  private static final int ERROR_COUNTERS = 6;

  private final PortNumber number;
  private final String name;
  private final long mac;
  private final int kilobitsPerSecond;
  private final long madeAt = System.nanoTime();
  private final long[] packetsSent = new long[Egress.CLASSES];
  private final long[] bytesSent = new long[Egress.CLASSES];
  private long packetsReceived;
  private long bytesReceived;
  private long droppedComing;
  private long droppedGoing;
  private int settings;
  private boolean linkUp = true;
  private boolean carrier = true;

  public Port(PortNumber number, String name, long mac, double bitsPerSecond) {
    this.number = number;
    this.name = name;
    this.mac = mac;
    kilobitsPerSecond = (int) Math.min(0xffff_ffffL, Math.round(bitsPerSecond / 1000));
  }

  public PortNumber number() {
    return number;
  }

  /** Whether the controller has left it switched on. */
  public boolean isEnabled() {
    return (settings & PORT_DOWN) == 0;
  }

  public boolean isLinkUp() {
    return linkUp;
  }

  void setLinkUp(boolean up) {
    linkUp = up;
  }

  /** Groups see the loss of a carrier at once, while the news of a link's state may be late. */
  public void setCarrier(boolean present) {
    carrier = present;
  }

  boolean isLive() {
    return isEnabled() && linkUp && carrier;
  }

  boolean receives() {
    return (settings & (PORT_DOWN | NO_RECEIVE)) == 0;
  }

  boolean forwards() {
    return (settings & (PORT_DOWN | NO_FORWARD)) == 0;
  }

  boolean reportsPackets() {
    return (settings & NO_PACKET_IN) == 0;
  }

  /** Follows a port-mod that is read up to the port's number. True if anything changes. */
  boolean configure(ByteBuf request) {
    Fault.PORT_BAD_HW_ADDR.unless(request.skipBytes(Integer.BYTES).readLong() >>> 16 == mac);
    int wanted = request.readInt();
    int mask = request.readInt();
    Fault.PORT_BAD_CONFIG.unless((wanted & mask & ~ALL_SETTINGS) == 0);
    int before = settings;
    settings = (settings & ~mask) | (wanted & mask);
    return settings != before;
  }

  void reset() {
    settings = 0;
  }

  void countReceived(Frame frame) {
    packetsReceived++;
    bytesReceived += frame.length();
    droppedComing += receives() ? 0 : 1;
  }

  public void countSent(Egress egress) {
    if (linkUp) {
      packetsSent[egress.bufferClass()]++;
      bytesSent[egress.bufferClass()] += egress.frame().length();
    } else {
      droppedGoing++;
    }
  }

  ByteBuf writeDescription(ByteBuf out) {
    return out.writeInt(number.bits())
        .writeZero(Integer.BYTES)
        .writeLong(mac << 16)
        .writeBytes(Messages.text(name, NAME_BYTES))
        .writeInt(settings)
        .writeInt(linkUp ? LIVE : LINK_DOWN)
        .writeInt(rateFlag() | COPPER)
        .writeZero(3 * Integer.BYTES) // nothing is negotiated
        .writeInt(kilobitsPerSecond)
        .writeInt(kilobitsPerSecond);
  }

  /** The flag for full duplex at its speed. */
  private int rateFlag() {
    return switch (kilobitsPerSecond) {
      case 10_000 -> 1 << 1;
      case 100_000 -> 1 << 3;
      case 1_000_000 -> 1 << 5;
      case 10_000_000 -> 1 << 6;
      case 40_000_000 -> 1 << 7;
      case 100_000_000 -> 1 << 8;
      case 1_000_000_000 -> 1 << 9;
      default -> OTHER_RATE;
    };
  }

  void writeStatistics(ByteBuf out) {
    out.writeInt(number.bits())
        .writeZero(Integer.BYTES)
        .writeLong(packetsReceived)
        .writeLong(Arrays.stream(packetsSent).sum())
        .writeLong(bytesReceived)
        .writeLong(Arrays.stream(bytesSent).sum())
        .writeLong(droppedComing)
        .writeLong(droppedGoing)
        .writeZero(ERROR_COUNTERS * Long.BYTES)
        .writeLong(Messages.age(madeAt));
  }

  void writeStatistics(int queue, ByteBuf out) {
    out.writeInt(number.bits())
        .writeInt(queue)
        .writeLong(bytesSent[queue])
        .writeLong(packetsSent[queue])
        .writeZero(Long.BYTES) // errors
        .writeLong(Messages.age(madeAt));
  }
}
