package frond.routing.path;

import frond.topologies.support.Progress;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** For each node and destination, all ports that start a shortest route: a bit for each channel. */
public final class ShortestPorts implements PortChoices {
  private final LengthGraph graph;
  private final long[][] channelsByDestination;

  /** A node that is no destination gets no ports, like one that cannot be reached. */
  ShortestPorts(
      LengthGraph graph,
      IntPredicate isDestination,
      Supplier<IntFunction<long[]>> solvers,
      Progress progress) {
    this.graph = graph;
    channelsByDestination = new long[graph.nodeCount()][graph.channelCount() / Long.SIZE + 1];
    new Batches("finding shortest paths", graph.nodeCount(), 4L * graph.channelCount(), progress)
        .forEach(
            (from, to) -> {
              IntFunction<long[]> solver = solvers.get();
              for (int destination = from; destination < to; destination++) {
                if (isDestination.test(destination)) {
                  mark(destination, solver.apply(destination));
                }
              }
            });
  }

  /** The memory that a network's ports take, for each pair of its nodes. */
  public static double bytesPerPair(LengthGraph graph) {
    return graph.channelCount() / (double) Byte.SIZE / Math.max(1, graph.nodeCount());
  }

  private void mark(int destination, long[] lengths) {
    long[] bits = channelsByDestination[destination];
    for (int node = 0; node < graph.nodeCount(); node++) {
      int end = graph.firstChannel(node + 1);
      for (int channel = graph.firstChannel(node); channel < end; channel++) {
        if (graph.startsShortestRoute(node, channel, destination, lengths)) {
          bits[channel >> 6] |= 1L << channel;
        }
      }
    }
  }

  @Override
  public LengthGraph graph() {
    return graph;
  }

  @Override
  public boolean allows(int node, int port, int destination) {
    int channel = graph.firstChannel(node) + port;
    return (channelsByDestination[destination][channel >> 6] & (1L << channel)) != 0;
  }

  @Override
  public int list(int node, int destination, int[] portsOut) {
    long[] bits = channelsByDestination[destination];
    int first = graph.firstChannel(node);
    int end = graph.firstChannel(node + 1);
    int count = 0;
    int channel = first;
    while (channel < end) {
      long rest = bits[channel >> 6] >>> channel;
      if (rest == 0) {
        channel = (channel | (Long.SIZE - 1)) + 1;
      } else {
        channel += Long.numberOfTrailingZeros(rest);
        if (channel < end) {
          portsOut[count++] = channel++ - first;
        }
      }
    }
    return count;
  }
}
