package frond.routing.scheme.order;

import frond.routing.path.Batches;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortChoices;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * The entries that a node needs under any order. Destinations that have no port in common cannot
 * share an entry; under the hop metric those are the node's neighbours.
 */
final class LowerBound {
  private LowerBound() {}

  static int[] byNode(PortChoices choices) {
    LengthGraph graph = choices.graph();
    int[] entries = new int[graph.nodeCount()];
    new Batches("finding the lower bound", entries.length, 4L * entries.length, Progress.NONE)
        .forEach(
            (from, to) -> {
              int[] ports = new int[graph.mostPorts()];
              for (int node = from; node < to; node++) {
                entries[node] = disjointChoices(choices, node, ports);
              }
            });
    return entries;
  }

  /** Picks destinations with disjoint ports greedily, those with the fewest first. */
  private static int disjointChoices(PortChoices choices, int node, int[] ports) {
    int degree = choices.graph().degree(node);
    boolean[] taken = new boolean[degree];
    int picked = 0;
    LongArrayList tied = new LongArrayList();
    for (int destination = 0;
        destination < choices.graph().nodeCount() && picked < degree;
        destination++) {
      int count = choices.list(node, destination, ports);
      if (count == 1 && !taken[ports[0]]) {
        taken[ports[0]] = true;
        picked++;
      } else if (count > 1 && !taken[ports[0]]) {
        tied.add(((long) count << Integer.SIZE) | destination);
      }
    }
    tied.unstableSort(null);
    for (int at = 0; at < tied.size() && picked < degree; at++) {
      int count = choices.list(node, (int) tied.getLong(at), ports);
      if (Arrays.stream(ports, 0, count).noneMatch(port -> taken[port])) {
        Arrays.stream(ports, 0, count).forEach(port -> taken[port] = true);
        picked++;
      }
    }
    return picked;
  }
}
