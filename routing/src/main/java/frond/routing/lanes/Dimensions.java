package frond.routing.lanes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

/**
 * Finds the dimensions of a torus, a mesh, a hypercube or a HyperX from its links alone. Opposite
 * sides of a square without a diagonal run in one dimension, and so do links that meet but span no
 * such square. The answer is a guess, so routes that follow it are checked.
 */
final class Dimensions {
  private static final long MOST_STEPS = 200_000_000;

  private final SwitchGraph graph;
  private final int[] leaders; // a union-find forest of arcs
  private final BitSet[] neighbours;

  private Dimensions(SwitchGraph graph) {
    this.graph = graph;
    leaders = new int[graph.arcCount()];
    Arrays.setAll(leaders, arc -> Math.min(arc, graph.reverse[arc]));
    neighbours = new BitSet[graph.size];
    Arrays.setAll(neighbours, at -> new BitSet());
    for (int arc = 0; arc < leaders.length; arc++) {
      neighbours[graph.tail(arc)].set(graph.head[arc]);
    }
  }

  /** A number for each arc's dimension, if there are several. */
  static Optional<int[]> of(SwitchGraph graph) {
    double degree = (double) graph.arcCount() / graph.size;
    if (graph.arcCount() * degree * degree > MOST_STEPS) {
      return Optional.empty();
    }
    Dimensions found = new Dimensions(graph);
    for (int at = 0; at < graph.size; at++) {
      for (int one = graph.first[at]; one < graph.first[at + 1]; one++) {
        for (int other = graph.first[at]; other < graph.first[at + 1]; other++) {
          found.relate(at, one, other);
        }
      }
    }
    int[] dimensions = new int[graph.arcCount()];
    Arrays.setAll(dimensions, found::leader);
    return Optional.of(dimensions).filter(all -> Arrays.stream(all).anyMatch(d -> d != all[0]));
  }

  private void relate(int corner, int one, int other) {
    int left = graph.head[one];
    int right = graph.head[other];
    boolean square = false;
    if (left != right && !neighbours[left].get(right)) {
      for (int side = graph.first[left]; side < graph.first[left + 1]; side++) {
        int far = graph.head[side];
        if (far != corner && neighbours[right].get(far) && !neighbours[corner].get(far)) {
          square = true;
          leaders[leader(side)] = leader(other);
        }
      }
    }
    if (!square) {
      leaders[leader(one)] = leader(other);
    }
  }

  private int leader(int arc) {
    int at = arc;
    while (leaders[at] != at) {
      leaders[at] = leaders[leaders[at]];
      at = leaders[at];
    }
    return at;
  }
}
