package frond.plan;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Answers as a node's {@link IntervalTable#lookup} does. */
@FunctionalInterface
interface HopLookup {
  int hop(int node, int label);

  static HopLookup plain(Routes routes) {
    return (node, label) -> routes.table(node).lookup(label);
  }

  /** For one thread's many lookups in no order: a layout that misses the cache less. */
  static HopLookup cached(Routes routes) {
    int nodes = routes.topology().nodeCount();
    if (nodes > AllPairs.MOST_NODES_CACHED && OneLine.fits(routes)) {
      return new OneLine(routes);
    }
    return nodes <= AllPairs.MOST_NODES ? new AllPairs(routes) : plain(routes);
  }

  /** Small tables, each in 32 bytes, searched without a branch. */
  final class OneLine implements HopLookup {
    private static final int CUTS = 8;
    private static final int HOP_BITS = Byte.SIZE;

    // For each node, ascending from label 0: where an interval starts, and its hop in the low bits.
    private final int[] cuts;

    private OneLine(Routes routes) {
      cuts = new int[CUTS * routes.topology().nodeCount()];
      Arrays.fill(cuts, Integer.MAX_VALUE);
      for (int node = 0; node < routes.topology().nodeCount(); node++) {
        IntervalTable table = routes.table(node);
        int at = CUTS * node;
        for (int start : starts(table).toArray()) {
          cuts[at++] = (start << HOP_BITS) | Byte.toUnsignedInt((byte) table.lookup(start));
        }
      }
    }

    private static boolean fits(Routes routes) {
      int nodes = routes.topology().nodeCount();
      return nodes < Integer.MAX_VALUE >> HOP_BITS
          && IntStream.range(0, nodes).mapToObj(routes::table).allMatch(OneLine::fits);
    }

    private static boolean fits(IntervalTable table) {
      return starts(table).count() <= CUTS
          && starts(table).map(table::lookup).allMatch(hop -> hop == (byte) hop);
    }

    private static IntStream starts(IntervalTable table) {
      return IntStream.concat(IntStream.of(0), table.changes().filter(label -> label > 0));
    }

    @Override
    public int hop(int node, int label) {
      int past = (label + 1) << HOP_BITS;
      int at = CUTS * node;
      // Each shift gives all ones if that interval starts at or below the label.
      at += 4 & ((cuts[at + 4] - past) >> 31);
      at += 2 & ((cuts[at + 2] - past) >> 31);
      at += 1 & ((cuts[at + 1] - past) >> 31);
      return (byte) cuts[at];
    }
  }

  /** The tables of a small network, whose answers are kept in 2 bytes for each pair of nodes. */
  final class AllPairs implements HopLookup {
    private static final int MOST_NODES = 2048;
    private static final int MOST_NODES_CACHED = 128;
    private static final short UNKNOWN = Short.MIN_VALUE;

    private final Routes routes;
    private final int nodeCount;
    private final short[] hops; // by label and then node, since a packet keeps its label

    private AllPairs(Routes routes) {
      this.routes = routes;
      nodeCount = routes.topology().nodeCount();
      hops = new short[nodeCount * nodeCount];
      Arrays.fill(hops, UNKNOWN);
    }

    @Override
    public int hop(int node, int label) {
      int pair = label * nodeCount + node;
      int hop = hops[pair];
      if (hop == UNKNOWN) {
        hop = routes.table(node).lookup(label);
        hops[pair] = hop == (short) hop ? (short) hop : UNKNOWN;
      }
      return hop;
    }
  }
}
