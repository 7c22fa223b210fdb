package frond.protocols.paths;

import static frond.protocols.paths.Lengths.INFINITE;
import static frond.protocols.paths.Lengths.UNBOUNDED;

import frond.protocols.setup.Weights;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What the observer knows: the lengths by a central Bellman–Ford. Hosts do not forward. */
final class TrueLengths {
  private TrueLengths() {}

  /** The least length from {@code source} to each node, over the channels that work. */
  static long[] from(int source, Weights weights, IntPredicate works) {
    Topology topology = weights.topology();
    long[] lengths = new long[topology.nodeCount()];
    Arrays.fill(lengths, INFINITE);
    lengths[source] = 0;
    IntLinkedOpenHashSet changed = IntLinkedOpenHashSet.of(source);
    while (!changed.isEmpty()) {
      int node = changed.removeFirstInt();
      for (int port = 0; port < topology.degree(node); port++) {
        int channel = topology.channel(node, port);
        int next = topology.head(channel);
        long length = lengths[node] + weights.length(channel);
        if (topology.carries(channel)
            && works.test(channel)
            && lengths[next] != UNBOUNDED
            && (lengths[node] == UNBOUNDED || length < lengths[next])) {
          lengths[next] =
              lengths[node] == UNBOUNDED || weights.mustLoop(length) ? UNBOUNDED : length;
          if (next == source || !topology.isHost(next)) {
            changed.add(next);
          }
        }
      }
    }
    return lengths;
  }

  /** What a node knows: the length of the edge out of each of its ports. */
  static long[] outOf(int node, Weights weights) {
    Topology topology = weights.topology();
    return IntStream.range(0, topology.degree(node))
        .map(port -> topology.channel(node, port))
        .mapToLong(channel -> topology.carries(channel) ? weights.length(channel) : INFINITE)
        .toArray();
  }

  static String text(long length, Weights weights) {
    if (length == INFINITE || length == UNBOUNDED) {
      return length > 0 ? "∞" : "-∞";
    }
    return weights.valueOfLength(length).toString();
  }
}
