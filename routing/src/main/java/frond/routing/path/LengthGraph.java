package frond.routing.path;

import frond.plan.Costs;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A network, or a part of one, reduced to what path searches read. The whole network keeps its node
 * and channel numbers.
 */
public final class LengthGraph {
  private final int[] firstChannel; // node n owns firstChannel[n] up to firstChannel[n + 1]
  private final int[] head;
  private final long[] length;
  private final long[] lengthBack;
  private final boolean[] forwards;
  private final boolean uniform;

  /** The whole network. */
  public static LengthGraph of(Costs costs) {
    Topology topology = costs.topology();
    int[] nodes = new int[topology.nodeCount()];
    int[] channels = new int[topology.channelCount()];
    int[] firstChannel = new int[nodes.length + 1];
    Arrays.setAll(nodes, node -> node);
    Arrays.setAll(channels, channel -> channel);
    Arrays.setAll(firstChannel, node -> topology.channel(node, 0));
    return new LengthGraph(costs, nodes, firstChannel, channels, node -> node);
  }

  /**
   * A part of the network, numbered afresh.
   *
   * @param nodes the network's number for each node of the part
   * @param firstChannel where each node's channels start in {@code channels}, and then their end
   * @param channels the network's number for each channel of the part
   * @param numberInPart the inverse of {@code nodes}
   */
  public LengthGraph(
      Costs costs, int[] nodes, int[] firstChannel, int[] channels, IntUnaryOperator numberInPart) {
    Topology topology = costs.topology();
    this.firstChannel = firstChannel.clone();
    head = new int[channels.length];
    length = new long[channels.length];
    lengthBack = new long[channels.length];
    for (int at = 0; at < channels.length; at++) {
      head[at] = numberInPart.applyAsInt(topology.head(channels[at]));
      length[at] = lengthIfUsable(costs, channels[at]);
      lengthBack[at] = lengthIfUsable(costs, topology.reverse(channels[at]));
    }
    forwards = new boolean[nodes.length];
    for (int node = 0; node < nodes.length; node++) {
      forwards[node] = !topology.isHost(nodes[node]);
    }
    LongSummaryStatistics live =
        IntStream.range(0, channels.length)
            .filter(at -> Math.min(length[at], lengthBack[at]) != Costs.UNREACHABLE)
            .mapToLong(at -> length[at])
            .summaryStatistics();
    uniform = live.getMin() >= live.getMax();
  }

  private static long lengthIfUsable(Costs costs, int channel) {
    return costs.topology().carries(channel) ? costs.length(channel) : Costs.UNREACHABLE;
  }

  public int nodeCount() {
    return forwards.length;
  }

  public int channelCount() {
    return head.length;
  }

  /** A node's channels run from its own first up to the next node's. */
  public int firstChannel(int node) {
    return firstChannel[node];
  }

  public int degree(int node) {
    return firstChannel[node + 1] - firstChannel[node];
  }

  /** The greatest degree. */
  public int mostPorts() {
    return IntStream.range(0, nodeCount()).map(this::degree).max().orElse(0);
  }

  public int head(int channel) {
    return head[channel];
  }

  public int neighbour(int node, int port) {
    return head[firstChannel[node] + port];
  }

  /** {@link Costs#UNREACHABLE} against a one-way link, and on a link that is down. */
  public long length(int channel) {
    return length[channel];
  }

  /** The length of the channel's reverse. */
  public long lengthBack(int channel) {
    return lengthBack[channel];
  }

  public boolean forwards(int node) {
    return forwards[node];
  }

  /** Whether all links that are up go both ways and are equally long. */
  public boolean isUniform() {
    return uniform;
  }

  /**
   * Lists the nodes that have a way to a destination, given their least lengths, and counts them.
   * Each comes after all its next hops, so the destination is first.
   */
  public int nearestFirst(int destination, long[] lengths, int[] nodesOut) {
    boolean[] listed = new boolean[nodeCount()];
    listed[destination] = true;
    nodesOut[0] = destination;
    int count = 1;
    for (int rank = 0; rank < count; rank++) {
      int node = nodesOut[rank];
      int end = rank == 0 || forwards[node] ? firstChannel[node + 1] : 0;
      for (int channel = firstChannel[node]; channel < end; channel++) {
        int before = head[channel];
        if (!listed[before] && lengthBack[channel] != Costs.UNREACHABLE) {
          listed[before] = true;
          nodesOut[count++] = before;
        }
      }
    }
    if (!uniform) {
      IntArrays.mergeSort(nodesOut, 0, count, (a, b) -> Long.compare(lengths[a], lengths[b]));
    }
    return count;
  }

  /** Whether a channel of {@code node} starts a shortest route, given all nodes' least lengths. */
  public boolean startsShortestRoute(int node, int channel, int destination, long[] lengths) {
    int next = head[channel];
    return lengths[node] - lengths[next] == length[channel]
        && lengths[node] < Costs.UNREACHABLE
        && (forwards[next] || next == destination);
  }
}
