package frond.routing.lanes;

import static frond.routing.lanes.SwitchGraph.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A local search. One move gives one switch another arc towards one host, which takes along all
 * routes that pass there. It is made if it lowers the {@link Congestion} and its lane's {@link
 * TurnGraph} stays free of cycles. A turn that loses its last route makes room for others, so the
 * search is not bound to the rule under which it started.
 */
final class PathSearch {
  private static final double LEAST_GAIN = 1e-12;

  private final SwitchGraph graph;
  private final Paths paths;
  private final int[] lanes; // by the switch of the destination
  private final TurnGraph[] turnsByLane;
  private final Congestion congestion;
  private final Random random;
  private long steps;

  // The host whose tree is being changed.
  private int host;
  private int[] row = {};
  private final int[] senders;

  // The switch whose arc is being chosen: the shifts of its routes, and its path as it is.
  private final IntArrayList shifts = new IntArrayList();
  private final IntArrayList behind = new IntArrayList();
  private final int[] hopsTo; // by switch on that path, else NONE
  private final double[] savings; // by hops: of leaving the path up to there
  private final double[] costs; // by arc of the switch
  private final IntArrayList oldTurns = new IntArrayList(); // in, out and routes, for each
  private final IntArrayList newTurns = new IntArrayList();

  /** The turns hold those of the paths, and are sorted. Both change as the search goes on. */
  PathSearch(Paths paths, int[] lanes, TurnGraph[] turns, Random random) {
    this.paths = paths;
    this.lanes = lanes;
    this.random = random;
    graph = paths.graph;
    turnsByLane = turns;
    congestion = new Congestion(paths);
    senders = new int[graph.size];
    hopsTo = new int[graph.size];
    Arrays.fill(hopsTo, NONE);
    savings = new double[graph.size + 1];
    costs = new double[graph.arcCount()];
  }

  Spread spread() {
    return congestion.spread();
  }

  long steps() {
    return steps + Arrays.stream(turnsByLane).mapToLong(TurnGraph::steps).sum();
  }

  /** Offers each entry a move, until the steps reach a limit. Tells whether any route moved. */
  boolean sweep(int sharpness, long limit) {
    begin(sharpness);
    boolean moved = false;
    int[] switches = IntArrays.shuffle(IntStream.range(0, graph.size).toArray(), random);
    for (int each : IntArrays.shuffle(IntStream.range(0, graph.hosts.length).toArray(), random)) {
      if (steps() > limit) {
        break;
      }
      turnTo(each);
      for (int at : switches) {
        moved |= row[at] != NONE && move(at, false) && senders[at] > 0;
      }
    }
    return moved;
  }

  /** Moves each route that one of the others has too, if a way that is no longer is open to it. */
  void divergeFrom(List<Paths> others) {
    begin(2);
    for (int each = 0; each < graph.hosts.length; each++) {
      turnTo(each);
      for (int source : graph.searchFrom(graph.home[each]).order()) {
        if (graph.hostsAt[source].length > 0
            && row[source] != NONE
            && others.stream().anyMatch(other -> paths.agree(other, host, source))) {
          move(source, true);
        }
      }
    }
  }

  private void begin(int sharpness) {
    congestion.weigh(sharpness);
    Arrays.stream(turnsByLane).forEach(TurnGraph::forgetRefusals);
  }

  private void turnTo(int other) {
    host = other;
    row = paths.next[host];
    paths.countSenders(host, senders);
  }

  /**
   * Takes the best arc that closes no cycle: one that gains, or if forced, one that adds no hop.
   */
  private boolean move(int at, boolean forced) {
    gatherShifts(at);
    int hops = 0;
    for (int on = at; ; on = graph.head[row[on]]) {
      hopsTo[on] = hops;
      if (row[on] == NONE) {
        break;
      }
      savings[hops + 1] = savings[hops] - cost(row[on], -1);
      hops++;
    }
    double bar = forced ? Double.MAX_VALUE : -LEAST_GAIN;
    for (int arc = graph.first[at]; arc < graph.first[at + 1]; arc++) {
      costs[arc] = arc == row[at] ? Double.POSITIVE_INFINITY : costOfMove(arc, forced);
    }
    for (int on = at; on != NONE; on = row[on] == NONE ? NONE : graph.head[row[on]]) {
      hopsTo[on] = NONE;
    }
    while (true) {
      int best = graph.first[at];
      for (int arc = best; arc < graph.first[at + 1]; arc++) {
        best = costs[arc] < costs[best] ? arc : best;
      }
      if (costs[best] >= bar) {
        return false;
      }
      if (reroute(at, best)) {
        return true;
      }
      costs[best] = Double.POSITIVE_INFINITY;
    }
  }

  private void gatherShifts(int at) {
    shifts.clear();
    behind.clear();
    behind.add(at);
    while (shifts.size() < senders[at]) {
      int on = behind.popInt();
      for (int source : graph.hostsAt[on]) {
        shifts.add(congestion.shift(source, host));
      }
      if (senders[on] > graph.hostsAt[on].length) {
        for (int arc = graph.first[on]; arc < graph.first[on + 1]; arc++) {
          steps++;
          if (row[graph.head[arc]] == graph.reverse[arc] && senders[graph.head[arc]] > 0) {
            behind.add(graph.head[arc]);
          }
        }
      }
    }
  }

  /** A switch that no route passes chooses as for one route, so that it is ready for some. */
  private double cost(int arc, int sign) {
    steps += 2 + shifts.size();
    return shifts.isEmpty() ? sign * congestion.cost(arc, 1) : congestion.cost(arc, shifts, sign);
  }

  private double costOfMove(int first, boolean noLonger) {
    int hops = 1;
    int joins = graph.head[first];
    for (; hopsTo[joins] == NONE && row[joins] != NONE; joins = graph.head[row[joins]]) {
      hops++;
    }
    steps += hops;
    int replaced = hopsTo[joins];
    if (replaced <= 0 || ((noLonger || shifts.isEmpty()) && hops > replaced)) {
      return Double.POSITIVE_INFINITY;
    }
    double cost = -savings[replaced];
    for (int arc = first; hops > 0 && (noLonger || cost < 0); hops--, arc = row[graph.head[arc]]) {
      cost += cost(arc, 1);
    }
    return cost;
  }

  private boolean reroute(int at, int arc) {
    if (senders[at] > 0 && !exchangeTurns(at, arc)) {
      return false;
    }
    carry(row[at], -1);
    row[at] = arc;
    carry(arc, 1);
    return true;
  }

  private void carry(int first, int sign) {
    for (int arc = first; arc != NONE; arc = row[graph.head[arc]]) {
      steps += shifts.size();
      congestion.change(arc, shifts, sign);
      senders[graph.head[arc]] += sign * shifts.size();
    }
  }

  private boolean exchangeTurns(int at, int arc) {
    TurnGraph turns = turnsByLane[lanes[graph.home[host]]];
    listTurns(at, arc, newTurns);
    int[] fresh = newTurns.elements();
    for (int turn = 0; turn < newTurns.size(); turn += 3) {
      if (turns.wasRefused(fresh[turn], fresh[turn + 1])) {
        return false;
      }
    }
    listTurns(at, row[at], oldTurns);
    takeBack(turns, oldTurns, oldTurns.size());
    int added = add(turns, newTurns);
    if (added < newTurns.size()) {
      takeBack(turns, newTurns, added);
      add(turns, oldTurns);
    }
    return added == newTurns.size();
  }

  /** The turns of the routes through a switch, from there on, if they leave by an arc. */
  private void listTurns(int at, int first, IntArrayList list) {
    list.clear();
    for (int back = graph.first[at]; back < graph.first[at + 1]; back++) {
      if (row[graph.head[back]] == graph.reverse[back] && senders[graph.head[back]] > 0) {
        list.add(graph.reverse[back]);
        list.add(first);
        list.add(senders[graph.head[back]]);
      }
    }
    for (int arc = first; row[graph.head[arc]] != NONE; arc = row[graph.head[arc]]) {
      list.add(arc);
      list.add(row[graph.head[arc]]);
      list.add(senders[at]);
    }
    steps += list.size();
  }

  /** How far into the list the turns fitted. */
  private static int add(TurnGraph turns, IntArrayList list) {
    int[] all = list.elements();
    int turn = 0;
    while (turn < list.size() && turns.add(all[turn], all[turn + 1], all[turn + 2])) {
      turn += 3;
    }
    return turn;
  }

  private static void takeBack(TurnGraph turns, IntArrayList list, int end) {
    int[] all = list.elements();
    for (int turn = 0; turn < end; turn += 3) {
      turns.count(all[turn], all[turn + 1], -all[turn + 2]);
    }
  }
}
