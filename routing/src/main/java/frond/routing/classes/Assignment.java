package frond.routing.classes;

import frond.plan.Costs;
import frond.plan.Forwarder;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.plan.request.Metric;
import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * What all routes do under some orders.
 *
 * @param classes how many classes they take, which may be more than there are orders
 * @param overflows how many branches of the route trees step past the last order
 * @param examples some of the {@linkplain Sample#pair pairs} that do so, in ascending order
 */
record Assignment(
    Routes routes, PoolOrders orders, Usage usage, int classes, long overflows, LongList examples) {

  static Assignment of(Routes routes, PoolOrders orders, Progress progress) {
    Usage usage = new Usage(orders.pools());
    LengthGraph graph = LengthGraph.of(new Costs(routes.topology(), Metric.HOPS));
    List<Sweep> parts =
        TableSweep.run(
            routes, "assigning classes", progress, () -> new Sweep(orders, usage, graph));
    return new Assignment(
        routes,
        orders,
        usage,
        parts.stream().mapToInt(Sweep::classes).max().orElseThrow(),
        parts.stream().mapToLong(Sweep::overflows).sum(),
        LongArrayList.toList(parts.stream().flatMapToLong(Sweep::examples).sorted()));
  }

  /** Merges the highest classes into one, as far as their moves together have no cycle. */
  Assignment merged() {
    int top = classes - 1;
    int[] order = orders.ranks(top);
    for (; top > 0; top--) {
      Digraph moves = usage.moves(orders.regions(), top - 1);
      int[] ranks = PoolOrders.ranksOf(moves.depthFirstOrder());
      if (!moves.ascends(ranks)) {
        break;
      }
      order = ranks;
    }
    Usage capped = top == classes - 1 ? usage : usage.cappedAt(top);
    return new Assignment(routes, orders.endingWith(top, order), capped, top + 1, 0, LongList.of());
  }

  /**
   * One thread's share of the work. It carries the set of classes in use, as the bits of a long,
   * from the leaves of each route tree to its root.
   */
  private static final class Sweep implements TableSweep.Reader {
    private static final int MOST_EXAMPLES = 20_000;

    private final PoolOrders orders;
    private final PoolModel pools;
    private final Topology topology;
    private final Usage usage;
    private final RouteTree tree;
    private final Sender[] senders;
    private final long orderedClasses;
    private final int examplesEach;
    private final LongArrayList examples = new LongArrayList();
    private long overflows;
    private long used = 1;

    /** A node. Neighbouring labels mostly go the same way, so it remembers its last answers. */
    private final class Sender {
      long classes; // in which its packets for this destination enter the next node
      int worstSource; // of a packet in the highest of those

      private int channel = TableSweep.NO_CHANNEL;
      private long ownClass;
      private int channelAfter;
      private long classesAsked;
      private long classesAfter;

      /** Its own packets join those that others have sent to it. */
      void sendBy(int node, int newChannel) {
        if (newChannel != channel) {
          channel = newChannel;
          classesAsked = 0;
          if (topology.isEndpoint(node)) {
            usage.add(Forwarder.SOURCE, channel, 1);
            ownClass = 1L << orders.next(pools.at(node), pools.after(channel), 0);
          }
        }
        join(ownClass, node);
      }

      void join(long more, int source) {
        if (Long.numberOfLeadingZeros(more) < Long.numberOfLeadingZeros(classes)) {
          worstSource = source;
        }
        classes |= more;
      }

      /** The classes of its packets once the next node has sent them on. */
      long classesAfter(int onward) {
        if (onward != channelAfter || classes != classesAsked) {
          channelAfter = onward;
          classesAsked = classes;
          classesAfter = turn(channel, onward, classes);
        }
        return classesAfter;
      }
    }

    Sweep(PoolOrders orders, Usage usage, LengthGraph graph) {
      this.orders = orders;
      this.usage = usage;
      pools = orders.pools();
      topology = pools.topology();
      tree = new RouteTree(graph);
      senders = new Sender[topology.nodeCount()];
      Arrays.setAll(senders, node -> new Sender());
      orderedClasses = -1L >>> (Long.SIZE - orders.count());
      examplesEach = 1 + MOST_EXAMPLES / Math.max(1, topology.endpoints().length);
    }

    @Override
    public void read(int destination, int[] next) {
      tree.follow(destination, next);
      int room = examplesEach;
      for (int rank = tree.size() - 1; rank > 0; rank--) {
        int node = tree.node(rank);
        int parent = topology.head(next[node]);
        Sender sender = senders[node];
        sender.sendBy(node, next[node]);
        used |= sender.classes;
        if (parent != destination && sender.classes != 0) {
          long after = sender.classesAfter(next[parent]);
          senders[parent].join(after, sender.worstSource);
          if ((after & ~orderedClasses) != 0 && (sender.classes & ~orderedClasses) == 0) {
            overflows++;
            if (room-- > 0) {
              examples.add(Sample.pair(sender.worstSource, destination));
            }
          }
        }
        sender.classes = 0;
      }
    }

    private long turn(int channelIn, int channelOut, long classes) {
      usage.add(topology.portIn(channelIn), channelOut, classes);
      int from = pools.after(channelIn);
      int to = pools.after(channelOut);
      long after = 0;
      for (long left = classes; left != 0; left &= left - 1) {
        after |= 1L << orders.next(from, to, Long.numberOfTrailingZeros(left));
      }
      return after;
    }

    int classes() {
      return Long.SIZE - Long.numberOfLeadingZeros(used);
    }

    long overflows() {
      return overflows;
    }

    LongStream examples() {
      return examples.longStream();
    }
  }
}
