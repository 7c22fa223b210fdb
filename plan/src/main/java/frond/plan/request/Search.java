package frond.plan.request;

import frond.topologies.support.BadInputException;
import java.util.SplittableRandom;

/**
 * How hard to search. Work is counted in steps, never by the clock, so the same seed and effort
 * give the same result on any machine.
 *
 * @param effort the work as a multiple of the default; 0 takes the first answer
 */
public record Search(long seed, double effort) {
  public static final Search DEFAULT = new Search(1, 1);

  private static final double MOST_EFFORT = 1e6;

  public Search {
    if (Double.isNaN(effort) || effort < 0 || effort > MOST_EFFORT) {
      throw new BadInputException("`effort` must be from 0 to 1000000, not " + effort);
    }
  }

  /** The steps allowed to work that takes so many at the default effort. */
  public long steps(double byDefault) {
    return (long) (effort * byDefault);
  }

  /** The random numbers of one of several independent strands of a search. */
  public SplittableRandom random(long strand) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + strand).split();
  }
}
