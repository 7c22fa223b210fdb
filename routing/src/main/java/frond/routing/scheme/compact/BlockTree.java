package frond.routing.scheme.compact;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Splits a network into blocks, the parts that no single node separates, by Hopcroft and Tarjan's
 * search on a stack of its own.
 *
 * <p>Seen from a block, all that lies behind one of its nodes goes the same way as that node. So
 * giving it the labels next to that node's loses nothing, and each block is labelled alone.
 */
final class BlockTree {
  private static final int UNSEEN = -1;

  private final Topology topology;
  private final List<Block> blocks = new ArrayList<>();
  private final IntArrayList roots = new IntArrayList();
  private final int[] discovery;
  private final int[] low;
  private final int[] parents;
  private final int[] tried;
  private final int[] endpointsBehind; // in the blocks that hang from a node
  private final IntArrayList openNodes = new IntArrayList();
  private final IntArrayList openChannels = new IntArrayList();
  private final int[] numberInBlock;
  private int discovered;

  BlockTree(Topology topology) {
    this.topology = topology;
    int nodes = topology.nodeCount();
    discovery = new int[nodes];
    low = new int[nodes];
    parents = new int[nodes];
    tried = new int[nodes];
    endpointsBehind = new int[nodes];
    numberInBlock = new int[nodes];
    Arrays.fill(discovery, UNSEEN);
    // Starting from a line's end or a mesh's corner keeps their intervals from wrapping.
    long[] byDegree = new long[nodes];
    Arrays.setAll(byDegree, node -> ((long) topology.workingDegree(node) << Integer.SIZE) | node);
    Arrays.sort(byDegree);
    for (long start : byDegree) {
      if (discovery[(int) start] == UNSEEN) {
        split((int) start);
      }
    }
  }

  /** Every block, each before the one from which it hangs. */
  List<Block> blocks() {
    return blocks;
  }

  /** The node from which each component's blocks hang. */
  int[] roots() {
    return roots.toIntArray();
  }

  private void split(int root) {
    roots.add(root);
    int firstBlock = blocks.size();
    discover(root, UNSEEN);
    int node = root;
    while (node != UNSEEN) {
      if (tried[node] < topology.degree(node)) {
        int channel = topology.channel(node, tried[node]++);
        int next = topology.head(channel);
        if (!topology.isWorking(channel)) {
          continue;
        }
        if (discovery[next] == UNSEEN) {
          discover(next, node);
          node = next;
        } else if (discovery[next] < discovery[node]) {
          openChannels.add(channel);
          low[node] = Math.min(low[node], discovery[next]);
        }
      } else {
        int parent = parents[node];
        if (parent != UNSEEN) {
          low[parent] = Math.min(low[parent], low[node]);
          if (low[node] >= discovery[parent]) {
            closeBlock(parent, node);
          }
        }
        node = parent;
      }
    }
    openNodes.clear();
    for (Block block : blocks.subList(firstBlock, blocks.size())) {
      markEndpoints(block, endpointsAt(root));
    }
  }

  private void discover(int node, int parent) {
    discovery[node] = discovered++;
    low[node] = discovery[node];
    parents[node] = parent;
    openNodes.add(node);
  }

  private void closeBlock(int top, int firstBelow) {
    int from = openNodes.lastIndexOf(firstBelow);
    int[] nodes = new int[openNodes.size() - from + 1];
    nodes[0] = top;
    openNodes.getElements(from, nodes, 1, nodes.length - 1);
    openNodes.size(from);
    for (int local = 0; local < nodes.length; local++) {
      numberInBlock[nodes[local]] = local;
      endpointsBehind[top] += local == 0 ? 0 : endpointsAt(nodes[local]);
    }
    IntArrayList channels = new IntArrayList();
    while (!openChannels.isEmpty()
        && discovery[topology.tail(openChannels.topInt())] >= discovery[firstBelow]) {
      channels.add(topology.reverse(openChannels.topInt()));
      channels.add(openChannels.popInt());
    }
    blocks.add(new Block(topology, nodes, channels.toIntArray(), numberInBlock));
  }

  private void markEndpoints(Block block, int inComponent) {
    int outside = inComponent;
    for (int local = 1; local < block.size(); local++) {
      int node = block.node(local);
      outside -= endpointsAt(node);
      block.setEndpointsBehind(local, endpointsBehind[node] > 0);
    }
    block.setEndpointsBehind(0, outside > (topology.isEndpoint(block.node(0)) ? 1 : 0));
  }

  private int endpointsAt(int node) {
    return endpointsBehind[node] + (topology.isEndpoint(node) ? 1 : 0);
  }
}
