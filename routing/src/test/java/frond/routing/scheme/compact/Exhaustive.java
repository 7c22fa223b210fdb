package frond.routing.scheme.compact;

import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The fewest entries of a tiny connected network with whole weights, over all orders and cuts. */
final class Exhaustive {
  private static final int FAR = 1 << 28;

  private final int nodes;
  private final int[][] ports; // by node and destination: the shortest ports, as bits

  Exhaustive(Topology topology) {
    nodes = topology.nodeCount();
    double[] weights = LinkProperties.weights(topology);
    int[] costThenHops =
        Arrays.stream(weights).mapToInt(weight -> ((int) weight) * 100 + 1).toArray();
    ports = new int[nodes][nodes];
    for (int destination = 0; destination < nodes; destination++) {
      int[] least = new int[nodes];
      Arrays.fill(least, FAR);
      least[destination] = 0;
      for (int step = 0; step < nodes * weights.length; step++) {
        int channel = step % weights.length;
        int tail = topology.tail(channel);
        least[tail] = Math.min(least[tail], costThenHops[channel] + least[topology.head(channel)]);
      }
      for (int channel = 0; channel < weights.length; channel++) {
        if (least[topology.tail(channel)]
            == costThenHops[channel] + least[topology.head(channel)]) {
          ports[topology.tail(channel)][destination] |= 1 << topology.portOut(channel);
        }
      }
    }
  }

  int fewestEntries() {
    return fewest(IntStream.range(0, nodes).toArray(), 1);
  }

  private int fewest(int[] order, int fixed) {
    if (fixed == nodes) {
      return IntStream.range(0, nodes).map(node -> entries(node, order)).sum();
    }
    int fewest = Integer.MAX_VALUE;
    for (int at = fixed; at < nodes; at++) {
      IntArrays.swap(order, fixed, at);
      fewest = Math.min(fewest, fewest(order, fixed + 1));
      IntArrays.swap(order, fixed, at);
    }
    return fewest;
  }

  private int entries(int node, int[] order) {
    int fewest = nodes;
    for (int start = 0; start < nodes; start++) {
      int entries = 0;
      int live = 0;
      for (int step = 0; step < nodes; step++) {
        int allowed = ports[node][order[(start + step) % nodes]];
        if (allowed != 0) {
          entries += (live & allowed) == 0 ? 1 : 0;
          live = (live & allowed) == 0 ? allowed : live & allowed;
        }
      }
      fewest = Math.min(fewest, entries);
    }
    return fewest;
  }
}
