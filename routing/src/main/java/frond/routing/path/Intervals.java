package frond.routing.path;

import frond.plan.IntervalTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongList;

/** Makes the shortest table out of cuts in the circle of labels. */
public final class Intervals {
  private Intervals() {}

  /** From this label on, up to the next cut, packets take this port. Cuts sort by label. */
  public static long cut(int label, int port) {
    return ((long) label << Integer.SIZE) | port;
  }

  public static int label(long cut) {
    return (int) (cut >> Integer.SIZE);
  }

  public static int port(long cut) {
    return (int) cut;
  }

  /**
   * Sorts the cuts, and joins neighbouring stretches that share a port, also across the end of the
   * circle. No packet may ask for a label before the first cut, so that the first interval can
   * start at 0 and the last need not wrap.
   */
  public static IntervalTable ofCuts(LongList cuts) {
    cuts.unstableSort(null);
    IntArrayList starts = new IntArrayList(cuts.size());
    IntArrayList ports = new IntArrayList(cuts.size());
    for (int at = 0; at < cuts.size(); at++) {
      long cut = cuts.getLong(at);
      if (at == 0 || port(cut) != ports.topInt()) {
        starts.add(at == 0 ? 0 : label(cut));
        ports.add(port(cut));
      }
    }
    if (ports.size() > 1 && ports.getInt(0) == ports.topInt()) {
      starts.removeInt(0);
      ports.removeInt(0);
    }
    return IntervalTable.cutAt(starts.toIntArray(), ports.toIntArray());
  }
}
