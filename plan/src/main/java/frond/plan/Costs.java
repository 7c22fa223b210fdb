package frond.plan;

import frond.topologies.model.LinkProperties;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;

/**
 * The channels' costs under a metric, as whole numbers, so that 0.1 + 0.2 ties with 0.3.
 *
 * <p>A <em>length</em> packs (cost, hops) into one number: lengths add along a route, and compare
 * by cost and then by hops. So every length is positive, and links of weight zero make no loop.
 *
 * <p>Weights are compared as exact decimals, so 0.1 + 0.2 ties with 0.3. Those with more digits
 * than fit beside the hops are rounded, to about 15 significant digits of their sum on a small
 * network and 12 on one of a million nodes.
 */
public final class Costs {
  /** The length of a route that does not exist. Adding a real length to it cannot overflow. */
  public static final long UNREACHABLE = 1L << 62;

  private final Topology topology;
  private final Metric metric;
  private final long[] lengths;
  private final int hopBits;
  private final double unitsPerOne;

  /** Refuses negative weights, and a metric of which the network states nothing. */
  public Costs(Topology topology, Metric metric) {
    this.topology = topology;
    this.metric = metric;
    double[] values = values(topology, metric);
    hopBits = Integer.SIZE - Integer.numberOfLeadingZeros(topology.nodeCount());
    unitsPerOne = unitsPerOne(values, (double) (1L << (Math.min(53, 61 - hopBits) - 1)));
    lengths = Arrays.stream(values).mapToLong(v -> (units(v) << hopBits) + 1).toArray();
  }

  private static double[] values(Topology topology, Metric metric) {
    if (metric == Metric.BANDWIDTH
        && topology.linkCount() > 0
        && !LinkProperties.hasBandwidths(topology)) {
      throw BadInputException.in(
          topology.name(), "`metric` bandwidth needs link bandwidths; it has none");
    }
    double[] values = metric.valuesOf(topology);
    for (int channel = 0; channel < values.length; channel++) {
      if (values[channel] < 0) {
        throw BadInputException.in(
            topology.name(),
            "the link from %s to %s has the negative weight %s, which tables cannot use"
                .formatted(
                    topology.nodeName(topology.tail(channel)),
                    topology.nodeName(topology.head(channel)),
                    values[channel]));
      }
    }
    return values;
  }

  /** The least power of ten that makes all values whole, or else the greatest that fits. */
  private static double unitsPerOne(double[] values, double mostUnitsInAll) {
    double largest = Arrays.stream(values).max().orElse(0);
    if (largest == 0) {
      return 1;
    }
    double totalOverLargest = Arrays.stream(values).map(value -> value / largest).sum();
    double room = Math.log10(mostUnitsInAll / totalOverLargest) - Math.log10(largest);
    int mostDigits = Math.min(300, (int) Math.floor(room));
    for (int digits = 0; digits < mostDigits; digits++) {
      double scale = StrictMath.pow(10, digits);
      if (Arrays.stream(values).allMatch(value -> Math.rint(value * scale) / scale == value)) {
        return scale;
      }
    }
    return StrictMath.pow(10, mostDigits);
  }

  private long units(double value) {
    return Math.round(value * unitsPerOne);
  }

  public Topology topology() {
    return topology;
  }

  public Metric metric() {
    return metric;
  }

  /** One hop over a channel, as a length. */
  public long length(int channel) {
    return lengths[channel];
  }

  /** The cost within the length of a route without loops, in whole units. */
  public long costOf(long length) {
    return length >> hopBits;
  }

  /** The hops within the length of a route without loops. */
  public int hopsOf(long length) {
    return (int) (length & ((1L << hopBits) - 1));
  }

  /** The cost within a length in the metric's own unit: hops, weight or seconds. */
  public double valueOf(long length) {
    return costOf(length) / unitsPerOne;
  }
}
