package frond.routing.scheme.order;

import frond.plan.IntervalTable;
import frond.routing.path.Batches;
import frond.routing.path.PortChoices;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Breaks one node's ties for the fewest intervals, given the order of the labels. Once one
 * destination's port is fixed, the circle is a line, on which it is best to make each interval as
 * long as it can be.
 */
public final class IntervalCover {
  private final IntPredicate leadsOut;
  private final PortChoices choices;
  private final int[] live; // the ports that serve the whole of the open interval
  private final int[] listed;
  private final int[] asked; // the places for which the node needs a port, starting after its own
  private int liveCount;

  private IntervalCover(PortChoices choices, IntPredicate leadsOut) {
    this.choices = choices;
    this.leadsOut = leadsOut;
    live = new int[choices.graph().mostPorts()];
    listed = new int[live.length];
    asked = new int[choices.graph().nodeCount()];
  }

  /**
   * Each node's table over the places of {@code order}. No interval spans the place of a node that
   * {@code leadsOut} accepts.
   */
  public static List<IntervalTable> tables(
      PortChoices choices, IntPredicate leadsOut, int[] order, Progress progress) {
    int[] places = new int[order.length];
    IntStream.range(0, order.length).forEach(place -> places[order[place]] = place);
    return new Batches("filling the tables", order.length, 8L * order.length, progress)
            .map(
                (from, to) -> {
                  IntervalCover cover = new IntervalCover(choices, leadsOut);
                  return Arrays.stream(places, from, to)
                      .mapToObj(place -> cover.table(order, place))
                      .toList();
                })
            .stream()
            .flatMap(List::stream)
            .toList();
  }

  private IntervalTable table(int[] order, int place) {
    int node = order[place];
    int count = 0;
    int pinned = 0;
    int fewestPorts = Integer.MAX_VALUE;
    for (int step = 1; step < order.length; step++) {
      int other = place + step < order.length ? place + step : place + step - order.length;
      int ports = choices.list(node, order[other], listed);
      if (ports > 0) {
        if (ports < fewestPorts) {
          fewestPorts = ports;
          pinned = count;
        }
        asked[count++] = other;
      }
    }
    if (count == 0) {
      return IntervalTable.EMPTY;
    }
    if (leadsOut.test(node)) {
      liveCount = choices.list(node, order[asked[0]], live);
      return sweep(node, order, 0, count, IntervalTable.NO_PORT);
    }
    choices.list(node, order[asked[pinned]], listed);
    int[] options = Arrays.copyOf(listed, fewestPorts);
    IntervalTable best = IntervalTable.EMPTY;
    for (int choice = 0; choice < options.length; choice++) {
      live[0] = options[(choice + node) % options.length];
      liveCount = 1;
      IntervalTable table = sweep(node, order, pinned, count, live[0]);
      best = choice == 0 || table.entryCount() < best.entryCount() ? table : best;
    }
    return best;
  }

  /**
   * Goes once round from {@code first}; the last interval joins the first if it can use its port.
   */
  private IntervalTable sweep(int node, int[] order, int first, int count, int firstPort) {
    IntArrayList starts = IntArrayList.of(asked[first]);
    IntArrayList ports = new IntArrayList();
    for (int step = 1; step < count; step++) {
      int place = asked[first + step < count ? first + step : first + step - count];
      if (!keepLive(node, order[place])) {
        ports.add(anyLive(node + ports.size()));
        starts.add(place);
        liveCount = choices.list(node, order[place], live);
      }
    }
    if (!ports.isEmpty() && Arrays.binarySearch(live, 0, liveCount, firstPort) >= 0) {
      starts.set(0, starts.popInt());
    } else {
      ports.add(anyLive(node + ports.size()));
    }
    return rotated(starts, ports);
  }

  /** Keeps the live ports that also serve this destination, unless none does. */
  private boolean keepLive(int node, int destination) {
    int kept = 0;
    for (int at = 0; at < liveCount; at++) {
      if (choices.allows(node, live[at], destination)) {
        live[kept++] = live[at];
      }
    }
    liveCount = kept > 0 ? kept : liveCount;
    return kept > 0;
  }

  /** Taking equal ports in turn costs no entry, and keeps all nodes from choosing the same one. */
  private int anyLive(int turn) {
    return live[turn % liveCount];
  }

  private static IntervalTable rotated(IntArrayList starts, IntArrayList ports) {
    int size = starts.size();
    int least = 0;
    for (int at = 1; at < size; at++) {
      least = starts.getInt(at) < starts.getInt(least) ? at : least;
    }
    int[] sortedStarts = new int[size];
    int[] sortedPorts = new int[size];
    for (int at = 0; at < size; at++) {
      sortedStarts[at] = starts.getInt((least + at) % size);
      sortedPorts[at] = ports.getInt((least + at) % size);
    }
    return IntervalTable.cutAt(sortedStarts, sortedPorts);
  }
}
