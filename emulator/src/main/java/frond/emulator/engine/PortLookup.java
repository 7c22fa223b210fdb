package frond.emulator.engine;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Answers as {@link Routes#port} does, from a layout that misses the cache less. */
@FunctionalInterface
interface PortLookup {
  int port(int node, int destination);

  static PortLookup of(Routes routes) {
    boolean allPairsStayCached = routes.topology().nodeCount() <= Remembered.MOST_NODES_CACHED;
    if (!allPairsStayCached && routes.maxEntries() <= OneLine.CUTS && OneLine.fits(routes)) {
      return new OneLine(routes);
    }
    return Remembered.fits(routes) ? new Remembered(routes) : routes::port;
  }

  /** Small tables, each in one cache line, searched without a branch. */
  final class OneLine implements PortLookup {
    private static final int CUTS = 8;

    private final int[] labels;
    private final int[] lines; // for each node: where its intervals start, and then their ports

    private OneLine(Routes routes) {
      labels = IntStream.range(0, routes.topology().nodeCount()).map(routes::label).toArray();
      lines = new int[2 * CUTS * labels.length];
      Arrays.fill(lines, Integer.MAX_VALUE);
      for (int node = 0; node < labels.length; node++) {
        int at = 2 * CUTS * node;
        for (int start : cuts(routes.table(node))) {
          lines[at + CUTS] = routes.table(node).lookup(start);
          lines[at++] = start;
        }
      }
    }

    private static boolean fits(Routes routes) {
      return IntStream.range(0, routes.topology().nodeCount())
          .allMatch(node -> cuts(routes.table(node)).length <= CUTS);
    }

    /** The labels at which the answer may change, ascending from 0. */
    private static int[] cuts(IntervalTable table) {
      return IntStream.concat(
              IntStream.of(0),
              table.entries().stream()
                  .flatMapToInt(entry -> IntStream.of(entry.from(), entry.to())))
          .distinct()
          .sorted()
          .toArray();
    }

    @Override
    public int port(int node, int destination) {
      int past = labels[destination] + 1;
      int at = 2 * CUTS * node;
      // Each shift gives all ones if that start is at or below the label.
      at += 4 & ((lines[at + 4] - past) >> 31);
      at += 2 & ((lines[at + 2] - past) >> 31);
      at += 1 & ((lines[at + 1] - past) >> 31);
      return lines[at + CUTS];
    }
  }

  /** The tables of a small network, whose answers are kept in 2 bytes for each pair of nodes. */
  final class Remembered implements PortLookup {
    private static final int MOST_NODES = 2048;
    private static final int MOST_NODES_CACHED = 128;

    /** Added to an answer, so that 0 can mean "not asked yet". */
    private static final int BIAS = 1 - IntervalTable.NO_PORT;

    private final Routes routes;
    private final int nodeCount;
    private final char[] answers; // by destination and then node, since a packet keeps the first

    private Remembered(Routes routes) {
      this.routes = routes;
      nodeCount = routes.topology().nodeCount();
      answers = new char[nodeCount * nodeCount];
    }

    private static boolean fits(Routes routes) {
      return routes.topology().nodeCount() <= MOST_NODES
          && routes.topology().linkCount() + BIAS <= Character.MAX_VALUE;
    }

    @Override
    public int port(int node, int destination) {
      int pair = destination * nodeCount + node;
      if (answers[pair] == 0) {
        answers[pair] = (char) (routes.port(node, destination) + BIAS);
      }
      return answers[pair] - BIAS;
    }
  }
}
