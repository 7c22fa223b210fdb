package frond.routing.scheme.tree;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** One network's depth-first forests. A tree starts at a switch unless told otherwise. */
final class Forests {
  static final IntUnaryOperator FILE_ORDER = channel -> channel;

  private final Topology topology;
  private final int[] switchesFirst;

  Forests(Topology topology) {
    this.topology = topology;
    int nodes = topology.nodeCount();
    switchesFirst =
        IntStream.concat(
                IntStream.range(0, nodes).filter(node -> !topology.isHost(node)),
                IntStream.range(0, nodes).filter(topology::isHost))
            .toArray();
  }

  Forest from(int root, IntUnaryOperator channelOrder) {
    int[] starts = new int[switchesFirst.length + 1];
    starts[0] = root;
    System.arraycopy(switchesFirst, 0, starts, 1, switchesFirst.length);
    return new Forest(topology, starts, channelOrder, link -> true);
  }

  /** From the first switch; or, where hosts join several fabrics, from the one with most hosts. */
  Forest first() {
    Forest first = new Forest(topology, switchesFirst, FILE_ORDER, link -> true);
    if (!topology.hasHosts() || Spanning.gap(topology, first).isEmpty()) {
      return first;
    }
    int[] hostLinks = new int[topology.nodeCount()];
    int root = switchesFirst[0];
    for (int channel : topology.workingChannels().toArray()) {
      int fabric = first.root(topology.head(channel));
      if (topology.isHost(topology.tail(channel)) && ++hostLinks[fabric] > hostLinks[root]) {
        root = fabric;
      }
    }
    return from(root, FILE_ORDER);
  }

  /** The switches with the most links. */
  int[] likelyRoots(long most) {
    int[] switches = Arrays.stream(switchesFirst).filter(node -> !topology.isHost(node)).toArray();
    int[] degrees = IntStream.range(0, topology.nodeCount()).map(topology::workingDegree).toArray();
    IntArrays.stableSort(switches, (a, b) -> degrees[b] - degrees[a]);
    return Arrays.copyOf(switches, (int) Math.min(most, switches.length));
  }
}
