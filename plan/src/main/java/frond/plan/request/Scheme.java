package frond.plan.request;

import frond.topologies.support.Spelling;

/** The ways to label nodes and fill their tables. */
public enum Scheme {
  /** Shortest routes, with an entry for each destination. */
  SHORTEST,
  /** Shortest routes, with labels and ties chosen for the fewest entries. */
  COMPACT,
  /** Shortest routes and few entries, with sets of ports where they unload the busiest link. */
  BALANCED,
  /** Routes along one spanning tree, with one interval for each of its channels. */
  TREE,
  /** Depth-first interval labelling: one interval for each channel. */
  ILS,
  /** Longer routes for smaller tables, within stated bounds. */
  BOUNDED,
  /** A baseline: all shortest ports, with an entry for each destination. */
  ECMP,
  /** A baseline: routes that climb towards a root and then descend, which need one class. */
  UPDOWN;

  /** Whether labels come from a tree. */
  public boolean hasRoot() {
    return this == TREE || this == ILS;
  }

  /** Whether routes depend on a root, so that after a failure all are made anew. */
  public boolean takesRoot() {
    return hasRoot() || this == UPDOWN;
  }

  /** The name as users type it. */
  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
