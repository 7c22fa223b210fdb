package frond.routing.scheme.balanced;

import frond.plan.PortSet;
import frond.routing.path.LengthGraph;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A choice of ports for each node and rack, and the loads that follow from them, kept exact as
 * choices change. A choice is a number: a port, or one of the node's sets from its degree upwards.
 */
final class Traffic {
  static final int BYTES_PER_PAIR = 2 * Character.BYTES + Float.BYTES;

  /** The choice where no packet asks. */
  static final int UNASKED = Character.MAX_VALUE;

  /** A set of ports with each one's share of the packets. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Split(PortSet ports, double[] shares) {
    static Split of(PortSet ports) {
      double sum = IntStream.range(0, ports.size()).map(ports::weight).sum();
      return new Split(
          ports,
          IntStream.range(0, ports.size()).mapToDouble(at -> ports.weight(at) / sum).toArray());
    }
  }

  private final ShortestArcs shortest;
  private final Racks racks;
  private final Core core;
  private final LengthGraph graph;
  private final char[][] choices; // by rack and node
  private final float[][] flows; // by rack and node: all that the node sends
  private final BitSet[] fixed; // by rack and node
  private final List<List<Split>> splits = new ArrayList<>(); // by node and choice
  private final List<Object2IntMap<PortSet>> numbers = new ArrayList<>(); // the inverse
  private final int[] homes; // by rack
  private final double[] loads; // by arc

  // The last trail, and the scratch space that makes one.
  private final int[] trailArcs;
  private final double[] trailShares;
  private final int[] queue;
  private final double[] arriving;
  private long steps;

  /** No packet asks yet. {@link #choose} for all that do, and then {@link #count}. */
  Traffic(ShortestArcs shortest) {
    this.shortest = shortest;
    racks = shortest.racks();
    core = racks.core();
    graph = core.graph();
    choices = new char[racks.count()][core.size()];
    flows = new float[racks.count()][core.size()];
    fixed = new BitSet[racks.count()];
    Arrays.setAll(fixed, rack -> new BitSet());
    clear();
    for (int node = 0; node < core.size(); node++) {
      splits.add(new ArrayList<>());
      numbers.add(new Object2IntOpenHashMap<>());
    }
    homes = racks.all().map(racks::home).toArray();
    loads = new double[core.arcCount()];
    trailArcs = new int[loads.length];
    trailShares = new double[loads.length];
    queue = new int[core.size()];
    arriving = new double[core.size()];
  }

  ShortestArcs shortest() {
    return shortest;
  }

  /** Opens all choices again. */
  void clear() {
    Arrays.stream(choices).forEach(row -> Arrays.fill(row, (char) UNASKED));
  }

  /** Sets a choice, of shortest ports, and leaves the loads as they are. */
  void choose(int node, int rack, PortSet ports) {
    choices[rack][node] = (char) number(node, ports);
  }

  /** Marks a choice as one that must stay. */
  void fix(int node, int rack) {
    fixed[rack].set(node);
  }

  boolean isFixed(int node, int rack) {
    return fixed[rack].get(node);
  }

  /** Works out all flows and loads afresh. */
  void count() {
    Arrays.fill(loads, 0);
    double[] sent = new double[core.size()];
    for (int rack = 0; rack < homes.length; rack++) {
      shortest.sent(rack, sent);
      int[] arcs = shortest.nearestFirst(rack);
      for (int at = arcs.length - 1; at >= 0; at--) {
        int node = core.tail(arcs[at]);
        double amount =
            sent[node] * share(node, choices[rack][node], arcs[at] - graph.firstChannel(node));
        flows[rack][node] = (float) sent[node];
        loads[arcs[at]] += amount;
        sent[graph.head(arcs[at])] += amount;
      }
    }
  }

  int choice(int node, int rack) {
    return choices[rack][node];
  }

  boolean isSet(int node, int choice) {
    return choice >= graph.degree(node) && choice != UNASKED;
  }

  PortSet ports(int node, int choice) {
    return isSet(node, choice) ? split(node, choice).ports() : PortSet.of(choice);
  }

  /** The share of a choice's packets that take a port. */
  double share(int node, int choice, int port) {
    if (!isSet(node, choice)) {
      return choice == port ? 1 : 0;
    }
    Split split = split(node, choice);
    int at = split.ports().indexOf(port);
    return at < 0 ? 0 : split.shares()[at];
  }

  private Split split(int node, int choice) {
    return splits.get(node).get(choice - graph.degree(node));
  }

  /** The choice of a set that is in use or has been, else {@link Core#NONE}. */
  int find(int node, PortSet ports) {
    return ports.size() == 1 ? ports.port(0) : numbers.get(node).getOrDefault(ports, Core.NONE);
  }

  /** Whether a node has numbers left for new sets. */
  boolean hasRoom(int node) {
    return graph.degree(node) + splits.get(node).size() < UNASKED;
  }

  private int number(int node, PortSet ports) {
    int choice = find(node, ports);
    if (choice == Core.NONE) {
      choice = graph.degree(node) + splits.get(node).size();
      splits.get(node).add(Split.of(ports));
      numbers.get(node).put(ports, choice);
    }
    return choice;
  }

  double flow(int node, int rack) {
    return flows[rack][node];
  }

  double load(int arc) {
    return loads[arc];
  }

  /** Changes a choice, and with it the flows and loads further on. */
  void divert(int node, int rack, PortSet ports) {
    int choice = number(node, ports);
    if (choice != choices[rack][node]) {
      carry(node, rack, -flows[rack][node]);
      choices[rack][node] = (char) choice;
      carry(node, rack, flows[rack][node]);
    }
  }

  private void carry(int node, int rack, double flow) {
    int length = flow == 0 ? 0 : trail(node, rack, choices[rack][node]);
    for (int at = 0; at < length; at++) {
      loads[trailArcs[at]] += flow * trailShares[at];
      flows[rack][graph.head(trailArcs[at])] += (float) (flow * trailShares[at]);
    }
  }

  /**
   * Follows a unit that a node sends to a rack by some choice, and counts the arcs that it takes.
   * All its paths have as many hops, so each node has all its share when its turn comes.
   */
  int trail(int start, int rack, int firstChoice) {
    int length = 0;
    int end = 1;
    queue[0] = start;
    arriving[start] = 1;
    for (int at = 0; at < end; at++) {
      int node = queue[at];
      double amount = arriving[node];
      arriving[node] = 0;
      if (node == homes[rack]) {
        break;
      }
      int choice = at == 0 ? firstChoice : choices[rack][node];
      Split split = choice < graph.degree(node) ? null : split(node, choice);
      for (int part = split == null ? 0 : split.shares().length - 1; part >= 0; part--) {
        int arc = graph.firstChannel(node) + (split == null ? choice : split.ports().port(part));
        int next = graph.head(arc);
        if (arriving[next] == 0) {
          queue[end++] = next;
        }
        trailArcs[length] = arc;
        // A share that rounded to nothing would put the node in the queue twice.
        trailShares[length] =
            split == null ? amount : Math.max(Double.MIN_NORMAL, amount * split.shares()[part]);
        arriving[next] += trailShares[length++];
      }
    }
    steps += length;
    return length;
  }

  int trailArc(int at) {
    return trailArcs[at];
  }

  double trailShare(int at) {
    return trailShares[at];
  }

  /** The arcs followed so far. */
  long steps() {
    return steps;
  }

  /** About how many entries the choices take: one wherever a node's choice changes. */
  long entries() {
    long entries = 0;
    for (int node = 0; node < core.size(); node++) {
      int first = UNASKED;
      int last = UNASKED;
      for (int rack = 0; rack < homes.length; rack++) {
        int choice = homes[rack] == node && racks.hasLeaves(rack) ? Core.NONE : choices[rack][node];
        if (choice != UNASKED && choice != last) {
          first = first == UNASKED ? choice : first;
          last = choice;
          entries++;
        }
      }
      entries -= first == last && first != UNASKED ? 1 : 0;
    }
    return entries;
  }

  /** All choices, to {@link #restore}. */
  char[][] saved() {
    return Arrays.stream(choices).map(char[]::clone).toArray(char[][]::new);
  }

  void restore(char[][] saved) {
    System.arraycopy(saved, 0, choices, 0, choices.length);
    count();
  }

  Racks.Row row(int node) {
    return rack -> choices[rack][node] == UNASKED ? null : ports(node, choices[rack][node]);
  }

  /** The racks at which a node's choice changes, or whether it is fixed. */
  IntStream changes(int node) {
    return racks
        .all()
        .filter(
            r ->
                r == 0
                    || choices[r][node] != choices[r - 1][node]
                    || isFixed(node, r) != isFixed(node, r - 1));
  }
}
