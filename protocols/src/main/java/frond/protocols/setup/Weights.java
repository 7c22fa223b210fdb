package frond.protocols.setup;

import frond.protocols.api.Input;
import frond.protocols.api.Option;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;

/**
 * The channels' weights, which may be negative, as whole units, so that sums are exact.
 *
 * <p>A <em>length</em> packs (units, hops) into one number that compares by units and then by hops.
 * So a cycle of weight zero is still a detour, and a walk shows how many hops it has.
 */
public final class Weights {
  public static final Option METRIC =
      new Option(
          "--metric",
          "NAME",
          "hops, cost, delay or bandwidth (default: cost, which is 1 if not given).");

  private static final int EXACT_BITS = 52; // what a double, and so an oracle, holds exactly

  private final Topology topology;
  private final long[] units;
  private final int decimals;
  private final int hopBits;

  public Weights(Topology topology, Input input) {
    this.topology = topology;
    Metric metric = input.choice(METRIC, Metric.COST);
    double[] values = metric.valuesOf(topology);
    if (metric == Metric.BANDWIDTH && !LinkProperties.hasBandwidths(topology)) {
      input.note(input.text() + " states no bandwidths, so every link weighs 1");
    }
    hopBits = Integer.SIZE - Integer.numberOfLeadingZeros(topology.nodeCount());
    // A walk of one hop for each node, all of the greatest weight, must fit.
    double room = Math.scalb(1.0, Math.min(EXACT_BITS, 60 - hopBits)) / (topology.nodeCount() + 1);
    double largest = Arrays.stream(values).map(Math::abs).max().orElse(0);
    int wanted = Arrays.stream(values).mapToInt(Weights::decimalsOf).max().orElse(0);
    decimals = (int) Math.min(wanted, Math.floor(Math.log10(room) - Math.log10(largest)));
    if (decimals < wanted && metric == Metric.COST) {
      input.note("weights are rounded to multiples of 1e" + -decimals + ", so that sums are exact");
    }
    units = Arrays.stream(values).mapToLong(this::toUnits).toArray();
  }

  private static int decimalsOf(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().scale();
  }

  private long toUnits(double value) {
    return BigDecimal.valueOf(value)
        .setScale(decimals, RoundingMode.HALF_EVEN)
        .unscaledValue()
        .longValueExact();
  }

  public Topology topology() {
    return topology;
  }

  public boolean anyNegative() {
    return Arrays.stream(units).anyMatch(unit -> unit < 0);
  }

  public long units(int channel) {
    return units[channel];
  }

  /** So many units as the user's own number: a whole one where it can be. */
  public Number valueOf(long someUnits) {
    BigDecimal value = BigDecimal.valueOf(someUnits, decimals).stripTrailingZeros();
    return value.scale() < 0 ? value.setScale(0) : value;
  }

  public long length(int channel) {
    return (units[channel] << hopBits) + 1;
  }

  public Number valueOfLength(long length) {
    return valueOf(length >> hopBits);
  }

  /** Whether a walk of this length has too many hops not to pass some node twice. */
  public boolean mustLoop(long length) {
    return (length & ((1L << hopBits) - 1)) >= topology.nodeCount();
  }
}
