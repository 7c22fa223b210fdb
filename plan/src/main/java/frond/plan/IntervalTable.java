package frond.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One node's table: cyclic intervals of labels, each with the port or the ports that lead to them.
 *
 * <p>What an interval leads to is one number, its <em>next hop</em>: a port, {@link #NO_PORT}, or
 * the code of one of the table's {@link #groups}, which are its distinct sets of several ports.
 */
public final class IntervalTable {
  /** The next hop of a label that no entry holds. */
  public static final int NO_PORT = -1;

  private static final int[] NONE = {};

  public static final IntervalTable EMPTY =
      new IntervalTable(new int[] {0}, new int[] {NO_PORT}, List.of());

  /** The labels {@code [from, to)} round the circle; {@code from == to} is all of it. */
  public record Entry(int from, int to, PortSet ports) {
    public Entry(int from, int to, int port) {
      this(from, to, PortSet.of(port));
    }

    public boolean contains(int label) {
      return from < to ? from <= label && label < to : from <= label || label < to;
    }

    /** The port of an entry that has only one. */
    public int port() {
      if (ports.size() > 1) {
        throw new IllegalStateException("an entry with the ports " + ports);
      }
      return ports.port(0);
    }
  }

  // Interval i runs from start(i) up to the next start, and the last wraps round to the first.
  private final int size;
  private final int[] starts; // ascending; empty if every start is its own index
  private final byte[] smallHops; // the intervals' next hops, if all fit in a byte
  private final int[] hops; // else these
  private final List<PortSet> groups;
  private final int entryCount;

  private IntervalTable(int[] starts, int[] hops, List<PortSet> groups) {
    size = starts.length;
    this.starts = starts[0] == 0 && starts[size - 1] == size - 1 ? NONE : starts.clone();
    this.groups = groups;
    int count = 0;
    boolean small = true;
    for (int hop : hops) {
      count += hop == NO_PORT ? 0 : 1;
      small &= hop == (byte) hop;
    }
    entryCount = count;
    this.hops = small ? NONE : hops.clone();
    smallHops = new byte[small ? size : 0];
    for (int at = 0; at < smallHops.length; at++) {
      smallHops[at] = (byte) hops[at];
    }
  }

  /**
   * Cuts the circle at {@code starts}, which ascend. Interval i goes to {@code ports[i]}, which may
   * be {@link #NO_PORT}. Neighbouring intervals stay separate entries even if they share a port.
   */
  public static IntervalTable cutAt(int[] starts, int[] ports) {
    return cutAt(starts, ports, List.of());
  }

  private static IntervalTable cutAt(int[] starts, int[] hops, List<PortSet> groups) {
    if (starts.length != hops.length) {
      throw new IllegalArgumentException(starts.length + " starts for " + hops.length + " ports");
    }
    for (int at = 1; at < starts.length; at++) {
      if (starts[at - 1] >= starts[at]) {
        throw new IllegalArgumentException("two entries hold the label " + starts[at]);
      }
    }
    return starts.length == 0 ? EMPTY : new IntervalTable(starts, hops, groups);
  }

  /** The table of these entries, in any order; they must not overlap. */
  public static IntervalTable of(List<Entry> entries) {
    List<Entry> sorted = new ArrayList<>(entries);
    sorted.sort(Comparator.comparingInt(Entry::from));
    IntArrayList starts = new IntArrayList();
    IntArrayList hops = new IntArrayList();
    Map<PortSet, Integer> groups = new LinkedHashMap<>();
    for (int at = 0; at < sorted.size(); at++) {
      Entry entry = sorted.get(at);
      int nextStart = sorted.get((at + 1) % sorted.size()).from();
      if (sorted.size() > 1 && entry.contains(nextStart)) {
        throw new IllegalArgumentException("two entries hold the label " + nextStart);
      }
      starts.add(entry.from());
      hops.add(
          entry.ports().size() == 1
              ? entry.port()
              : groups.computeIfAbsent(entry.ports(), set -> NO_PORT - 1 - groups.size()));
      if (entry.to() != nextStart) {
        int gapAt = entry.to() < entry.from() ? 0 : starts.size();
        starts.add(gapAt, entry.to());
        hops.add(gapAt, NO_PORT);
      }
    }
    return cutAt(starts.toIntArray(), hops.toIntArray(), List.copyOf(groups.keySet()));
  }

  /** Whether a next hop stands for several ports. */
  public static boolean isGroup(int hop) {
    return hop < NO_PORT;
  }

  /** The ports of a next hop that {@link #isGroup}. */
  public PortSet group(int hop) {
    return groups.get(groupIndex(hop));
  }

  /** The ports of any next hop but {@link #NO_PORT}. */
  public PortSet ports(int hop) {
    return isGroup(hop) ? group(hop) : PortSet.of(hop);
  }

  /** Whether a port is among those of a next hop. */
  public boolean offers(int hop, int port) {
    return isGroup(hop) ? group(hop).contains(port) : hop == port;
  }

  /** The place in {@link #groups} of a next hop that {@link #isGroup}. */
  public static int groupIndex(int hop) {
    return NO_PORT - 1 - hop;
  }

  /** The lowest port of a next hop, or {@link #NO_PORT}. */
  public int firstPort(int hop) {
    return isGroup(hop) ? group(hop).port(0) : hop;
  }

  /** The distinct sets of several ports, in the order of their first entries. */
  public List<PortSet> groups() {
    return groups;
  }

  /** The next hop for a label. O(log entries), and allocates nothing. */
  public int lookup(int label) {
    return hopOf(intervalOf(label));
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
    if (guess < starts.length
        && starts[guess] <= label
        && (guess + 1 == size || label < starts[guess + 1])) {
      return guess;
    }
    return intervalOf(label);
  }

  /** The next hop of an interval. */
  public int hopOf(int interval) {
    return interval < smallHops.length ? smallHops[interval] : hops[interval];
  }

  private int start(int interval) {
    return starts.length == 0 ? interval : starts[interval];
  }

  /** The labels whose next hop differs from that of the label before, ascending. */
  public IntStream changes() {
    return IntStream.range(0, size)
        .filter(at -> hopOf(at) != hopOf((at == 0 ? size : at) - 1))
        .map(this::start);
  }

  public int entryCount() {
    return entryCount;
  }

  /** The entries in order of their first labels. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>(entryCount);
    for (int at = 0; at < size; at++) {
      int hop = hopOf(at);
      if (hop != NO_PORT) {
        entries.add(new Entry(start(at), start((at + 1) % size), ports(hop)));
      }
    }
    return entries;
  }

  /** Writes the next hop of every label into {@code hopByLabel}, whose length is the circle's. */
  public void expandInto(int[] hopByLabel) {
    int interval = intervalOf(0);
    int next = start(0) > 0 ? 0 : 1;
    for (int label = 0; label < hopByLabel.length; label++) {
      if (next < size && start(next) == label) {
        interval = next++;
      }
      hopByLabel[label] = hopOf(interval);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other == this
        || (other instanceof IntervalTable table && entries().equals(table.entries()));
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
