package frond.routing.classes;

/** How far the search for fewer classes may choose again among equally short routes. */
public enum Ties {
  /** Not at all: the routes are the point, as with tree labelling or another tool's tables. */
  FIXED,
  /** Only if the tables get no more entries, in all or at the fullest node. */
  KEEP_ENTRIES,
  /** Freely; the tables have an entry for each destination. */
  FREE
}
