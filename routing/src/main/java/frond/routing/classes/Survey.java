package frond.routing.classes;

import frond.routing.path.LengthGraph;
import frond.routing.path.RouteTree;
import frond.routing.plan.ClassRule;
import frond.routing.plan.Costs;
import frond.routing.plan.Metric;
import frond.routing.plan.Routes;
import frond.routing.plan.TableSweep;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;

/**
 * What all routes do under some layers.
 *
 * @param classes how many classes they take, which may be more than there are layers
 * @param overflows how many branches of the route trees step past the last layer
 * @param examples some of the {@link Pair}s that do so, in ascending order
 */
record Survey(
    Routes routes, Layers layers, Usage usage, int classes, long overflows, LongList examples) {
  private static final int MOST_EXAMPLES = 20_000;

  static Survey of(Routes routes, Layers layers, Progress progress) {
    Usage usage = new Usage(layers.pools());
    LengthGraph graph = LengthGraph.of(new Costs(routes.topology(), Metric.HOPS));
    List<Surveyor> parts =
        TableSweep.run(
            routes, "assigning classes", progress, () -> new Surveyor(layers, usage, graph));
    long used = parts.stream().mapToLong(part -> part.used).reduce(1, (a, b) -> a | b);
    return new Survey(
        routes,
        layers,
        usage,
        highest(used) + 1,
        parts.stream().mapToLong(part -> part.overflows).sum(),
        LongArrayList.toList(
            parts.stream().flatMapToLong(part -> part.examples.longStream()).sorted()));
  }

  /** Merges the highest classes into one, as far as their moves together have no cycle. */
  Survey merged() {
    int top = classes - 1;
    int[] order = layers.ranks(top);
    for (; top > 0; top--) {
      Digraph moves = usage.moves(layers.regions(), top - 1);
      int[] ranks = Layers.ranksOf(moves.depthFirstOrder());
      if (!moves.ascends(ranks)) {
        break;
      }
      order = ranks;
    }
    Usage capped = top == classes - 1 ? usage : usage.cappedAt(top);
    return new Survey(routes, layers.endingWith(top, order), capped, top + 1, 0, LongList.of());
  }

  private static int highest(long classes) {
    return Long.SIZE - 1 - Long.numberOfLeadingZeros(classes);
  }

  /** Carries the set of classes in use from the leaves of each route tree to its root. */
  private static final class Surveyor implements TableSweep.Reader {
    private final Layers layers;
    private final PoolModel pools;
    private final Topology topology;
    private final Usage usage;
    private final RouteTree tree;
    private final long[] leaving; // the classes in which packets arrive from each node at the next
    private final int[] worstSource; // of a packet in the highest of those
    private final int examplesEach;
    private final LongArrayList examples = new LongArrayList();
    private long overflows;
    private long used;

    Surveyor(Layers layers, Usage usage, LengthGraph graph) {
      this.layers = layers;
      this.usage = usage;
      pools = layers.pools();
      topology = pools.topology();
      tree = new RouteTree(graph);
      leaving = new long[topology.nodeCount()];
      worstSource = new int[topology.nodeCount()];
      examplesEach = 1 + MOST_EXAMPLES / Math.max(1, topology.endpoints().length);
    }

    @Override
    public void read(int destination, int[] next) {
      tree.follow(destination, next);
      int room = examplesEach;
      for (int at = tree.size() - 1; at > 0; at--) {
        int node = tree.node(at);
        int channel = next[node];
        if (topology.isEndpoint(node)) {
          usage.add(ClassRule.SOURCE, channel, 1);
          join(node, 1L << layers.next(pools.at(node), pools.after(channel), 0), node);
        }
        long classes = leaving[node];
        if (classes == 0) {
          continue; // a switch that no host sends through
        }
        leaving[node] = 0;
        used |= classes;
        int parent = topology.head(channel);
        long onward = parent == destination ? 0 : turn(channel, next[parent], classes);
        join(parent, onward, worstSource[node]);
        if (highest(classes) < layers.count() && highest(onward) >= layers.count()) {
          overflows++;
          if (room-- > 0) {
            examples.add(Pair.of(worstSource[node], destination));
          }
        }
      }
    }

    private long turn(int channelIn, int channelOut, long classes) {
      usage.add(topology.portIn(channelIn), channelOut, classes);
      int from = pools.after(channelIn);
      int to = pools.after(channelOut);
      long onward = 0;
      for (long left = classes; left != 0; left &= left - 1) {
        onward |= 1L << layers.next(from, to, Long.numberOfTrailingZeros(left));
      }
      return onward;
    }

    private void join(int node, long classes, int source) {
      if (highest(classes) > highest(leaving[node])) {
        worstSource[node] = source;
      }
      leaving[node] |= classes;
    }
  }
}
