package frond.routing.scheme.balanced;

import java.util.Arrays;

/**
 * What the search makes small: a steep power of each arc's load over its limit, plus a price for
 * each entry. An arc that stays above its limit weighs more and more.
 */
final class Penalty {
  private static final double GROWTH = 1.4;

  /** As a share of an entry's price. */
  private static final double LEAST_GAIN = 0.01;

  private final Traffic traffic;
  private final double[] perLimit; // by arc
  private final double[] weights;
  private final double[] ceilings;
  private final double[] slopes;
  private final double[] slopeLoads; // the loads at which those were worked out
  private double scale = 1;
  private int squarings;
  private double entryPrice;
  private double setPrice;
  private double leastGain;

  Penalty(Traffic traffic, double[] limits) {
    this.traffic = traffic;
    perLimit = Arrays.stream(limits).map(limit -> 1 / limit).toArray();
    weights = new double[limits.length];
    ceilings = new double[limits.length];
    slopes = new double[limits.length];
    slopeLoads = new double[limits.length];
    forgive();
    Arrays.fill(ceilings, Double.POSITIVE_INFINITY);
  }

  /** The most that any arc carries, as a multiple of its limit. */
  double busiest() {
    double most = 0;
    for (int arc = 0; arc < perLimit.length; arc++) {
      most = Math.max(most, traffic.load(arc) * perLimit[arc]);
    }
    return most;
  }

  /**
   * The power becomes 2 to the {@code newSquarings}, and the busiest arc costs its weight. Call it
   * after the weights have changed.
   */
  void setSteepness(int newSquarings) {
    squarings = newSquarings;
    scale = 1 / Math.max(1, busiest());
    Arrays.fill(slopeLoads, Double.NaN);
  }

  /** An entry with a set costs {@code 1 + setSurcharge} times as much as one with a port. */
  void setPrices(double perEntry, double setSurcharge) {
    entryPrice = perEntry;
    setPrice = perEntry * setSurcharge;
    leastGain = LEAST_GAIN * perEntry;
  }

  /** Entries cost nothing, and it is a change that has this price. */
  void setPriceOfChange(double price) {
    setPrices(0, 0);
    leastGain = price;
  }

  /** What a change must gain to be made. */
  double leastGain() {
    return leastGain;
  }

  /** Adds weight to the arcs that carry over this multiple of their limits. */
  void pressOn(double level) {
    for (int arc = 0; arc < weights.length; arc++) {
      weights[arc] *= traffic.load(arc) * perLimit[arc] > level ? GROWTH : 1;
    }
  }

  void forgive() {
    Arrays.fill(weights, 1);
  }

  /** From now on no arc may rise above this multiple of its limit, or of its present load. */
  void setCeilings(double ofLimit, double ofLoad) {
    Arrays.setAll(
        ceilings,
        arc ->
            Math.min(
                ofLimit / perLimit[arc],
                ofLoad < Double.POSITIVE_INFINITY ? ofLoad * traffic.load(arc) : ofLoad));
  }

  boolean permits(int arc, double load) {
    return load <= ceilings[arc] || load <= traffic.load(arc) * (1 + 1e-9);
  }

  double of(int arc, double load) {
    double power = load * perLimit[arc] * scale;
    for (int step = 0; step < squarings; step++) {
      power *= power;
    }
    return weights[arc] * power;
  }

  /** What a little more load on an arc costs, by the unit. */
  double slope(int arc) {
    double load = traffic.load(arc);
    if (load != slopeLoads[arc]) {
      slopeLoads[arc] = load;
      slopes[arc] = load > 0 ? of(arc, load) * (1 << squarings) / load : 0;
    }
    return slopes[arc];
  }

  /** The same for all the arcs that a node's packets for a rack take if they leave by a port. */
  double slope(int node, int rack, int port) {
    int length = traffic.trail(node, rack, port);
    double sum = 0;
    for (int at = 0; at < length; at++) {
      sum += traffic.trailShare(at) * slope(traffic.trailArc(at));
    }
    return sum;
  }

  double limit(int arc) {
    return 1 / perLimit[arc];
  }

  double ofEntry(boolean hasSet) {
    return hasSet ? entryPrice + setPrice : entryPrice;
  }
}
