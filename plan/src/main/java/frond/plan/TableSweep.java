package frond.plan;

import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads all tables one destination at a time, on all cores. */
public final class TableSweep {
  /** In place of a channel: the node is the destination, or has no way to send to it. */
  public static final int NO_CHANNEL = -1;

  private static final long MOST_LOOKUPS = 10_000_000_000L;
  private static final long LOOKUPS_WORTH_A_THREAD = 100_000;

  /** Labels read from a table while it is in the cache. */
  private static final int BLOCK = 32;

  /** One thread's share. Which destinations it gets differs from run to run. */
  public interface Reader {
    /**
     * Takes one destination.
     *
     * @param next the channel by which each node sends to it; the reader may overwrite this array,
     *     and must not keep it
     */
    void read(int destination, int[] next);
  }

  private TableSweep() {}

  /** Gives every endpoint to one of the readers, and returns them. */
  public static <R extends Reader> List<R> run(
      Routes routes, String task, Progress progress, Supplier<R> readers) {
    Topology topology = routes.topology();
    long lookups = lookups(topology);
    if (lookups > MOST_LOOKUPS) {
      throw BadInputException.in(
          topology.name(),
          ("%s takes %,d table lookups, one for each node and destination; the limit is %,d;"
                  + " --scheme tree with link queues and the default classes has no limit")
              .formatted(task, lookups, MOST_LOOKUPS));
    }
    int labels = topology.nodeCount();
    long threads =
        Math.min(Runtime.getRuntime().availableProcessors(), 1 + lookups / LOOKUPS_WORTH_A_THREAD);
    AtomicInteger taken = new AtomicInteger();
    List<R> all = IntStream.range(0, (int) threads).mapToObj(thread -> readers.get()).toList();
    all.parallelStream()
        .forEach(
            reader -> {
              int[][] columns = new int[BLOCK][labels];
              for (int first; (first = taken.getAndAdd(BLOCK)) < labels; ) {
                readBlock(routes, first, columns, reader);
                progress.report(task, Math.min(labels, first + BLOCK), labels);
              }
            });
    return all;
  }

  /** The work of one sweep. */
  public static long lookups(Topology topology) {
    return (long) topology.nodeCount() * topology.endpoints().length;
  }

  private static void readBlock(Routes routes, int first, int[][] columns, Reader reader) {
    Topology topology = routes.topology();
    int[] ports = new int[Math.min(BLOCK, topology.nodeCount() - first)];
    int[] wanted =
        IntStream.range(0, ports.length)
            .filter(at -> topology.isEndpoint(routes.nodeWithLabel(first + at)))
            .toArray();
    for (int node = 0; wanted.length > 0 && node < topology.nodeCount(); node++) {
      routes.table(node).expandInto(first, ports);
      for (int at : wanted) {
        columns[at][node] = channel(topology, node, ports[at]);
      }
    }
    for (int at : wanted) {
      int destination = routes.nodeWithLabel(first + at);
      columns[at][destination] = NO_CHANNEL;
      reader.read(destination, columns[at]);
    }
  }

  /** The channel by which each node sends to one destination, as a sweep gives it. */
  public static int[] column(Routes routes, int destination) {
    int[] next = new int[routes.topology().nodeCount()];
    Arrays.setAll(next, node -> next(routes, node, destination));
    return next;
  }

  /** The channel by which one node sends to one destination, as a sweep gives it. */
  public static int next(Routes routes, int node, int destination) {
    return node == destination
        ? NO_CHANNEL
        : channel(routes.topology(), node, routes.port(node, destination));
  }

  private static int channel(Topology topology, int node, int port) {
    if (port == IntervalTable.NO_PORT) {
      return NO_CHANNEL;
    }
    int channel = topology.channel(node, port);
    return topology.carries(channel) ? channel : NO_CHANNEL;
  }
}
