package frond.routing.distributed;

/** The table that each node makes of what it has learned. */
public enum TableShape {
  /** Shortest routes, with an entry for each destination. */
  PER_DESTINATION,
  /** Shortest routes, with ties broken for long intervals. */
  INTERVALS,
  /** Along the depth-first tree. Needs no distances, like the next. */
  TREE,
  /** The same tree, with its fronds. */
  TREE_WITH_FRONDS;

  boolean needsDistances() {
    return this == PER_DESTINATION || this == INTERVALS;
  }
}
