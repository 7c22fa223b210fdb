package frond.emulator.hardware;

import frond.plan.Buffer;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The times and sizes that follow from a topology and its {@link Hardware}. */
public final class Dimensions {
  /** A fitted pool has this many buffers for each of its links, beside the link's round trip. */
  public static final int PACKETS_PER_LINK = 8;

  /** More packets than any pool can come to hold. */
  public static final int UNLIMITED = 1 << 30;

  private final Topology topology;
  private final Hardware hardware;
  private final double meanBytes;
  private final double[] timePerByte;
  private final long[] delays;
  private final double packetTime;

  public Dimensions(Topology topology, Hardware hardware) {
    this.topology = topology;
    this.hardware = hardware;
    meanBytes = hardware.packetSizes().mean();
    timePerByte =
        Arrays.stream(LinkProperties.bandwidths(topology))
            .map(stated -> timePerByteAt(hardware.bitsPerSecond().orElse(stated)))
            .toArray();
    delays =
        Arrays.stream(LinkProperties.delays(topology))
            .mapToLong(stated -> hardware.delay().orElseGet(() -> Time.ofSeconds(stated)))
            .toArray();
    packetTime = mostCommonPacketTime();
  }

  private double timePerByteAt(double bitsPerSecond) {
    double time = Byte.SIZE * (double) Time.SECOND / bitsPerSecond;
    if (time * hardware.packetSizes().smallest() < 1) {
      throw BadInputException.in(
          topology.name(), "a link is too fast to emulate: a packet must take at least 1 ps");
    }
    Time.checked(Math.round(time * PacketSizes.MOST_BYTES));
    return time;
  }

  public Topology topology() {
    return topology;
  }

  public Hardware hardware() {
    return hardware;
  }

  public double timePerByte(int channel) {
    return timePerByte[channel];
  }

  public long delay(int channel) {
    return delays[channel];
  }

  /**
   * The time in which a usual link sends a packet of mean size. That is one of the most common
   * speed, among the hosts' links if there are any, so one odd link does not change it.
   */
  public double packetTime() {
    return packetTime;
  }

  /** The unit of a node's load: the packet time of a host's fastest link, else the usual one. */
  public double packetTime(int node) {
    return topology.isHost(node) ? fastestPacketTime(node) : packetTime;
  }

  /** The least time in which a node can send a packet of mean size. */
  public double fastestPacketTime(int node) {
    return IntStream.range(0, topology.degree(node))
        .map(port -> topology.channel(node, port))
        .filter(topology::carries)
        .mapToDouble(this::packetTimeOn)
        .min()
        .orElse(packetTime);
  }

  public double slowestPacketTime() {
    return carrying().mapToDouble(this::packetTimeOn).max().orElse(packetTime);
  }

  public double packetTimeOn(int channel) {
    return meanBytes * timePerByte[channel];
  }

  /** Of speeds that are equally common, this takes the middle one, or the faster of two. */
  private double mostCommonPacketTime() {
    Map<Double, Long> counts =
        carrying()
            .filter(channel -> topology.isEndpoint(topology.tail(channel)))
            .mapToObj(this::packetTimeOn)
            .collect(Collectors.groupingBy(time -> time, Collectors.counting()));
    if (counts.isEmpty()) {
      return meanBytes * timePerByteAt(LinkProperties.DEFAULT_BITS_PER_SECOND);
    }
    Long most = Collections.max(counts.values());
    List<Double> times =
        counts.keySet().stream().filter(time -> most.equals(counts.get(time))).sorted().toList();
    return times.get((times.size() - 1) / 2);
  }

  /** The longest way over one link and back. */
  public long longestRoundTrip() {
    return carrying().mapToLong(this::roundTrip).max().orElse(0);
  }

  /** How many packets a buffer holds. A host takes all that comes. */
  public int capacity(Buffer buffer) {
    List<Integer> sizes = hardware.bufferSizes();
    if (topology.isHost(buffer.node())) {
      return UNLIMITED;
    }
    if (!sizes.isEmpty()) {
      return Math.min(UNLIMITED, sizes.get(Math.min(buffer.lane(), sizes.size() - 1)));
    }
    return Math.max(PACKETS_PER_LINK, packetsOverLinks(buffer, meanBytes, PACKETS_PER_LINK));
  }

  /** The most packets that can reach a buffer after it has sent a pause. */
  public int headroom(Buffer buffer) {
    // On each link one packet is half sent when the pause leaves, and one when it comes.
    return 1 + packetsOverLinks(buffer, hardware.packetSizes().smallest(), 2);
  }

  /** What the buffer's links carry in one round trip each, and {@code extra} more for each. */
  private int packetsOverLinks(Buffer buffer, double bytes, int extra) {
    IntStream ports =
        buffer.port() == Buffer.NODE_POOL
            ? IntStream.range(0, topology.degree(buffer.node()))
            : IntStream.of(buffer.port());
    double packets =
        ports
            .map(port -> topology.reverse(topology.channel(buffer.node(), port)))
            .filter(topology::carries)
            .mapToDouble(in -> extra + Math.ceil(roundTrip(in) / (bytes * timePerByte[in])))
            .sum();
    return (int) Math.min(UNLIMITED - 1, packets);
  }

  /** Credits and pauses go back in the time that packets take to come. */
  private long roundTrip(int channel) {
    return 2 * delays[channel];
  }

  private IntStream carrying() {
    return IntStream.range(0, delays.length).filter(topology::carries);
  }
}
