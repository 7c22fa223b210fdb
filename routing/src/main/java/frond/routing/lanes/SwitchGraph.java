package frond.routing.lanes;

import frond.routing.scheme.balanced.RackOrder;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The switches of a fabric, numbered from 0, and the links that work both ways between them as two
 * arcs each. Hosts are numbered in rack order, and each hangs on one switch, its home. In a network
 * without hosts, each switch stands for one.
 */
final class SwitchGraph {
  static final int NONE = -1;

  final Topology topology;
  final int size;
  final int[] nodes; // by switch
  final int[] numbers; // by node: its number as a switch, or NONE
  final int[] hostNumbers; // the same as a host
  final int[] first; // a switch's arcs run from first[it] up to first[it + 1]
  final int[] channels; // by arc
  final int[] head;
  final int[] reverse;
  final int[] hosts; // their nodes
  final int[] home;
  final int[][] hostsAt;

  SwitchGraph(Topology topology) {
    this.topology = topology;
    nodes = IntStream.range(0, topology.nodeCount()).filter(n -> !topology.isHost(n)).toArray();
    size = nodes.length;
    hosts = Arrays.stream(topology.endpoints()).filter(this::hasHome).toArray();
    int[] ranks = RackOrder.ranks(topology);
    IntArrays.mergeSort(hosts, IntComparator.comparingInt(host -> ranks[host]));
    numbers = new int[topology.nodeCount()];
    Arrays.fill(numbers, NONE);
    hostNumbers = numbers.clone();
    IntStream.range(0, size).forEach(at -> numbers[nodes[at]] = at);
    IntStream.range(0, hosts.length).forEach(host -> hostNumbers[hosts[host]] = host);

    first = new int[size + 1];
    IntArrayList found = new IntArrayList();
    int[] arcOf = new int[topology.channelCount()];
    for (int at = 0; at < size; at++) {
      for (int port = 0; port < topology.degree(nodes[at]); port++) {
        int channel = topology.channel(nodes[at], port);
        int far = topology.head(channel);
        if (!topology.isHost(far) && far != nodes[at] && worksBothWays(channel)) {
          arcOf[channel] = found.size();
          found.add(channel);
        }
      }
      first[at + 1] = found.size();
    }
    channels = found.toIntArray();
    head = Arrays.stream(channels).map(channel -> numbers[topology.head(channel)]).toArray();
    reverse = Arrays.stream(channels).map(channel -> arcOf[topology.reverse(channel)]).toArray();
    home =
        Arrays.stream(hosts)
            .map(host -> numbers[topology.isHost(host) ? topology.neighbour(host, 0) : host])
            .toArray();
    IntArrayList[] racks = new IntArrayList[size];
    Arrays.setAll(racks, at -> new IntArrayList());
    IntStream.range(0, hosts.length).forEach(host -> racks[home[host]].add(host));
    hostsAt = Arrays.stream(racks).map(IntArrayList::toIntArray).toArray(int[][]::new);
  }

  private boolean hasHome(int node) {
    return !topology.isHost(node)
        || (topology.degree(node) > 0
            && worksBothWays(topology.channel(node, 0))
            && !topology.isHost(topology.neighbour(node, 0)));
  }

  private boolean worksBothWays(int channel) {
    return topology.carries(channel) && topology.carries(topology.reverse(channel));
  }

  int arcCount() {
    return head.length;
  }

  int tail(int arc) {
    return head[reverse[arc]];
  }

  IntStream arcsOf(int at) {
    return IntStream.range(first[at], first[at + 1]);
  }

  /** The switches that have hosts, in rack order. */
  int[] racks() {
    return Arrays.stream(home).distinct().toArray();
  }

  /**
   * All switches breadth first, and their hops from the nearest root. A part that holds no root
   * starts at one of its own.
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Search(int[] order, int[] depth) {}

  Search searchFrom(int... roots) {
    int[] depth = new int[size];
    Arrays.fill(depth, NONE);
    int[] order = Arrays.copyOf(roots, size);
    Arrays.stream(roots).forEach(root -> depth[root] = 0);
    for (int done = 0, count = roots.length, stray = 0; done < size; done++) {
      if (done == count) {
        while (depth[stray] != NONE) {
          stray++;
        }
        depth[stray] = 0;
        order[count++] = stray;
      }
      for (int arc = first[order[done]]; arc < first[order[done] + 1]; arc++) {
        if (depth[head[arc]] == NONE) {
          depth[head[arc]] = depth[order[done]] + 1;
          order[count++] = head[arc];
        }
      }
    }
    return new Search(order, depth);
  }
}
