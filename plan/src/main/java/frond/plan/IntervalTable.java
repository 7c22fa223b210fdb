package frond.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** One node's table: cyclic intervals of labels, each with the port that leads to them. */
public final class IntervalTable {
  /** What {@link #lookup} answers for a label that no entry holds. */
  public static final int NO_PORT = -1;

  private static final int[] NONE = {};

  public static final IntervalTable EMPTY = new IntervalTable(new int[] {0}, new int[] {NO_PORT});

  /** The labels {@code [from, to)} round the circle; {@code from == to} is all of it. */
  public record Entry(int from, int to, int port) {
    public boolean contains(int label) {
      return from < to ? from <= label && label < to : from <= label || label < to;
    }
  }

  // Interval i runs from start(i) up to the next start, and the last wraps round to the first.
  private final int size;
  private final int[] starts; // ascending; empty if every start is its own index
  private final byte[] smallPorts; // the intervals' ports, if all fit in a byte
  private final int[] ports; // else these
  private final int entryCount;

  private IntervalTable(int[] starts, int[] ports) {
    size = starts.length;
    this.starts = starts[0] == 0 && starts[size - 1] == size - 1 ? NONE : starts.clone();
    int count = 0;
    int largest = 0;
    for (int port : ports) {
      count += port == NO_PORT ? 0 : 1;
      largest = Math.max(largest, port);
    }
    entryCount = count;
    boolean small = largest <= Byte.MAX_VALUE;
    this.ports = small ? NONE : ports.clone();
    smallPorts = new byte[small ? size : 0];
    for (int at = 0; at < smallPorts.length; at++) {
      smallPorts[at] = (byte) ports[at];
    }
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
    return starts.length == 0 ? EMPTY : new IntervalTable(starts, ports);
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
    return portOf(intervalOf(label));
  }

  private int intervalOf(int label) {
    if (starts.length == 0) {
      return Math.min(label, size - 1);
    }
    int found = Arrays.binarySearch(starts, label);
    int interval = found >= 0 ? found : -found - 2;
    return interval < 0 ? size - 1 : interval;
  }

  /**
   * The number of the interval that holds a label. For labels that come in order, the last answer
   * as {@code guess} makes this O(1).
   */
  public int intervalOf(int label, int guess) {
    if (guess + 2 < starts.length && starts[guess] <= label && label < starts[guess + 2]) {
      return label < starts[guess + 1] ? guess : guess + 1;
    }
    return intervalOf(label);
  }

  /** The port of an interval, or {@link #NO_PORT}. */
  public int portOf(int interval) {
    return interval < smallPorts.length ? smallPorts[interval] : ports[interval];
  }

  private int start(int interval) {
    return starts.length == 0 ? interval : starts[interval];
  }

  public int entryCount() {
    return entryCount;
  }

  /** The entries in order of their first labels. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>(entryCount);
    for (int at = 0; at < size; at++) {
      if (portOf(at) != NO_PORT) {
        entries.add(new Entry(start(at), start((at + 1) % size), portOf(at)));
      }
    }
    return entries;
  }

  /** Writes the port of every label into {@code portByLabel}, whose length is the circle's. */
  public void expandInto(int[] portByLabel) {
    expandInto(0, portByLabel);
  }

  /** Fills {@code portsOut} with the ports of the labels from {@code first} on. */
  public void expandInto(int first, int[] portsOut) {
    int interval = intervalOf(first);
    int next = first < start(0) ? 0 : interval + 1;
    for (int at = 0; at < portsOut.length; at++) {
      if (next < size && start(next) == first + at) {
        interval = next++;
      }
      portsOut[at] = portOf(interval);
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
