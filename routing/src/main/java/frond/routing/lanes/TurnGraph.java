package frond.routing.lanes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * One lane's channel dependencies: how many routes turn from each arc into each next one. After
 * {@link #sort} it keeps the arcs in an order that all turns follow, and refuses a turn that would
 * close a cycle (Marchetti-Spaccamela, Nanni and Rohnert, 1996).
 */
final class TurnGraph {
  private final SwitchGraph graph;
  private final int[] base; // the turn from arc a into arc b has the index base[a] + b
  private final int[] routes;
  private final boolean[] refused;
  private final int[] places; // by arc
  private final int[] order; // by place
  private final boolean[] reached;
  private final IntArrayList found = new IntArrayList();
  private long steps;

  TurnGraph(SwitchGraph graph) {
    this.graph = graph;
    base = new int[graph.arcCount()];
    int count = 0;
    for (int arc = 0; arc < base.length; arc++) {
      base[arc] = count - graph.first[graph.head[arc]];
      count += graph.first[graph.head[arc] + 1] - graph.first[graph.head[arc]];
    }
    routes = new int[count];
    refused = new boolean[count];
    places = new int[base.length];
    order = new int[base.length];
    reached = new boolean[base.length];
  }

  /** Changes a count without a check. */
  void count(int in, int out, int amount) {
    routes[base[in] + out] += amount;
  }

  /** Orders the arcs, unless the turns counted so far have a cycle. */
  boolean sort() {
    int[] waiting = new int[order.length];
    for (int in = 0; in < order.length; in++) {
      for (int out = graph.first[graph.head[in]]; out < graph.first[graph.head[in] + 1]; out++) {
        waiting[out] += routes[base[in] + out] > 0 ? 1 : 0;
      }
    }
    int count = 0;
    for (int arc = 0; arc < order.length; arc++) {
      if (waiting[arc] == 0) {
        order[count++] = arc;
      }
    }
    for (int place = 0; place < count; place++) {
      int in = order[place];
      places[in] = place;
      for (int out = graph.first[graph.head[in]]; out < graph.first[graph.head[in] + 1]; out++) {
        if (routes[base[in] + out] > 0 && --waiting[out] == 0) {
          order[count++] = out;
        }
      }
    }
    return count == order.length;
  }

  /** Whether a turn was refused since {@link #forgetRefusals}, and so is likely to be again. */
  boolean wasRefused(int in, int out) {
    return refused[base[in] + out];
  }

  void forgetRefusals() {
    Arrays.fill(refused, false);
  }

  /** Counts routes on a turn, unless it would close a cycle. */
  boolean add(int in, int out, int amount) {
    boolean fits = places[in] < places[out] || moveBehind(in, out);
    refused[base[in] + out] = !fits;
    count(in, out, fits ? amount : 0);
    return fits;
  }

  /**
   * Moves {@code out}, and all that must follow it, behind {@code in}, unless that is among them.
   */
  private boolean moveBehind(int in, int out) {
    int last = places[in];
    found.clear();
    found.add(out);
    reached[out] = true;
    for (int at = 0; at < found.size() && !reached[in]; at++) {
      int arc = found.getInt(at);
      for (int next = graph.first[graph.head[arc]];
          next < graph.first[graph.head[arc] + 1];
          next++) {
        steps++;
        if (routes[base[arc] + next] > 0 && !reached[next] && places[next] <= last) {
          reached[next] = true;
          found.add(next);
        }
      }
    }
    boolean fits = !reached[in];
    if (fits) {
      found.clear();
      int free = places[out];
      steps += (last - free) / 4;
      for (int place = free; place <= last; place++) {
        if (reached[order[place]]) {
          found.add(order[place]);
        } else {
          put(order[place], free++);
        }
      }
      for (int at = 0; at < found.size(); at++) {
        put(found.getInt(at), free++);
      }
    }
    for (int at = 0; at < found.size(); at++) {
      reached[found.getInt(at)] = false;
    }
    return fits;
  }

  private void put(int arc, int place) {
    order[place] = arc;
    places[arc] = place;
  }

  /** The work that checks have taken. */
  long steps() {
    return steps;
  }
}
