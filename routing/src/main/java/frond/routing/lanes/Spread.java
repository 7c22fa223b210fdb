package frond.routing.lanes;

/**
 * How evenly single paths load the links between switches.
 *
 * @param busiestLink the most routes from host to host on one direction of a link
 * @param worstShift the same when each host sends only to the one d places on in rack order, for
 *     the worst d
 */
public record Spread(int busiestLink, int worstShift) {
  /** A percent on the worst shift counts as this many on the busiest link. */
  static final double WEIGHT_OF_SHIFTS = 0.2;

  boolean isBetterThan(Spread other) {
    return score() < other.score();
  }

  private double score() {
    return busiestLink * StrictMath.pow(worstShift, WEIGHT_OF_SHIFTS);
  }
}
