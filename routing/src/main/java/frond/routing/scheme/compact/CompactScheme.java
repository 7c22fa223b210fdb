package frond.routing.scheme.compact;

import frond.routing.path.LengthGraph;
import frond.routing.path.ShortestPorts;
import frond.routing.plan.Costs;
import frond.routing.plan.IntervalTable;
import frond.routing.plan.Routes;
import frond.routing.scheme.search.Search;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The scheme {@code compact}. */
public final class CompactScheme {
  private CompactScheme() {}

  /** The routes, and a number of entries that no tables with shortest routes can go below. */
  public record Result(Routes routes, long lowerBound) {}

  public static Result route(Costs costs, Search search, Progress progress) {
    BlockTree tree = new BlockTree(costs.topology());
    List<BlockLabelling> solutions =
        tree.blocks().stream().map(block -> solve(block, block.graph(costs), progress)).toList();
    long lowerBound = solutions.stream().mapToLong(BlockLabelling::lowerBound).sum();
    return new Result(Splice.of(costs.topology(), tree, solutions), lowerBound);
  }

  /** The fewest entries that shortest routes need under these labels, which are indexed by node. */
  public static Routes withLabels(Costs costs, int[] labels, Progress progress) {
    ShortestPorts shortest =
        new ShortestPorts(LengthGraph.of(costs), costs.topology()::isEndpoint, progress);
    int[] order = new int[labels.length];
    IntStream.range(0, labels.length).forEach(node -> order[labels[node]] = node);
    IntervalCover cover = new IntervalCover(shortest, node -> false);
    return new Routes(
        costs.topology(),
        labels,
        Arrays.stream(labels).mapToObj(place -> cover.table(order, place)).toList());
  }

  private static BlockLabelling solve(Block block, LengthGraph graph, Progress progress) {
    ShortestPorts shortest = new ShortestPorts(graph, block::isDestination, progress);
    int[] order = IntStream.range(0, block.size()).toArray();
    IntervalCover cover = new IntervalCover(shortest, block::hasEndpointsBehind);
    List<IntervalTable> tables =
        Arrays.stream(order).mapToObj(place -> cover.table(order, place)).toList();
    return new BlockLabelling(order, tables, 0);
  }
}
