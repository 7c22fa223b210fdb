package frond.routing.lanes;

import static frond.routing.lanes.SwitchGraph.NONE;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.path.Batches;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** For each host, the arc by which each switch sends to it. They form a tree into its home. */
final class Paths {
  final SwitchGraph graph;
  final int[][] next; // by host and switch; NONE at the home, and where there is no way
  private @Nullable Spread spread;

  Paths(SwitchGraph graph, int[][] next) {
    this.graph = graph;
    this.next = next;
  }

  /** The paths of routes that have no forwarding loop. */
  static Paths of(SwitchGraph graph, Routes routes) {
    int[][] next = new int[graph.hosts.length][graph.size];
    int[] labels = Arrays.stream(graph.hosts).map(routes::label).toArray();
    int[] portByLabel = new int[graph.topology.nodeCount()];
    for (int at = 0; at < graph.size; at++) {
      int node = graph.nodes[at];
      routes.table(node).expandInto(portByLabel);
      int[] arcByPort = new int[graph.topology.degree(node)];
      Arrays.fill(arcByPort, NONE);
      graph.arcsOf(at).forEach(arc -> arcByPort[graph.topology.portOut(graph.channels[arc])] = arc);
      for (int host = 0; host < next.length; host++) {
        int port = portByLabel[labels[host]];
        next[host][at] =
            at == graph.home[host] || port == IntervalTable.NO_PORT ? NONE : arcByPort[port];
      }
    }
    return new Paths(graph, next);
  }

  /** The same labels, with these paths in place of the routes' own between switches. */
  Routes replace(Routes routes) {
    int[] byLabel = Arrays.stream(graph.hosts).map(routes::label).sorted().toArray();
    List<IntervalTable> tables = new ArrayList<>();
    for (int node = 0; node < graph.numbers.length; node++) {
      tables.add(graph.numbers[node] == NONE ? routes.table(node) : table(routes, node, byLabel));
    }
    return routes.withTables(tables);
  }

  private IntervalTable table(Routes routes, int node, int[] labels) {
    IntArrayList starts = new IntArrayList();
    IntArrayList ports = new IntArrayList();
    for (int label : labels) {
      int host = routes.nodeWithLabel(label);
      int arc = next[graph.hostNumbers[host]][graph.numbers[node]];
      int port =
          arc == NONE ? routes.port(node, host) : graph.topology.portOut(graph.channels[arc]);
      if (host != node && (ports.isEmpty() || port != ports.topInt())) {
        starts.add(label);
        ports.add(port);
      }
    }
    return IntervalTable.cutAt(starts.toIntArray(), ports.toIntArray());
  }

  Paths copy() {
    return new Paths(graph, Arrays.stream(next).map(int[]::clone).toArray(int[][]::new));
  }

  /** Fills in how many hosts send to one through each switch, its home apart. */
  void countSenders(int host, int[] senders) {
    int[] row = next[host];
    Arrays.fill(senders, 0);
    for (int source = 0; source < row.length; source++) {
      int count = graph.hostsAt[source].length;
      for (int at = source; count > 0 && row[at] != NONE; at = graph.head[row[at]]) {
        senders[at] += count;
      }
    }
  }

  /** Adds every route's turns to the graph of its lane, which its destination's switch decides. */
  void countTurns(TurnGraph[] turns, int[] lanes) {
    int[] senders = new int[graph.size];
    for (int host = 0; host < next.length; host++) {
      int[] row = next[host];
      countSenders(host, senders);
      for (int at = 0; at < row.length; at++) {
        if (senders[at] > 0 && row[graph.head[row[at]]] != NONE) {
          turns[lanes[graph.home[host]]].count(row[at], row[graph.head[row[at]]], senders[at]);
        }
      }
    }
  }

  /** By arc, the routes on it. */
  int[] loads() {
    int[] loads = new int[graph.arcCount()];
    int[] senders = new int[graph.size];
    for (int host = 0; host < next.length; host++) {
      countSenders(host, senders);
      for (int at = 0; at < senders.length; at++) {
        if (senders[at] > 0) {
          loads[next[host][at]] += senders[at];
        }
      }
    }
    return loads;
  }

  /** Measured once, so ask only of paths that no search changes any more. */
  Spread spread() {
    if (spread == null) {
      spread = measure();
    }
    return spread;
  }

  private Spread measure() {
    Batches shifts = new Batches("", next.length, 4L * next.length, Progress.NONE);
    return new Spread(
        Arrays.stream(loads()).max().orElse(0),
        Collections.max(
            shifts.map((from, to) -> IntStream.range(from, to).map(this::worst).max().orElse(0))));
  }

  private int worst(int shift) {
    int[] flows = new int[graph.arcCount()];
    int[] head = graph.head;
    int worst = 0;
    for (int source = 0, host = shift; source < next.length; source++, host++) {
      int[] row = next[host < next.length ? host : host - next.length];
      for (int arc = row[graph.home[source]]; arc != NONE; arc = row[head[arc]]) {
        worst = Math.max(worst, ++flows[arc]);
      }
    }
    return worst;
  }

  /** Whether a switch's whole path to a host is the same here and there. */
  boolean agree(Paths other, int host, int from) {
    int at = from;
    while (next[host][at] != NONE && next[host][at] == other.next[host][at]) {
      at = graph.head[next[host][at]];
    }
    return next[host][at] == NONE;
  }

  /** Each host takes the tree of a later one on its switch, which needs no new turn. */
  Paths rotated(int places) {
    int[][] rows = new int[next.length][];
    for (int[] rack : graph.hostsAt) {
      for (int at = 0; at < rack.length; at++) {
        rows[rack[at]] = next[rack[(at + places) % rack.length]].clone();
      }
    }
    return new Paths(graph, rows);
  }
}
