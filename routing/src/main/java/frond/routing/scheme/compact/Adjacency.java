package frond.routing.scheme.compact;

import frond.routing.path.LengthGraph;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A graph's bare shape: who is next to whom, whatever the lengths, directions and parallel links.
 */
final class Adjacency {
  static final int NONE = -1;

  private final int[][] neighbours; // ascending

  Adjacency(int[][] neighbours) {
    this.neighbours = neighbours;
  }

  Adjacency(LengthGraph graph) {
    neighbours = new int[graph.nodeCount()][];
    Arrays.setAll(neighbours, node -> distinctNeighbours(graph, node));
  }

  private static int[] distinctNeighbours(LengthGraph graph, int node) {
    int[] all = new int[graph.degree(node)];
    Arrays.setAll(all, port -> graph.neighbour(node, port));
    Arrays.sort(all);
    int count = 0;
    for (int neighbour : all) {
      if (count == 0 || all[count - 1] != neighbour) {
        all[count++] = neighbour;
      }
    }
    return Arrays.copyOf(all, count);
  }

  int nodeCount() {
    return neighbours.length;
  }

  /** In ascending order; the caller must not change them. */
  int[] neighbours(int node) {
    return neighbours[node];
  }

  int degree(int node) {
    return neighbours[node].length;
  }

  boolean adjacent(int a, int b) {
    return Arrays.binarySearch(neighbours[a], b) >= 0;
  }

  /** The first node of least degree. */
  int leastConnected() {
    return IntStream.range(0, nodeCount())
        .reduce((best, node) -> degree(node) < degree(best) ? node : best)
        .orElseThrow();
  }

  /** A neighbour of both {@code a} and {@code b} other than {@code corner}, or {@link #NONE}. */
  int opposite(int corner, int a, int b) {
    for (int node : neighbours[a]) {
      if (node != corner && adjacent(b, node)) {
        return node;
      }
    }
    return NONE;
  }
}
