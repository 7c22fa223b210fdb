package frond.routing.scheme.tree;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.Search;
import frond.routing.path.LengthGraph;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The schemes {@code tree} and {@code ils}. One labelling takes linear time, and the search for the
 * least stretch tries only a few on a large network.
 *
 * <p>{@code tree} takes the best shortest-path tree and then swaps links, while {@code ils} tries
 * roots and orders of neighbours. Both leave one-way links unused, and use one link of a host that
 * has several. They refuse a network in which only a one-way link joins some pair, or in which a
 * host sits between separate parts.
 */
public final class TreeSchemes {
  private static final long IDLE_DRAWS_PER_LINK = 20;

  private final Costs costs;
  private final Topology topology;
  private final Search search;
  private final Progress progress;
  private final Forests forests;

  public TreeSchemes(Costs costs, Search search, Progress progress) {
    this.costs = costs;
    this.search = search;
    this.progress = progress;
    topology = costs.topology();
    forests = new Forests(topology);
  }

  /** Whether a tree can serve all pairs that have a way. */
  public boolean canSpan() {
    return Spanning.gap(topology, forests.first()).isEmpty();
  }

  /** Depth-first labelling from the root, with neighbours in file order. */
  public Routes ils(int root) {
    return ChannelLabelling.withFronds(costs, inFileOrder(root));
  }

  /** Depth-first labelling from the root, and in the order, of least stretch that can be found. */
  public Routes ils() {
    Forest first = Spanning.require(topology, forests.first());
    Routes plain = ChannelLabelling.withFronds(costs, first);
    if (!hasChoices(first)) {
      return plain;
    }
    return new OrderClimb(costs, forests, first, climb(plain, first, LengthGraph.of(costs)))
        .run(search.random(0));
  }

  /** Along the tree of a depth-first search from the root, with neighbours in file order. */
  public Routes tree(int root) {
    return ChannelLabelling.ofTree(costs, inFileOrder(root));
  }

  /** Along the tree of least stretch that can be found: the best of shortest paths, then swaps. */
  public Routes tree() {
    Forest first = Spanning.require(topology, forests.first());
    Routes plain = ChannelLabelling.ofTree(costs, first);
    if (!hasChoices(first)) {
      return plain;
    }
    LengthGraph graph = LengthGraph.of(costs);
    Climb climb = climb(plain, first, graph);
    SpanningTrees best = new SpanningTrees(topology, first);
    for (int root : forests.likelyRoots(Math.max(1, climb.budget() / 3))) {
      SpanningTrees trees = best.copy();
      trees.pointAt(root, graph);
      best = climb.offer(along(trees)) ? trees : best;
    }
    swapLinks(best, climb);
    return climb.best();
  }

  private void swapLinks(SpanningTrees start, Climb climb) {
    SplittableRandom random = search.random(0);
    SpanningTrees best = start;
    int[] channels = topology.workingChannels().toArray();
    long idle = 0;
    while (idle++ < IDLE_DRAWS_PER_LINK * topology.workingLinkCount() && climb.goesOn()) {
      int joining = channels[random.nextInt(channels.length)];
      IntArrayList leaving = best.replaceableBy(joining);
      if (!leaving.isEmpty()) {
        SpanningTrees trees = best.copy();
        trees.swap(joining, leaving.getInt(random.nextInt(leaving.size())));
        best = climb.offer(along(trees)) ? trees : best;
        idle = 0;
      }
    }
  }

  /** Along a tree near that of shortest paths to the root, with at most so many links at a node. */
  public Optional<Routes> treeOfDegree(int mostLinks, int root) {
    SpanningTrees trees = new SpanningTrees(topology, Spanning.require(topology, forests.first()));
    if (!topology.isHost(root)) {
      trees.pointAt(root, LengthGraph.of(costs));
    }
    return DegreeLimit.reach(topology, trees, mostLinks, search)
        ? Optional.of(along(trees))
        : Optional.empty();
  }

  private Forest inFileOrder(int root) {
    return Spanning.require(topology, forests.from(root, Forests.FILE_ORDER));
  }

  private Routes along(SpanningTrees trees) {
    return ChannelLabelling.ofTree(costs, trees.numbered());
  }

  private Climb climb(Routes plain, Forest forest, LengthGraph graph) {
    return new Climb(plain, new SampledStretch(costs, graph), spareLinks(forest), search, progress);
  }

  private boolean hasChoices(Forest forest) {
    return spareLinks(forest) > 0;
  }

  private long spareLinks(Forest forest) {
    return topology.workingLinkCount()
        - IntStream.range(0, topology.nodeCount())
            .filter(node -> forest.parent(node) != Forest.NONE)
            .count();
  }
}
