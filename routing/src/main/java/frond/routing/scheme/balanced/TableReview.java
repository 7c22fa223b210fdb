package frond.routing.scheme.balanced;

import frond.plan.PortSet;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Improves one node's table while the others keep theirs. An interval may take other ports or
 * weights, give its head or its tail to a neighbour, be cut, or join the next. The slopes of the
 * {@link Penalty} say where that is worth a try, and {@link Spreading} says what it would do.
 */
final class TableReview {
  private static final int OWN = -2;

  /** The places {@code [from, to)}, and what a change to them would gain. */
  private record Change(int from, int to, PortSet ports, double gain) {}

  private final Traffic traffic;
  private final ShortestArcs shortest;
  private final Core core;
  private final Penalty penalty;
  private final Spreading spreading;

  private int node;
  private final int[] racks; // by place: those that the node has entries for, round the circle
  private int count;
  private final int[] listed;
  private final double[] costs;

  // By port: the run of places that it serves up to the one in hand, and what it would gain there.
  private final int[] runEnds;
  private final int[] runStarts;
  private final double[] runGains;
  private final double[] headGains;

  TableReview(Traffic traffic, Penalty penalty) {
    this.traffic = traffic;
    this.penalty = penalty;
    shortest = traffic.shortest();
    core = shortest.core();
    spreading = new Spreading(traffic, penalty);
    racks = new int[shortest.racks().count()];
    listed = new int[core.graph().mostPorts()];
    costs = new double[listed.length];
    runEnds = new int[listed.length];
    runStarts = new int[listed.length];
    runGains = new double[listed.length];
    headGains = new double[listed.length];
  }

  long steps() {
    return traffic.steps() + spreading.steps();
  }

  /** Goes once round a node's table. */
  void review(int newNode) {
    node = newNode;
    if (core.graph().degree(node) < 2 || !traffic.hasRoom(node)) {
      return;
    }
    listRacks();
    for (int from = 0; from < count; ) {
      int to = endOfInterval(from);
      Change best = choice(from) == OWN ? null : bestChange(from, to);
      if (best != null && traffic.hasRoom(node)) {
        for (int place = best.from(); place < best.to(); place++) {
          traffic.divert(node, racks[place], best.ports());
        }
      }
      from = best == null ? to : Math.max(from + 1, Math.min(to, best.to()));
    }
  }

  /** The list starts where an interval does. */
  private void listRacks() {
    count = 0;
    for (int rack = 0; rack < racks.length; rack++) {
      if (traffic.choice(node, rack) != Traffic.UNASKED
          || (shortest.racks().home(rack) == node && shortest.racks().hasLeaves(rack))) {
        racks[count++] = rack;
      }
    }
    int first = 0;
    while (first < count && choice(first) == choice(first - 1)) {
      first++;
    }
    int[] head = Arrays.copyOf(racks, first);
    System.arraycopy(racks, first, racks, 0, count - first);
    System.arraycopy(head, 0, racks, count - first, first);
  }

  private int choice(int place) {
    int choice = traffic.choice(node, racks[place < 0 ? count - 1 : place == count ? 0 : place]);
    return choice == Traffic.UNASKED ? OWN : choice;
  }

  private int endOfInterval(int from) {
    int to = from + 1;
    while (to < count && choice(to) == choice(from)) {
      to++;
    }
    return to;
  }

  private @Nullable Change bestChange(int from, int to) {
    Change[] parts = promisingParts(from, to);
    Change best = null;
    double hope = 0;
    for (Change part : parts) {
      hope = part == null ? hope : Math.max(hope, part.gain());
    }
    if (hope > penalty.leastGain() || mayGetCheaper(from, to)) {
      best = tried(from, to, null);
    }
    if (to < count && choice(to) != OWN) {
      best = tried(from, endOfInterval(to), best);
    }
    for (Change part : parts) {
      if (part != null) {
        best = triedInHalves(part, from, to, best);
      }
    }
    return best;
  }

  /** Whether an interval might do without its set, or without its entry. */
  private boolean mayGetCheaper(int from, int to) {
    return traffic.isSet(node, choice(from))
        || (to - from < count && (serves(choice(from - 1), from) || serves(choice(to), to - 1)));
  }

  private boolean serves(int choice, int place) {
    return choice != OWN
        && shortest.allows(node, traffic.ports(node, choice).port(0), racks[place]);
  }

  /** The slopes may promise more than a part can give, since all its load moves at once. */
  private @Nullable Change triedInHalves(Change part, int from, int to, @Nullable Change known) {
    Change best = known;
    boolean tail = part.to() == to && part.from() > from;
    int start = tail ? part.to() : part.from();
    int taker = tail ? choice(to) : choice(from - 1);
    boolean atEnd = tail || part.from() == from;
    int entries = !atEnd ? 2 : serves(taker, tail ? to - 1 : from) ? 0 : 1;
    double hope = part.gain() - Math.max(penalty.leastGain(), entries * penalty.ofEntry(false));
    for (int length = part.to() - part.from();
        length > 0 && hope > (best == null ? 0 : best.gain());
        length = length == 1 ? 0 : (length + 1) / 2) {
      Change before = best;
      if (length < to - from) {
        best = tail ? tried(start - length, start, best) : tried(start, start + length, best);
      }
      if (Objects.equals(best, before) && !Objects.equals(best, known)) {
        break;
      }
    }
    return best;
  }

  /** An interval's head, tail and any part that would gain most on one port, going by slopes. */
  private @Nullable Change[] promisingParts(int from, int to) {
    Change[] parts = new Change[3];
    Arrays.fill(runEnds, 0, core.graph().degree(node), Core.NONE);
    for (int place = from; place < to; place++) {
      int ports =
          traffic.isFixed(node, racks[place]) ? 0 : shortest.list(node, racks[place], listed);
      double now = price(racks[place], ports);
      for (int at = 0; at < ports; at++) {
        int port = listed[at];
        double gain = now - costs[at];
        boolean goesOn = runEnds[port] == place;
        headGains[port] = place == from ? gain : goesOn ? headGains[port] + gain : Double.NaN;
        if (!goesOn || runGains[port] <= 0) {
          runStarts[port] = place;
          runGains[port] = 0;
        }
        runGains[port] += gain;
        runEnds[port] = place + 1;
        offer(parts, 0, from, place + 1, port, headGains[port]);
        if (runStarts[port] > from) {
          offer(parts, place + 1 == to ? 1 : 2, runStarts[port], place + 1, port, runGains[port]);
        }
      }
    }
    return parts;
  }

  private static void offer(
      @Nullable Change[] parts, int kind, int from, int to, int port, double gain) {
    Change known = parts[kind];
    if (gain > (known == null ? 0 : known.gain())) {
      parts[kind] = new Change(from, to, PortSet.of(port), gain);
    }
  }

  /**
   * Puts the cost of a rack's flow by each listed port in {@link #costs}; gives the present one.
   */
  private double price(int rack, int ports) {
    double flow = ports > 1 ? traffic.flow(node, rack) : 0;
    double now = 0;
    for (int at = 0; at < ports; at++) {
      costs[at] = flow > 0 ? flow * penalty.slope(node, rack, listed[at]) : 0;
      now += costs[at] * traffic.share(node, traffic.choice(node, rack), listed[at]);
    }
    return now;
  }

  /** The best single entry for these places, if that beats what is known. */
  private @Nullable Change tried(int from, int to, @Nullable Change known) {
    int ports = commonPorts(from, to);
    if (ports == 0) {
      return known;
    }
    int[] common = Arrays.copyOf(listed, ports);
    spreading.takeUp(node, racks, from, to, common);
    double before = entries(from, to);
    double least = penalty.leastGain();
    double hope = before - spreading.bestCase();
    Change best = known;
    for (int option = -2; option < ports + 2; option++) {
      double toBeat = (best == null ? 0 : best.gain()) + least;
      PortSet set =
          option < ports || hope - entries(from, to, Core.NONE) > toBeat
              ? option(option, from, to, common)
              : null;
      double after =
          set == null ? Double.POSITIVE_INFINITY : entries(from, to, traffic.find(node, set));
      if (set != null && hope - after > toBeat) {
        double gain = before - after - spreading.change(set);
        best = gain > toBeat ? new Change(from, to, set, gain) : best;
      }
    }
    return best;
  }

  /** The neighbours' sets, from -2; then each port alone; then all alike, and the best weights. */
  private @Nullable PortSet option(int number, int from, int to, int[] common) {
    if (number < 0) {
      int neighbour = choice(number == -1 ? to : from - 1);
      return traffic.isSet(node, neighbour) ? traffic.ports(node, neighbour) : null;
    }
    if (number < common.length) {
      return core.takesTurns() && isCrowded(common[number], from, to, common.length)
          ? null
          : PortSet.of(common[number]);
    }
    if (common.length == 1 || core.paths() == 1) {
      return null;
    }
    return number == common.length ? core.evenly(node, common) : spreading.bestSet();
  }

  /** Whether a port would serve over two of any so many hosts in a row, whose flows would meet. */
  private boolean isCrowded(int port, int from, int to, int row) {
    for (int first = to - row; first <= from; first++) {
      int served = to - from;
      for (int place = first; place < first + row; place++) {
        served +=
            (place < from || place >= to) && choice(Math.floorMod(place, count)) == port ? 1 : 0;
      }
      if (served > 2) {
        return true;
      }
    }
    return to - from > 2;
  }

  /** The price of the entries that start in these places, or just after them. */
  private double entries(int from, int to) {
    double sum =
        to - from == count
            ? entry(choice(from))
            : entryAt(choice(from - 1), choice(from)) + entryAt(choice(to - 1), choice(to));
    for (int place = from + 1; place < to; place++) {
      sum += entryAt(choice(place - 1), choice(place));
    }
    return sum;
  }

  /** The same if they all had one choice. */
  private double entries(int from, int to, int choice) {
    return to - from == count
        ? entry(choice)
        : entryAt(choice(from - 1), choice) + entryAt(choice, choice(to));
  }

  private double entryAt(int choiceBefore, int choice) {
    return choice == choiceBefore ? 0 : entry(choice);
  }

  /** A set that is new to the node has no number yet. */
  private double entry(int choice) {
    return penalty.ofEntry(choice == Core.NONE || traffic.isSet(node, choice));
  }

  /** Lists the ports that serve all these places, and counts them. */
  private int commonPorts(int from, int to) {
    int ports = shortest.list(node, racks[from], listed);
    for (int place = from; place < to && ports > 0; place++) {
      int kept = 0;
      for (int at = 0; at < ports && !traffic.isFixed(node, racks[place]); at++) {
        if (shortest.allows(node, listed[at], racks[place])) {
          listed[kept++] = listed[at];
        }
      }
      ports = kept;
    }
    return ports;
  }
}
