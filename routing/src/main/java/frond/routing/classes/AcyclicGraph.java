package frond.routing.classes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

/**
 * A graph that refuses any arc that would close a cycle. It keeps a topological order, and searches
 * only between the ends of an arc that leads back (Marchetti-Spaccamela, Nanni and Rohnert).
 */
final class AcyclicGraph {
  private static final int[] NONE = {};

  private int[][] heads; // by tail; a row is replaced and never written, so copies share rows
  private int[] places; // by vertex
  private int[] order; // by place
  private final BitSet found = new BitSet();
  private final IntArrayList moved = new IntArrayList();

  private AcyclicGraph(int[][] heads, int[] places, int[] order) {
    this.heads = heads;
    this.places = places;
    this.order = order;
  }

  /** The graph with these heads for each tail, which it keeps; empty if it has a cycle. */
  static Optional<AcyclicGraph> of(int[][] heads) {
    int[] arcsIn = new int[heads.length];
    Arrays.stream(heads).flatMapToInt(Arrays::stream).forEach(head -> arcsIn[head]++);
    IntArrayList order = new IntArrayList();
    for (int vertex = 0; vertex < heads.length; vertex++) {
      if (arcsIn[vertex] == 0) {
        order.add(vertex);
      }
    }
    int[] places = new int[heads.length];
    for (int place = 0; place < order.size(); place++) {
      places[order.getInt(place)] = place;
      for (int head : heads[order.getInt(place)]) {
        if (--arcsIn[head] == 0) {
          order.add(head);
        }
      }
    }
    return order.size() < heads.length
        ? Optional.empty()
        : Optional.of(new AcyclicGraph(heads, places, order.toIntArray()));
  }

  AcyclicGraph copy() {
    return new AcyclicGraph(heads.clone(), places.clone(), order.clone());
  }

  /** Adds an arc unless it closes a cycle. Vertices that are new come into being. */
  boolean tryToAdd(int tail, int head) {
    makeRoom(Math.max(tail, head) + 1);
    if (places[head] <= places[tail] && !moveBehind(head, tail)) {
      return false;
    }
    int[] row = Arrays.copyOf(heads[tail], heads[tail].length + 1);
    row[row.length - 1] = head;
    heads[tail] = row;
    return true;
  }

  private void makeRoom(int vertices) {
    int old = heads.length;
    if (vertices > old) {
      int room = vertices + old / 2;
      heads = Arrays.copyOf(heads, room);
      places = Arrays.copyOf(places, room);
      order = Arrays.copyOf(order, room);
      for (int vertex = old; vertex < room; vertex++) {
        heads[vertex] = NONE;
        put(vertex, vertex);
      }
    }
  }

  /** Moves all that {@code head} leads to behind {@code tail}, unless that is among them. */
  private boolean moveBehind(int head, int tail) {
    int last = places[tail];
    found.clear();
    moved.clear();
    found.set(places[head]);
    moved.push(head);
    while (!moved.isEmpty() && !found.get(last)) {
      for (int next : heads[moved.popInt()]) {
        if (places[next] <= last && !found.get(places[next])) {
          found.set(places[next]);
          moved.push(next);
        }
      }
    }
    if (found.get(last)) {
      return false;
    }
    int free = places[head];
    for (int place = free; place <= last; place++) {
      if (found.get(place)) {
        moved.add(order[place]);
      } else {
        put(order[place], free++);
      }
    }
    for (int at = 0; at < moved.size(); at++) {
      put(moved.getInt(at), free++);
    }
    return true;
  }

  private void put(int vertex, int place) {
    order[place] = vertex;
    places[vertex] = place;
  }
}
