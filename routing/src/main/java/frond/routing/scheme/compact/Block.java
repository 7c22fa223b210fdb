package frond.routing.scheme.compact;

import frond.plan.Costs;
import frond.routing.path.LengthGraph;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;

/** A block, with node and port numbers of its own. It hangs from its node 0. */
final class Block {
  private final Topology topology;
  private final int[] nodes;
  private final int[] firstChannel;
  private final int[] channels;
  private final boolean[] endpointsBehind;

  /** Takes the network's numbers of the nodes, and of the channels in any order. */
  Block(Topology topology, int[] nodes, int[] unsortedChannels, int[] numberInBlock) {
    this.topology = topology;
    this.nodes = nodes;
    firstChannel = new int[nodes.length + 1];
    for (int channel : unsortedChannels) {
      firstChannel[numberInBlock[topology.tail(channel)] + 1]++;
    }
    for (int local = 0; local < nodes.length; local++) {
      firstChannel[local + 1] += firstChannel[local];
    }
    channels = new int[unsortedChannels.length];
    int[] next = firstChannel.clone();
    Arrays.sort(unsortedChannels);
    for (int channel : unsortedChannels) {
      channels[next[numberInBlock[topology.tail(channel)]]++] = channel;
    }
    endpointsBehind = new boolean[nodes.length];
  }

  int size() {
    return nodes.length;
  }

  /** The network's number for a node of the block. */
  int node(int local) {
    return nodes[local];
  }

  int degree(int local) {
    return firstChannel[local + 1] - firstChannel[local];
  }

  /** The network's number for a channel of the block. */
  int channel(int local, int port) {
    return channels[firstChannel[local] + port];
  }

  void setEndpointsBehind(int local, boolean any) {
    endpointsBehind[local] = any;
  }

  /** Whether the node sends some packets out of the block, so that no interval may span it. */
  boolean hasEndpointsBehind(int local) {
    return endpointsBehind[local];
  }

  /** Whether any packet is bound for the node, or through it out of the block. */
  boolean isDestination(int local) {
    return endpointsBehind[local] || topology.isEndpoint(nodes[local]);
  }

  LengthGraph graph(Costs costs) {
    Int2IntOpenHashMap numbers = new Int2IntOpenHashMap(nodes.length);
    for (int local = 0; local < nodes.length; local++) {
      numbers.put(nodes[local], local);
    }
    return new LengthGraph(costs, nodes, firstChannel, channels, numbers);
  }
}
