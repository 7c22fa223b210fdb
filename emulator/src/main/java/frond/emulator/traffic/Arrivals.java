package frond.emulator.traffic;

import frond.topologies.support.BadInputException;
import java.util.random.RandomGenerator;

/** How a source spaces its packets. Gaps are in packet times, and average 1 / load. */
public sealed interface Arrivals {

  /** The gap before a packet that is not within a burst. */
  double gap(double load, RandomGenerator random);

  default double firstGap(double load, RandomGenerator random) {
    return gap(load, random);
  }

  /** Whether the next packet follows at once, for the same destination. */
  default boolean continuesBurst(RandomGenerator random) {
    return false;
  }

  /** A long count's variance over its mean, at most. That of Poisson arrivals is 1. */
  default double dispersion(double load) {
    return 1;
  }

  /** The gap within a burst, and the length of a slot: one packet time, unless load is above 1. */
  static double slot(double load) {
    return Math.min(1, 1 / load);
  }

  /** Gaps that are independent and exponential. */
  record Poisson() implements Arrivals {
    @Override
    public double gap(double load, RandomGenerator random) {
      return random.nextExponential() / load;
    }
  }

  /** Even gaps, from a random phase. */
  record Periodic() implements Arrivals {
    @Override
    public double gap(double load, RandomGenerator random) {
      return 1 / load;
    }

    @Override
    public double firstGap(double load, RandomGenerator random) {
      return random.nextDouble() / load;
    }
  }

  /** In each packet time, one packet with a chance of {@code load}. */
  record Bernoulli() implements Arrivals {
    @Override
    public double gap(double load, RandomGenerator random) {
      return load >= 1
          ? 1 / load
          : 1 + Math.floor(random.nextExponential() / -StrictMath.log1p(-load));
    }
  }

  /** On and off: bursts of geometric length at the speed of a link, and exponential silences. */
  record Bursts(double meanPackets) implements Arrivals {
    public Bursts {
      if (!(meanPackets >= 1 && Double.isFinite(meanPackets))) {
        throw new BadInputException("a burst has at least 1 packet, not " + meanPackets);
      }
    }

    @Override
    public double gap(double load, RandomGenerator random) {
      return slot(load) + random.nextExponential() * meanPackets * (1 / load - slot(load));
    }

    @Override
    public double dispersion(double load) {
      double silent = 1 - Math.min(1, load);
      return Math.max(1, (2 * meanPackets - 1) * silent * silent);
    }

    @Override
    public boolean continuesBurst(RandomGenerator random) {
      return random.nextDouble() * meanPackets >= 1;
    }
  }
}
