package frond.routing.classes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A directed graph in flat arrays, for graphs of millions of arcs. Arcs are numbered by tail. */
final class Digraph {
  private final int[] tails;
  private final int[] heads;
  private final int[] firstOut; // vertex v has the arcs from firstOut[v] up to firstOut[v + 1]
  private final int[] firstIn; // likewise, as places in incoming
  private final int[] incoming;

  /** Collects arcs, in any order and with repeats. */
  static final class Builder {
    private final LongArrayList arcs = new LongArrayList();

    void add(int tail, int head) {
      arcs.add((long) tail << Integer.SIZE | head);
    }

    Digraph build(int vertices) {
      long[] sorted = arcs.toLongArray();
      Arrays.sort(sorted);
      int distinct = 0;
      for (long arc : sorted) {
        if (distinct == 0 || sorted[distinct - 1] != arc) {
          sorted[distinct++] = arc;
        }
      }
      return new Digraph(vertices, Arrays.copyOf(sorted, distinct));
    }
  }

  private Digraph(int vertices, long[] sortedArcs) {
    tails = new int[sortedArcs.length];
    heads = new int[sortedArcs.length];
    firstOut = new int[vertices + 1];
    firstIn = new int[vertices + 1];
    for (int arc = 0; arc < sortedArcs.length; arc++) {
      tails[arc] = (int) (sortedArcs[arc] >> Integer.SIZE);
      heads[arc] = (int) sortedArcs[arc];
      firstOut[tails[arc] + 1]++;
      firstIn[heads[arc] + 1]++;
    }
    for (int vertex = 0; vertex < vertices; vertex++) {
      firstOut[vertex + 1] += firstOut[vertex];
      firstIn[vertex + 1] += firstIn[vertex];
    }
    incoming = new int[sortedArcs.length];
    int[] free = firstIn.clone();
    for (int arc = 0; arc < sortedArcs.length; arc++) {
      incoming[free[heads[arc]]++] = arc;
    }
  }

  int vertexCount() {
    return firstOut.length - 1;
  }

  int arcCount() {
    return heads.length;
  }

  int tail(int arc) {
    return tails[arc];
  }

  int head(int arc) {
    return heads[arc];
  }

  /** The arcs out of a vertex run from here up to the next vertex's first. */
  int firstOut(int vertex) {
    return firstOut[vertex];
  }

  /** As {@link #firstOut}, but as places for {@link #incoming}. */
  int firstIn(int vertex) {
    return firstIn[vertex];
  }

  int incoming(int place) {
    return incoming[place];
  }

  /** The arc between two vertices; negative if there is none. */
  int arc(int tail, int head) {
    return Arrays.binarySearch(heads, firstOut[tail], firstOut[tail + 1], head);
  }

  /** The vertices in reverse postorder, in which only arcs that close a cycle lead back. */
  int[] depthFirstOrder() {
    int[] order = new int[vertexCount()];
    int unfinished = order.length;
    boolean[] seen = new boolean[order.length];
    int[] nextArc = firstOut.clone();
    IntArrayList stack = new IntArrayList();
    for (int root = 0; root < order.length; root++) {
      if (!seen[root]) {
        seen[root] = true;
        stack.push(root);
      }
      while (!stack.isEmpty()) {
        int vertex = stack.topInt();
        if (nextArc[vertex] == firstOut[vertex + 1]) {
          order[--unfinished] = stack.popInt();
        } else if (!seen[heads[nextArc[vertex]++]]) {
          stack.push(heads[nextArc[vertex] - 1]);
          seen[stack.topInt()] = true;
        }
      }
    }
    return order;
  }

  /** Whether every arc leads to a vertex of higher rank. */
  boolean ascends(int[] ranks) {
    return IntStream.range(0, heads.length).allMatch(arc -> ascends(arc, ranks));
  }

  boolean ascends(int arc, int[] ranks) {
    return ranks[tails[arc]] < ranks[heads[arc]];
  }

  /** Kosaraju's algorithm: each vertex's strong component, numbered so that no arc leads down. */
  int[] strongComponents() {
    int[] component = new int[vertexCount()];
    Arrays.fill(component, -1);
    IntArrayList stack = new IntArrayList();
    int count = 0;
    for (int root : depthFirstOrder()) {
      if (component[root] < 0) {
        component[root] = count++;
        stack.push(root);
      }
      while (!stack.isEmpty()) {
        int vertex = stack.popInt();
        for (int place = firstIn[vertex]; place < firstIn[vertex + 1]; place++) {
          int tail = tails[incoming[place]];
          if (component[tail] < 0) {
            component[tail] = component[vertex];
            stack.push(tail);
          }
        }
      }
    }
    return component;
  }
}
