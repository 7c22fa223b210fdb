package frond.routing.distributed;

import frond.topologies.support.Spelling;

/** How the nodes find their distances. */
public enum TableAlgorithm {
  CHANDY_MISRA,
  TOUEG,
  NETCHANGE;

  /** The name as users type it. */
  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
