package frond.routing.path;

import frond.routing.plan.IntervalTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/** Makes the shortest table out of stretches of labels. */
public final class Intervals {
  private Intervals() {}

  /**
   * Joins neighbouring stretches that share a port, also across the end of the circle.
   *
   * @param starts each stretch's first label, ascending. No packet may ask for a label before the
   *     first, so that the first interval can start at 0 and the last need not wrap.
   */
  public static IntervalTable joined(IntList starts, IntList ports) {
    IntArrayList keptStarts = new IntArrayList(starts.size());
    IntArrayList keptPorts = new IntArrayList(starts.size());
    for (int at = 0; at < starts.size(); at++) {
      if (at == 0 || ports.getInt(at) != keptPorts.topInt()) {
        keptStarts.add(at == 0 ? 0 : starts.getInt(at));
        keptPorts.add(ports.getInt(at));
      }
    }
    if (keptPorts.size() > 1 && keptPorts.getInt(0) == keptPorts.topInt()) {
      keptStarts.removeInt(0);
      keptPorts.removeInt(0);
    }
    return IntervalTable.cutAt(keptStarts.toIntArray(), keptPorts.toIntArray());
  }
}
