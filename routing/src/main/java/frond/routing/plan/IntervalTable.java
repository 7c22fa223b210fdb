package frond.routing.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** One node's table: cyclic intervals of labels, each with the port that leads to them. */
public final class IntervalTable {
  /** What {@link #lookup} answers for a label that no entry holds. */
  public static final int NO_PORT = -1;

  public static final IntervalTable EMPTY = new IntervalTable(new int[] {0}, new int[] {NO_PORT});

  /** The labels {@code [from, to)} round the circle; {@code from == to} is all of it. */
  public record Entry(int from, int to, int port) {
    public boolean contains(int label) {
      return from < to ? from <= label && label < to : from <= label || label < to;
    }
  }

  private final int[] starts; // ascending, never empty; the last interval wraps round to the first
  private final int[] ports; // ports[i] serves the labels from starts[i] up to the next start
  private final int entryCount;

  private IntervalTable(int[] starts, int[] ports) {
    this.starts = starts;
    this.ports = ports;
    int count = 0;
    for (int port : ports) {
      count += port == NO_PORT ? 0 : 1;
    }
    entryCount = count;
  }

  /**
   * Cuts the circle at {@code starts}, which ascend. Interval i goes to {@code ports[i]}, which may
   * be {@link #NO_PORT}. Neighbouring intervals stay separate entries even if they share a port.
   */
  public static IntervalTable cutAt(int[] starts, int[] ports) {
    if (starts.length != ports.length) {
      throw new IllegalArgumentException(starts.length + " starts for " + ports.length + " ports");
    }
    for (int at = 1; at < starts.length; at++) {
      if (starts[at - 1] >= starts[at]) {
        throw new IllegalArgumentException("two entries hold the label " + starts[at]);
      }
    }
    return starts.length == 0 ? EMPTY : new IntervalTable(starts.clone(), ports.clone());
  }

  /** The table of these entries, in any order; they must not overlap. */
  public static IntervalTable of(List<Entry> entries) {
    List<Entry> sorted = new ArrayList<>(entries);
    sorted.sort(Comparator.comparingInt(Entry::from));
    IntArrayList starts = new IntArrayList();
    IntArrayList ports = new IntArrayList();
    for (int at = 0; at < sorted.size(); at++) {
      Entry entry = sorted.get(at);
      int nextStart = sorted.get((at + 1) % sorted.size()).from();
      if (sorted.size() > 1 && entry.contains(nextStart)) {
        throw new IllegalArgumentException("two entries hold the label " + nextStart);
      }
      starts.add(entry.from());
      ports.add(entry.port());
      if (entry.to() != nextStart) {
        int gapAt = entry.to() < entry.from() ? 0 : starts.size();
        starts.add(gapAt, entry.to());
        ports.add(gapAt, NO_PORT);
      }
    }
    return cutAt(starts.toIntArray(), ports.toIntArray());
  }

  /** The port for a label, or {@link #NO_PORT}. O(log entries), and allocates nothing. */
  public int lookup(int label) {
    int found = Arrays.binarySearch(starts, label);
    int interval = found >= 0 ? found : -found - 2;
    return ports[interval < 0 ? ports.length - 1 : interval];
  }

  public int entryCount() {
    return entryCount;
  }

  /** The entries in order of their first labels. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>(entryCount);
    for (int at = 0; at < starts.length; at++) {
      if (ports[at] != NO_PORT) {
        entries.add(new Entry(starts[at], starts[(at + 1) % starts.length], ports[at]));
      }
    }
    return entries;
  }

  /** Writes the port of every label into {@code portByLabel}, whose length is the circle's. */
  public void expandInto(int[] portByLabel) {
    Arrays.fill(portByLabel, 0, starts[0], ports[ports.length - 1]);
    for (int at = 0; at < starts.length; at++) {
      int end = at + 1 < starts.length ? starts[at + 1] : portByLabel.length;
      Arrays.fill(portByLabel, starts[at], end, ports[at]);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof IntervalTable table && entries().equals(table.entries());
  }

  @Override
  public int hashCode() {
    return entries().hashCode();
  }

  @Override
  public String toString() {
    return entries().toString();
  }
}
