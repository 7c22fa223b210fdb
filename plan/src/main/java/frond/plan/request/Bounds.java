package frond.plan.request;

import frond.topologies.support.BadInputException;

/**
 * What the {@code bounded} scheme must keep to. A bound on entries alone asks for the least
 * stretch; any bound on stretch asks for the fewest entries.
 *
 * @param maxEntries the most entries at any node
 * @param maxStretch the most stretch of any route
 * @param meanStretch the most stretch on average
 */
public record Bounds(int maxEntries, double maxStretch, double meanStretch) {
  public static final Bounds NONE =
      new Bounds(Integer.MAX_VALUE, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** What stands in where no bound is given. */
  public static final Bounds DEFAULT = NONE.withMaxStretch(3).withMeanStretch(1.1);

  public Bounds {
    if (maxEntries < 1) {
      throw new BadInputException("`maxEntries` must be at least 1, not " + maxEntries);
    }
    requireStretch("`maxStretch`", maxStretch);
    requireStretch("`meanStretch`", meanStretch);
  }

  private static void requireStretch(String option, double stretch) {
    if (Double.isNaN(stretch) || stretch < 1) {
      throw new BadInputException(option + " must be at least 1, not " + stretch);
    }
  }

  public Bounds withMaxEntries(int entries) {
    return new Bounds(entries, maxStretch, meanStretch);
  }

  public Bounds withMaxStretch(double stretch) {
    return new Bounds(maxEntries, stretch, meanStretch);
  }

  public Bounds withMeanStretch(double stretch) {
    return new Bounds(maxEntries, maxStretch, stretch);
  }

  public boolean limitsEntries() {
    return maxEntries < Integer.MAX_VALUE;
  }

  public boolean limitsStretch() {
    return Double.isFinite(maxStretch) || Double.isFinite(meanStretch);
  }
}
