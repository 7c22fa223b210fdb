package frond.protocols.paths;

import frond.protocols.runtime.Notation;

/** The two lengths that no route has. Real ones lie well between them, so sums do not overflow. */
public final class Lengths {
  /** No route; also the weight of a port that leads nowhere. */
  public static final long INFINITE = 1L << 62;

  /** No shortest route, because a negative cycle lies on the way. */
  public static final long UNBOUNDED = -INFINITE;

  /** In place of a port, where there is none. */
  public static final int NO_PORT = -1;

  private Lengths() {}

  /**
   * How a length compares with a variable, such as "4 < d = 7". Two that weigh the same differ in
   * their hops, which the reader does not see.
   */
  static String compared(long length, String variable, long value, Notation say) {
    String amount = say.amount(length);
    String other = variable + " = " + say.amount(value);
    if (length != value && amount.equals(say.amount(value))) {
      return amount
          + " equals "
          + other
          + (length < value ? ", over fewer hops" : ", but over more hops");
    }
    return amount + (length < value ? " < " : length > value ? " > " : " equals ") + other;
  }
}
