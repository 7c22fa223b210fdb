package frond.topologies.model;

import frond.topologies.model.Coordinates.Geographic;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Weight, delay and bandwidth for every channel, with the source's gaps filled in. */
public final class LinkProperties {
  /** The bandwidth of a network that states none. */
  public static final double DEFAULT_BITS_PER_SECOND = 10e9;

  private static final double FIBRE_METRES_PER_SECOND = 2e8;

  private LinkProperties() {}

  public static boolean hasWeights(Topology topology) {
    return channels(topology).anyMatch(channel -> topology.arc(channel).weight() != null);
  }

  /** Whether any link has a delay, stated or from the places of its ends. */
  public static boolean hasDelays(Topology topology) {
    return channels(topology).anyMatch(channel -> knownDelay(topology, channel) != null);
  }

  /** Weights by channel; 1 where none is stated. */
  public static double[] weights(Topology topology) {
    return filled(topology, channel -> topology.arc(channel).weight(), 1);
  }

  /** Seconds by channel: as stated, else by light in fibre, else the median of those, else 0. */
  public static double[] delays(Topology topology) {
    return filledWithMedian(topology, channel -> knownDelay(topology, channel), 0);
  }

  /** Bits a second by channel: as stated, else the median of those, else the default. */
  public static double[] bandwidths(Topology topology) {
    return filledWithMedian(
        topology, channel -> topology.arc(channel).bitsPerSecond(), DEFAULT_BITS_PER_SECOND);
  }

  public static boolean hasBandwidths(Topology topology) {
    return channels(topology).anyMatch(channel -> topology.arc(channel).bitsPerSecond() != null);
  }

  /**
   * Costs by channel as in OSPF: the reference bandwidth, here the fastest link's, over its own.
   */
  public static double[] bandwidthCosts(Topology topology) {
    double[] bandwidths = bandwidths(topology);
    double reference = Arrays.stream(bandwidths).max().orElse(1);
    return Arrays.stream(bandwidths).map(own -> reference / own).toArray();
  }

  private static @Nullable Double knownDelay(Topology topology, int channel) {
    Double stated = topology.arc(channel).delaySeconds();
    if (stated == null
        && topology.node(topology.tail(channel)).coordinates() instanceof Geographic from
        && topology.node(topology.head(channel)).coordinates() instanceof Geographic to) {
      return from.metresTo(to) / FIBRE_METRES_PER_SECOND;
    }
    return stated;
  }

  private static double[] filledWithMedian(
      Topology topology, IntFunction<@Nullable Double> known, double whenNoneIsKnown) {
    double[] values = filled(topology, known, Double.NaN);
    double[] sorted = Arrays.stream(values).filter(v -> !Double.isNaN(v)).sorted().toArray();
    double median = sorted.length == 0 ? whenNoneIsKnown : sorted[sorted.length / 2];
    return Arrays.stream(values).map(value -> Double.isNaN(value) ? median : value).toArray();
  }

  private static double[] filled(
      Topology topology, IntFunction<@Nullable Double> known, double otherwise) {
    double[] values = new double[topology.channelCount()];
    for (int channel = 0; channel < values.length; channel++) {
      Double value = known.apply(channel);
      values[channel] = value == null ? otherwise : value;
    }
    return values;
  }

  private static IntStream channels(Topology topology) {
    return IntStream.range(0, topology.channelCount());
  }
}
