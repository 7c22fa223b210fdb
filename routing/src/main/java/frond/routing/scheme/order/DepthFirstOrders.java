package frond.routing.scheme.order;

import frond.routing.path.LengthGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Starting orders for the search: a connected graph's nodes as depth-first searches meet them. */
public final class DepthFirstOrders {
  private static final long STEPS = 20_000_000;

  private DepthFirstOrders() {}

  /** From every root, or from as many as can be weighed quickly. */
  public static List<int[]> of(LengthGraph graph) {
    int nodes = graph.nodeCount();
    long stepsEach = nodes * (1L + graph.channelCount() / 8);
    int roots = (int) Math.max(1, Math.min(nodes, STEPS / stepsEach));
    return IntStream.range(0, roots).mapToObj(at -> from(graph, at * (nodes / roots))).toList();
  }

  private static int[] from(LengthGraph graph, int root) {
    IntArrayList order = IntArrayList.of(root);
    IntArrayList stack = IntArrayList.of(root);
    int[] tried = new int[graph.nodeCount()];
    boolean[] seen = new boolean[graph.nodeCount()];
    seen[root] = true;
    while (!stack.isEmpty()) {
      int node = stack.topInt();
      if (tried[node] == graph.degree(node)) {
        stack.popInt();
        continue;
      }
      int next = graph.neighbour(node, tried[node]++);
      if (!seen[next]) {
        seen[next] = true;
        order.add(next);
        stack.add(next);
      }
    }
    return order.toIntArray();
  }
}
