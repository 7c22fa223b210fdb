package frond.topologies.model;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The connected parts of a network, by the links that are up and direction ignored, numbered by
 * their first nodes.
 */
public final class Components {
  private final int[] componentOf;
  private final int count;

  public Components(Topology topology) {
    this(topology, channel -> true);
  }

  /** The same over only the accepted channels, which include their reverses. */
  Components(Topology topology, IntPredicate joins) {
    componentOf = new int[topology.nodeCount()];
    Arrays.fill(componentOf, -1);
    int[] queue = new int[componentOf.length];
    int found = 0;
    for (int start = 0; start < componentOf.length; start++) {
      if (componentOf[start] >= 0) {
        continue;
      }
      componentOf[start] = found;
      queue[0] = start;
      int size = 1;
      for (int at = 0; at < size; at++) {
        for (int port = 0; port < topology.degree(queue[at]); port++) {
          int channel = topology.channel(queue[at], port);
          int next = topology.head(channel);
          if (componentOf[next] < 0
              && !topology.isDown(topology.linkOf(channel))
              && joins.test(channel)) {
            componentOf[next] = found;
            queue[size++] = next;
          }
        }
      }
      found++;
    }
    count = found;
  }

  public int count() {
    return count;
  }

  public int of(int node) {
    return componentOf[node];
  }
}
