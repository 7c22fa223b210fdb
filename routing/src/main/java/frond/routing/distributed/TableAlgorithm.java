package frond.routing.distributed;

import java.util.Locale;

/** How the nodes find their distances. */
public enum TableAlgorithm {
  CHANDY_MISRA,
  TOUEG,
  NETCHANGE;

  /** The name as users type it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
