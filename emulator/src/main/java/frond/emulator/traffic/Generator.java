package frond.emulator.traffic;

import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.PacketSizes;
import frond.emulator.hardware.Time;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;

/**
 * One source's packets, made one at a time. When the network falls behind, the next packet's time
 * simply lies in the past, so a backlog takes no memory.
 */
public final class Generator {

  private final int node;
  private final int flowsPerPair;
  private final Pace pace;
  private final PacketSizes sizes;
  private final SplittableRandom random;
  private ToIntFunction<RandomGenerator> destinations;
  private OptionalInt port = OptionalInt.empty();
  private long bursts; // those that have ended; a lone packet is one
  private long start;
  private long left;
  private long dueAt;
  private int destination;
  private int bytes;

  /**
   * When a generator's packets come.
   *
   * @param closedLoop whether it waits for the network, and so has no backlog
   */
  record Pace(Arrivals arrivals, double load, double packetTime, boolean closedLoop) {
    /** Even gaps: at this load, or else at the speed of the node's fastest link. */
    static Pace even(Dimensions dimensions, int node, OptionalDouble load, boolean closedLoop) {
      double packetTime = dimensions.packetTime(node);
      double rate = load.orElseGet(() -> packetTime / dimensions.fastestPacketTime(node));
      return new Pace(new Arrivals.Periodic(), rate, packetTime, closedLoop);
    }
  }

  Generator(Pattern.Talker talker, Pace pace, PacketSizes sizes, SplittableRandom random) {
    node = talker.node();
    flowsPerPair = talker.flowsPerPair();
    destinations = talker.destinations();
    this.pace = pace;
    this.sizes = sizes;
    this.random = random;
    left = talker.packets();
    destination = destinations.applyAsInt(random);
    bytes = sizes.draw(random);
    postpone(pace.arrivals().firstGap(pace.load(), random));
  }

  void startAt(long time) {
    start = time;
    dueAt = time;
  }

  void usePort(OptionalInt number) {
    port = number;
  }

  /** Gives one that has sent all it had so many packets more, for one destination. */
  public void send(int to, long packets) {
    destinations = any -> to;
    destination = to;
    left = packets;
  }

  /**
   * Which of its pair's flows the next packet is in. A burst stays in one. This draws no random
   * number, so the packets are the same however many flows they are in.
   *
   * @param own a number that tells this generator from the others, for flows that name no port
   */
  public long flowId(long own) {
    long first = port.isPresent() ? port.getAsInt() : own;
    return flowsPerPair == 1
        ? first
        : first + (((HashCommon.murmurHash3(own + bursts) >>> 33) * flowsPerPair) >>> 31);
  }

  /** The time before which it is silent. */
  public long start() {
    return start;
  }

  /** How many packets it has still to offer. */
  public long left() {
    return left;
  }

  public int node() {
    return node;
  }

  /** The packets that it offers in one packet time. */
  public double load() {
    return pace.load();
  }

  /** The unit of its load. */
  public double packetTime() {
    return pace.packetTime();
  }

  /** The packets that it offers in this much time, on average. */
  public double packetsIn(double time) {
    return time * pace.load() / pace.packetTime();
  }

  /** Whether it waits for the network, and so has no backlog. */
  public boolean isClosedLoop() {
    return pace.closedLoop();
  }

  /** The variance of the work that it offers in a long time over its mean, in mean packets. */
  public double dispersion() {
    return pace.arrivals().dispersion(pace.load()) + sizes.relativeVariance();
  }

  public boolean hasNext() {
    return left > 0;
  }

  /** When the next packet is offered, if it is asked for no sooner than {@code now}. */
  public long dueAt(long now) {
    return pace.closedLoop() ? Math.max(now, dueAt) : dueAt;
  }

  public int destination() {
    return destination;
  }

  public int bytes() {
    return bytes;
  }

  /** About how many packets have been offered by now and not yet taken. */
  public double backlog(long now) {
    return Math.min((double) left, packetsIn((double) Math.max(0, now - dueAt(now))));
  }

  /** Moves on from a packet that was taken at this time. */
  public void advance(long now) {
    left--;
    dueAt = dueAt(now);
    if (pace.arrivals().continuesBurst(random)) {
      postpone(Arrivals.slot(pace.load()));
    } else {
      bursts++;
      destination = destinations.applyAsInt(random);
      postpone(pace.arrivals().gap(pace.load(), random));
    }
    bytes = sizes.draw(random);
  }

  private void postpone(double packetTimes) {
    long gap = Math.min((long) (packetTimes * pace.packetTime() + 0.5), Time.LIMIT + 1);
    dueAt = Math.min(dueAt + gap, Time.LIMIT + 1);
  }
}
