package frond.routing.scheme.order;

import frond.routing.path.LengthGraph;
import frond.routing.path.PortChoices;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Every node's choice of ports for each destination, packed so that one machine operation serves a
 * dozen nodes. A word holds fields of one width, a bit for each port, each under a guard bit:
 *
 * <pre>
 *   g ppp g ppp g ppp      adding 111 to a field sets its guard exactly if it has a port
 * </pre>
 *
 * A node that asks for no port has them all. One that no interval may span has none for itself.
 * Ports past the 63rd share bits, so there the count of intervals is only an estimate.
 */
final class PortFields {
  private static final int WIDEST = Long.SIZE - 1;

  private final int words;
  private final int[] widths;
  private final long[] guards;
  private final long[] portBits;
  private final long[] masks; // a row of words for each destination

  PortFields(PortChoices choices, int[] destinations, IntPredicate leadsOut) {
    LengthGraph graph = choices.graph();
    int[] nodes =
        IntStream.range(0, graph.nodeCount())
            .boxed()
            .sorted(Comparator.comparingInt(node -> -graph.degree(node)))
            .mapToInt(Integer::intValue)
            .toArray();
    int[] wordOf = new int[nodes.length];
    int[] shiftOf = new int[nodes.length];
    IntArrayList wordWidths = new IntArrayList();
    int shift = Long.SIZE;
    for (int node : nodes) {
      if (wordWidths.isEmpty() || shift + wordWidths.topInt() >= Long.SIZE) {
        wordWidths.add(Math.max(1, Math.min(WIDEST, graph.degree(node))));
        shift = 0;
      }
      wordOf[node] = wordWidths.size() - 1;
      shiftOf[node] = shift;
      shift += wordWidths.topInt() + 1;
    }
    widths = wordWidths.toIntArray();
    words = widths.length;
    guards = new long[words];
    portBits = new long[words];
    for (int node : nodes) {
      guards[wordOf[node]] |= 1L << (shiftOf[node] + widths[wordOf[node]]);
      portBits[wordOf[node]] |= ((1L << widths[wordOf[node]]) - 1) << shiftOf[node];
    }
    masks = new long[destinations.length * words];
    int[] ports = new int[graph.mostPorts()];
    for (int row = 0; row < destinations.length; row++) {
      for (int node = 0; node < nodes.length; node++) {
        int count = choices.list(node, destinations[row], ports);
        boolean free = count == 0 && !(node == destinations[row] && leadsOut.test(node));
        long field = free ? (1L << widths[wordOf[node]]) - 1 : 0;
        for (int at = 0; at < count; at++) {
          field |= 1L << (ports[at] % WIDEST);
        }
        masks[row * words + wordOf[node]] |= field << shiftOf[node];
      }
    }
  }

  int rows() {
    return masks.length / words;
  }

  int words() {
    return words;
  }

  long mask(int row, int word) {
    return masks[row * words + word];
  }

  long guards(int word) {
    return guards[word];
  }

  long portBits(int word) {
    return portBits[word];
  }

  /** The guards of the fields that have no port in {@code ports}. */
  long emptyFields(long ports, int word) {
    return guards[word] & ~((ports & portBits[word]) + portBits[word]);
  }

  /**
   * Takes one more destination into each node's open interval. A node keeps the live ports that
   * serve it; one that has none starts a new interval, which its guard bit records.
   */
  long step(long live, long mask, int word) {
    long kept = live & mask;
    long cut = guards[word] & ~(kept + portBits[word]);
    return kept | cut | (mask & (cut - (cut >>> widths[word])));
  }

  /** Only the lowest port of each field. */
  long lowestPorts(long ports, int word) {
    return ports & ~((ports | guards[word]) - (guards[word] >>> widths[word])) & portBits[word];
  }
}
