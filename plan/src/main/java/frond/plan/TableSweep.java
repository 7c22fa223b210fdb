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
  public static final int NO_CHANNEL = IntervalTable.NO_PORT;

  private static final long MOST_LOOKUPS = 10_000_000_000L;
  private static final long LOOKUPS_WORTH_A_THREAD = 100_000;

  /** Labels read from a table while it is in the cache. */
  private static final int BLOCK = 32;

  /** One thread's share. Which destinations it gets differs from run to run. */
  public interface Reader {
    /**
     * Takes one destination.
     *
     * @param next the channel by which each node sends to it, or a next hop that {@linkplain
     *     IntervalTable#isGroup is a group} of that node's table; the reader may overwrite this
     *     array, and must not keep it
     */
    void read(int destination, int[] next);
  }

  private TableSweep() {}

  /** Gives every endpoint to one of the readers, and returns them. */
  public static <R extends Reader> List<R> run(
      Routes routes, String task, Progress progress, Supplier<R> readers) {
    return run(routes, HostGroups.singletons(routes.topology()), task, progress, readers);
  }

  /** The same for the groups' leaders alone. What a column holds for other hosts means nothing. */
  public static <R extends Reader> List<R> run(
      Routes routes, HostGroups groups, String task, Progress progress, Supplier<R> readers) {
    Topology topology = routes.topology();
    int[] nodes = groups.switchesAndLeaders();
    int[] destinations =
        IntStream.range(0, topology.nodeCount())
            .map(routes::nodeWithLabel)
            .filter(node -> groups.size(node) > 0)
            .toArray();
    long lookups = requireWithinLimit(topology, groups, task);
    long threads =
        Math.min(Runtime.getRuntime().availableProcessors(), 1 + lookups / LOOKUPS_WORTH_A_THREAD);
    AtomicInteger taken = new AtomicInteger();
    List<R> all = IntStream.range(0, (int) threads).mapToObj(thread -> readers.get()).toList();
    all.parallelStream()
        .forEach(
            reader -> {
              int[][] columns = new int[Math.min(BLOCK, destinations.length)][topology.nodeCount()];
              for (int first; (first = taken.getAndAdd(BLOCK)) < destinations.length; ) {
                int end = Math.min(destinations.length, first + BLOCK);
                readBlock(
                    routes, nodes, Arrays.copyOfRange(destinations, first, end), columns, reader);
                progress.report(task, end, destinations.length);
              }
            });
    return all;
  }

  /** The work of one sweep for the groups' leaders, which must not be too much. */
  static long requireWithinLimit(Topology topology, HostGroups groups, String task) {
    long lookups = (long) groups.switchesAndLeaders().length * groups.leaders().length;
    if (lookups > MOST_LOOKUPS) {
      throw BadInputException.in(
          topology.name(),
          ("%s takes %,d table lookups, one for each node and destination; the limit is %,d;"
                  + " `scheme` tree with link queues and the default classes has no limit")
              .formatted(task, lookups, MOST_LOOKUPS));
    }
    return lookups;
  }

  /** The work of one sweep. */
  public static long lookups(Topology topology) {
    return (long) topology.nodeCount() * topology.endpoints().length;
  }

  private static void readBlock(
      Routes routes, int[] nodes, int[] destinations, int[][] columns, Reader reader) {
    int[] labels = Arrays.stream(destinations).map(routes::label).toArray();
    for (int node : nodes) {
      IntervalTable table = routes.table(node);
      int interval = 0;
      for (int at = 0; at < labels.length; at++) {
        interval = table.intervalOf(labels[at], interval);
        columns[at][node] = channel(routes.topology(), node, table.hopOf(interval));
      }
    }
    for (int at = 0; at < destinations.length; at++) {
      columns[at][destinations[at]] = NO_CHANNEL;
      reader.read(destinations[at], columns[at]);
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

  /** A node's next hop as a sweep gives it. */
  public static int channel(Topology topology, int node, int port) {
    if (port < 0) {
      return port;
    }
    int channel = topology.channel(node, port);
    return topology.carries(channel) ? channel : NO_CHANNEL;
  }
}
