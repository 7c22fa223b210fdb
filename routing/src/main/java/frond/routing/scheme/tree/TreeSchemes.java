package frond.routing.scheme.tree;

import frond.routing.path.LengthGraph;
import frond.routing.plan.Costs;
import frond.routing.plan.Routes;
import frond.routing.scheme.search.Search;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The schemes {@code tree} and {@code ils}. One labelling takes linear time, and the search for the
 * least stretch tries only a few on a large network.
 */
public final class TreeSchemes {
  private static final int MOST_IDLE_CHANGES = 100;

  private final Costs costs;
  private final Topology topology;
  private final Search search;
  private final Progress progress;
  private final int[] switchesFirst;

  public TreeSchemes(Costs costs, Search search, Progress progress) {
    this.costs = costs;
    this.search = search;
    this.progress = progress;
    topology = costs.topology();
    int nodes = topology.nodeCount();
    switchesFirst =
        IntStream.concat(
                IntStream.range(0, nodes).filter(node -> !topology.isHost(node)),
                IntStream.range(0, nodes).filter(topology::isHost))
            .toArray();
  }

  /** Along the tree of a depth-first search from the root, with neighbours in file order. */
  public Routes tree(int root) {
    return ChannelLabelling.ofTree(costs, Spanning.require(topology, forest(root, c -> c)));
  }

  /** The same tree, with its fronds. */
  public Routes ils(int root) {
    return ChannelLabelling.withFronds(costs, Spanning.require(topology, forest(root, c -> c)));
  }

  /** Whether a tree can serve all pairs that have a way. */
  public boolean canSpan() {
    return Spanning.gap(topology, firstForest()).isEmpty();
  }

  /** Along the tree of least stretch that can be found: the best of shortest paths, then swaps. */
  public Routes tree() {
    Forest first = Spanning.require(topology, firstForest());
    Routes plain = ChannelLabelling.ofTree(costs, first);
    if (spareLinks(first) == 0) {
      return plain;
    }
    LengthGraph graph = LengthGraph.of(costs);
    Climb climb =
        new Climb(plain, new SampledStretch(costs, graph), spareLinks(first), search, progress);
    SpanningTrees best = new SpanningTrees(topology, first);
    for (int root : likelyRoots(Math.max(1, climb.budget() / 3))) {
      SpanningTrees trees = best.copy();
      trees.pointAt(root, graph);
      best = climb.offer(ChannelLabelling.ofTree(costs, trees.numbered())) ? trees : best;
    }
    SplittableRandom random = search.random(0);
    for (long idle = 0;
        idle < (long) MOST_IDLE_CHANGES * topology.linkCount() && climb.goesOn();
        idle++) {
      int joining = random.nextInt(topology.channelCount());
      IntArrayList leaving = best.replaceableBy(joining);
      if (!leaving.isEmpty()) {
        SpanningTrees trees = best.copy();
        trees.swap(joining, leaving.getInt(random.nextInt(leaving.size())));
        best = climb.offer(ChannelLabelling.ofTree(costs, trees.numbered())) ? trees : best;
        idle = 0;
      }
    }
    return climb.best();
  }

  /** Depth-first labelling from the root, and in the order, of least stretch that can be found. */
  public Routes ils() {
    Forest best = Spanning.require(topology, firstForest());
    Routes plain = ChannelLabelling.withFronds(costs, best);
    if (spareLinks(best) == 0) {
      return plain;
    }
    SampledStretch stretch = new SampledStretch(costs, LengthGraph.of(costs));
    Climb climb = new Climb(plain, stretch, spareLinks(best), search, progress);
    int root = plain.nodeWithLabel(0);
    int[] order = IntStream.range(0, topology.channelCount()).toArray();
    int[] roots = likelyRoots(climb.budget() / 2 + 1);
    int[][] orders = {order, byDegree(1), byDegree(-1)};
    SplittableRandom random = search.random(0);
    for (int change = 0, idle = 0; idle < MOST_IDLE_CHANGES && climb.goesOn(); change++, idle++) {
      int newRoot = root;
      int[] newOrder = order;
      if (change < roots.length) {
        newRoot = roots[change];
        newOrder = orders[0];
      } else if (change < roots.length + 2) {
        newOrder = orders[change - roots.length + 1];
      } else if (random.nextInt(8) == 0) {
        newRoot = roots[random.nextInt(roots.length)];
      } else {
        newOrder = withOnePromoted(order, random);
      }
      int[] tried = newOrder;
      Forest forest = forest(newRoot, channel -> tried[channel]);
      boolean same = forest.sameAs(best);
      idle = same ? idle : 0;
      if (same
          || (Spanning.gap(topology, forest).isEmpty()
              ? climb.offer(ChannelLabelling.withFronds(costs, forest))
              : climb.pass())) {
        root = newRoot;
        order = newOrder;
        best = forest;
      }
    }
    return climb.best();
  }

  /**
   * Along a tree that is close to that of {@code start}, with no node above the degree, if found.
   */
  public Optional<Routes> treeOfDegree(int mostLinks, int root) {
    SpanningTrees trees = new SpanningTrees(topology, Spanning.require(topology, firstForest()));
    if (!topology.isHost(root)) {
      trees.pointAt(root, LengthGraph.of(costs));
    }
    return DegreeLimit.reach(topology, trees, mostLinks, search)
        ? Optional.of(ChannelLabelling.ofTree(costs, trees.numbered()))
        : Optional.empty();
  }

  /** From the first switch; or, where hosts join several fabrics, from the one with most hosts. */
  private Forest firstForest() {
    Forest first = new Forest(topology, switchesFirst, channel -> channel, link -> true);
    if (!topology.hasHosts() || Spanning.gap(topology, first).isEmpty()) {
      return first;
    }
    int[] hostLinks = new int[topology.nodeCount()];
    int root = switchesFirst[0];
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int fabric = first.root(topology.head(channel));
      if (topology.isHost(topology.tail(channel)) && ++hostLinks[fabric] > hostLinks[root]) {
        root = fabric;
      }
    }
    return forest(root, channel -> channel);
  }

  private Forest forest(int root, IntUnaryOperator channelOrder) {
    int[] starts = new int[switchesFirst.length + 1];
    starts[0] = root;
    System.arraycopy(switchesFirst, 0, starts, 1, switchesFirst.length);
    return new Forest(topology, starts, channelOrder, link -> true);
  }

  private long spareLinks(Forest forest) {
    return topology.linkCount()
        - IntStream.range(0, topology.nodeCount())
            .filter(node -> forest.parent(node) != Forest.NONE)
            .count();
  }

  /** The switches with the most links. */
  private int[] likelyRoots(long most) {
    int[] switches = Arrays.stream(switchesFirst).filter(node -> !topology.isHost(node)).toArray();
    IntArrays.stableSort(switches, (a, b) -> topology.degree(b) - topology.degree(a));
    return switches.length == 0
        ? switchesFirst
        : Arrays.copyOf(switches, (int) Math.min(most, switches.length));
  }

  /** Each node's channels by the rising (1) or falling (-1) degree of their far ends. */
  private int[] byDegree(int sign) {
    int[] order = IntStream.range(0, topology.channelCount()).toArray();
    for (int node = 0; node < topology.nodeCount(); node++) {
      IntArrays.mergeSort(
          order,
          topology.channel(node, 0),
          topology.channel(node + 1, 0),
          (a, b) -> sign * (topology.degree(topology.head(a)) - topology.degree(topology.head(b))));
    }
    return order;
  }

  /** The order, but with one channel first among its node's. */
  private int[] withOnePromoted(int[] order, SplittableRandom random) {
    int[] changed = order.clone();
    int at = random.nextInt(order.length);
    int first = topology.channel(topology.tail(at), 0);
    System.arraycopy(order, first, changed, first + 1, at - first);
    changed[first] = order[at];
    return changed;
  }
}
