package frond.protocols.paths;

/** The two lengths that no route has. Real ones lie well between them, so sums do not overflow. */
public final class Lengths {
  /** No route; also the weight of a port that leads nowhere. */
  public static final long INFINITE = 1L << 62;

  /** No shortest route, because a negative cycle lies on the way. */
  public static final long UNBOUNDED = -INFINITE;

  /** In place of a port, where there is none. */
  public static final int NO_PORT = -1;

  private Lengths() {}
}
