package frond.routing.path;

import frond.plan.Costs;
import java.util.Arrays;

/**
 * The central solver: every node's least length to one destination, by breadth-first search where
 * all links are alike and otherwise by Dijkstra's algorithm on a 4-ary heap. One for each thread.
 */
public final class LeastLengths {
  private static final int ARITY = 4;

  private final LengthGraph graph;
  private final long[] lengths;
  private final int[] queue;
  private final int[] heapNodes;
  private final long[] heapKeys;
  private final int[] heapPlace;
  private int heapSize;

  public LeastLengths(LengthGraph graph) {
    this.graph = graph;
    lengths = new long[graph.nodeCount()];
    queue = new int[graph.nodeCount()];
    int heapRoom = graph.isUniform() ? 0 : graph.nodeCount();
    heapNodes = new int[heapRoom];
    heapKeys = new long[heapRoom];
    heapPlace = new int[heapRoom];
  }

  /** Lengths by node, or {@link Costs#UNREACHABLE}. The next call overwrites the array. */
  public long[] towards(int destination) {
    Arrays.fill(lengths, Costs.UNREACHABLE);
    lengths[destination] = 0;

    if (graph.isUniform()) {
      breadthFirst(destination);
    } else {
      dijkstra(destination);
    }
    return lengths;
  }

  private void breadthFirst(int destination) {
    int reached = 0;
    queue[reached++] = destination;
    for (int rank = 0; rank < reached; rank++) {
      int node = queue[rank];
      if (rank > 0 && !graph.forwards(node)) {
        continue;
      }
      int end = graph.firstChannel(node + 1);
      for (int channel = graph.firstChannel(node); channel < end; channel++) {
        int before = graph.head(channel);
        if (lengths[before] == Costs.UNREACHABLE
            && graph.lengthBack(channel) != Costs.UNREACHABLE) {
          lengths[before] = lengths[node] + graph.lengthBack(channel);
          queue[reached++] = before;
        }
      }
    }
  }

  private void dijkstra(int destination) {
    siftUp(heapSize++, destination, 0);
    while (heapSize > 0) {
      int node = removeNearest();

      if (node != destination && !graph.forwards(node)) {
        continue;
      }
      int end = graph.firstChannel(node + 1);
      for (int channel = graph.firstChannel(node); channel < end; channel++) {
        int before = graph.head(channel);
        long length = lengths[node] + graph.lengthBack(channel);
        if (length < lengths[before]) {
          int place = lengths[before] == Costs.UNREACHABLE ? heapSize++ : heapPlace[before];
          lengths[before] = length;
          siftUp(place, before, length);
        }
      }
    }
  }

  private void siftUp(int from, int node, long key) {
    int place = from;
    while (place > 0 && heapKeys[(place - 1) / ARITY] > key) {
      int parent = (place - 1) / ARITY;
      put(place, heapNodes[parent], heapKeys[parent]);
      place = parent;
    }
    put(place, node, key);
  }

  private int removeNearest() {
    int nearest = heapNodes[0];
    long key = heapKeys[--heapSize];
    int place = 0;
    for (int first = 1; first < heapSize; first = ARITY * place + 1) {
      int least = first;
      for (int child = first + 1; child < Math.min(first + ARITY, heapSize); child++) {
        least = heapKeys[child] < heapKeys[least] ? child : least;
      }
      if (heapKeys[least] >= key) {
        break;
      }
      put(place, heapNodes[least], heapKeys[least]);
      place = least;
    }
    put(place, heapNodes[heapSize], key);
    return nearest;
  }

  private void put(int place, int node, long key) {
    heapNodes[place] = node;
    heapKeys[place] = key;
    heapPlace[node] = place;
  }
}
