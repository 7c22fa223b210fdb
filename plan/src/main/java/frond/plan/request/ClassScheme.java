package frond.plan.request;

/** The ways to divide buffers into classes. */
public enum ClassScheme {
  /** One class, and the routes as they are: deadlock may be possible. */
  NONE,
  /** The structured buffer pool: after k hops, any of the levels 0 to k. */
  STRUCTURED,
  /** After k hops, class k exactly. */
  HOPS,
  /** A class for each destination. */
  DESTINATION,
  /** As few as can be found; a packet changes class only at listed turns. */
  FEWEST
}
