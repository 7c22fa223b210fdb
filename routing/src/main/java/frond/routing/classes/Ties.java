package frond.routing.classes;

/**
 * How far the search for fewer classes may choose again among equally short routes.
 *
 * <p>Those of {@code shortest} may change freely, and those of {@code compact} only if the entries
 * grow neither in all nor at the fullest node. The same holds for {@code balanced} without sets on
 * up to 200 nodes, if the busiest link carries no more. No other tables' ties change.
 */
public enum Ties {
  /** Not at all: the routes are the point, as with tree labelling or another tool's tables. */
  FIXED,
  /** Only if the tables get no more entries, in all or at the fullest node. */
  KEEP_ENTRIES,
  /** Freely; the tables have an entry for each destination. */
  FREE
}
