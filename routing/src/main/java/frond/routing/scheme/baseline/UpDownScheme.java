package frond.routing.scheme.baseline;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.path.AllPairs;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortMatrix;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Up-down routing (Schroeder et al., Autonet, 1991). Switches are ranked breadth first from a root,
 * and no route climbs once it has descended, so link buffers need one class.
 *
 * <p>A table knows only the destination. So a packet may descend only to a node whose own route
 * descends, and the search for least lengths goes out from the destination under that rule. It
 * still reaches the root by descending links, and every switch can climb to the root. Of equal
 * ports a node takes the one with the fewest destinations so far, as OpenSM does.
 */
public final class UpDownScheme {
  private static final int UNRANKED = Integer.MAX_VALUE;

  private final Topology topology;
  private final LengthGraph graph;
  private final int[] ranks; // a host stays unranked, below every switch
  private final int[] destinationsByChannel;
  private final long[] lengths; // by node, for the destination in hand
  private final boolean[] descends;

  private UpDownScheme(Costs costs) {
    topology = costs.topology();
    graph = LengthGraph.of(costs);
    ranks = new int[topology.nodeCount()];
    destinationsByChannel = new int[topology.channelCount()];
    lengths = new long[ranks.length];
    descends = new boolean[ranks.length];
  }

  /** Without a root it takes the switch of the first endpoint, which suits a fat tree. */
  public static Routes route(Costs costs, @Nullable Integer root, Progress progress) {
    Topology topology = costs.topology();
    int nodes = topology.nodeCount();
    if (!topology.workingChannels().allMatch(topology::carries)) {
      throw BadInputException.in(topology.name(), "updown needs links that go both ways");
    }
    AllPairs.requireRoom(topology, "the updown scheme", nodes, PortMatrix.BYTES_PER_PAIR + 1);
    UpDownScheme scheme = new UpDownScheme(costs);
    int[] endpoints = topology.endpoints();
    scheme.rankFrom(
        IntStream.concat(
            root == null ? IntStream.empty() : IntStream.of(root), IntStream.of(endpoints)));
    PortMatrix matrix = new PortMatrix(topology, IntStream.range(0, nodes).toArray());
    for (int at = 0; at < endpoints.length; at++) {
      progress.report("finding up-down routes", at, endpoints.length);
      scheme.search(endpoints[at]);
      for (int node = 0; node < nodes; node++) {
        matrix.set(node, endpoints[at], scheme.takePort(node, endpoints[at]));
      }
    }
    return matrix.toRoutesByLabel();
  }

  /** Each group of joined switches grows from the first root in it. A host means its switches. */
  private void rankFrom(IntStream roots) {
    Arrays.fill(ranks, UNRANKED);
    IntArrayList order = new IntArrayList();
    int at = 0;
    for (int root :
        roots
            .flatMap(node -> topology.isHost(node) ? neighbours(node) : IntStream.of(node))
            .toArray()) {
      rank(root, order);
      for (; at < order.size(); at++) {
        neighbours(order.getInt(at)).forEach(next -> rank(next, order));
      }
    }
  }

  private IntStream neighbours(int node) {
    return topology.workingChannels(node).map(topology::head);
  }

  private void rank(int node, IntArrayList order) {
    if (ranks[node] == UNRANKED && !topology.isHost(node)) {
      ranks[node] = order.size();
      order.add(node);
    }
  }

  private void search(int destination) {
    Arrays.fill(lengths, Costs.UNREACHABLE);
    lengths[destination] = 0;
    descends[destination] = true;
    LongHeapIndirectPriorityQueue queue = new LongHeapIndirectPriorityQueue(lengths);
    queue.enqueue(destination);
    while (!queue.isEmpty()) {
      int node = queue.dequeue();
      for (int channel = graph.firstChannel(node);
          channel < graph.firstChannel(node + 1);
          channel++) {
        int before = graph.head(channel);
        boolean down = ranks[before] < ranks[node];
        long length = lengths[node] + graph.lengthBack(channel);
        if (length >= Costs.UNREACHABLE || length > lengths[before] || (down && !descends[node])) {
          continue;
        }
        descends[before] = down || (length == lengths[before] && descends[before]);
        lengths[before] = length;
        if (queue.contains(before)) {
          queue.changed(before);
        } else if (graph.forwards(before)) {
          queue.enqueue(before);
        }
      }
    }
  }

  private int takePort(int node, int destination) {
    int best = -1;
    for (int channel = graph.firstChannel(node);
        channel < graph.firstChannel(node + 1);
        channel++) {
      int next = graph.head(channel);
      boolean down = ranks[node] < ranks[next];
      if (graph.startsShortestRoute(node, channel, destination, lengths)
          && (descends[node] ? down && descends[next] : !down)
          && (best < 0 || destinationsByChannel[channel] < destinationsByChannel[best])) {
        best = channel;
      }
    }
    if (best < 0) {
      return IntervalTable.NO_PORT;
    }
    destinationsByChannel[best]++;
    return best - graph.firstChannel(node);
  }
}
