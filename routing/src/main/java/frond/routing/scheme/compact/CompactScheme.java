package frond.routing.scheme.compact;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.plan.request.Search;
import frond.routing.path.AllPairs;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortChoices;
import frond.routing.path.ShortestPorts;
import frond.routing.scheme.order.DepthFirstOrders;
import frond.routing.scheme.order.IntervalCover;
import frond.routing.scheme.order.OrderSearch;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The scheme {@code compact}. Single links and grids have a known best order of labels, and any
 * other block is searched for one. Ports follow from the {@link Distances}. Where a network is too
 * large for Chandy–Misra, single links and grids do without: their ports follow from their shape,
 * in linear time.
 *
 * <p>Dimension order needs equal link costs. Otherwise the known order is only where the search
 * starts, as it is for a fat tree whose switches are destinations too.
 */
public final class CompactScheme {
  /** What a search takes for each pair of a block's nodes, in multiples of its shortest ports. */
  private static final int COPIES_OF_THE_PORTS = 4;

  private static final int[] BOTH_ENDS = {0, 1};

  private final Distances distances;
  private final Costs costs;
  private final Topology topology;
  private final Search search;
  private final Progress progress;
  private boolean searched;
  private @Nullable Grid inDimensionOrder;

  /**
   * The routes, with what is known of them.
   *
   * @param lowerBound a number of entries that no tables with shortest routes can go below
   * @param searched whether some block had no known tables, so that its ties fell by chance
   * @param grid a block that has routes in dimension order, in the network's own numbers
   */
  public record Result(Routes routes, long lowerBound, boolean searched, Optional<Grid> grid) {}

  private CompactScheme(Distances distances, Search search, Progress progress) {
    this.distances = distances;
    costs = distances.costs();
    this.search = search;
    this.progress = progress;
    topology = costs.topology();
  }

  public static Result route(Distances distances, Search search, Progress progress) {
    Topology topology = distances.costs().topology();
    BlockTree tree = new BlockTree(topology);
    CompactScheme scheme = new CompactScheme(distances, search, progress);
    List<BlockLabelling> solutions = tree.blocks().stream().map(scheme::solve).toList();
    return new Result(
        Splice.of(topology, tree, solutions),
        lowerBound(topology, solutions),
        scheme.searched,
        Optional.ofNullable(scheme.inDimensionOrder));
  }

  /** The fewest entries that shortest routes need under these labels, which are indexed by node. */
  public static Routes withLabels(Distances distances, int[] labels, Progress progress) {
    Topology topology = distances.costs().topology();
    requireRoom(topology, distances.graph());
    int[] order = new int[labels.length];
    IntStream.range(0, labels.length).forEach(node -> order[labels[node]] = node);
    return new Routes(
        topology, labels, IntervalCover.tables(distances.ports(), node -> false, order, progress));
  }

  private static long lowerBound(Topology topology, List<BlockLabelling> solutions) {
    if (!topology.hasHosts() || topology.workingChannels().allMatch(topology::carries)) {
      return solutions.stream().mapToLong(BlockLabelling::lowerBound).sum();
    }
    // A one-way link may cut off the hosts behind a switch, which the blocks do not know.
    return IntStream.range(0, topology.channelCount())
        .filter(channel -> topology.carries(channel) && topology.isHost(topology.head(channel)))
        .map(topology::tail)
        .distinct()
        .count();
  }

  private BlockLabelling solve(Block block) {
    if (block.size() == 2) {
      PortChoices shortest =
          distances.isDistributed() ? shortestPorts(block, block.graph(costs)) : null;
      List<IntervalTable> tables = List.of(across(block, 0, shortest), across(block, 1, shortest));
      return new BlockLabelling(
          BOTH_ENDS, tables, tables.get(0).entryCount() + tables.get(1).entryCount());
    }
    LengthGraph graph = block.graph(costs);
    Adjacency shape = new Adjacency(graph);
    Optional<Grid> grid = Grid.recognise(shape);
    if (grid.isPresent()
        && graph.isUniform()
        && IntStream.range(0, block.size())
            .allMatch(node -> graph.forwards(node) && block.isDestination(node))) {
      inDimensionOrder = grid.get().renumbered(block::node);
      return DimensionOrder.of(
          grid.get(), shape, graph, distances.isDistributed() ? shortestPorts(block, graph) : null);
    }
    List<int[]> starts = new ArrayList<>(FatTree.orders(shape));
    grid.ifPresent(known -> starts.add(known.order()));
    starts.addAll(DepthFirstOrders.of(graph));
    searched = true;
    return search(block, graph, starts);
  }

  /** One entry, for the shortest of the links that join a block of two. */
  private IntervalTable across(Block block, int node, @Nullable PortChoices shortest) {
    int best = IntervalTable.NO_PORT;
    long least = Costs.UNREACHABLE;
    for (int port = 0; port < block.degree(node) && block.isDestination(1 - node); port++) {
      int channel = block.channel(node, port);
      boolean serves =
          shortest == null ? topology.carries(channel) : shortest.allows(node, port, 1 - node);
      if (serves && costs.length(channel) < least) {
        least = costs.length(channel);
        best = port;
      }
    }
    return IntervalTable.cutAt(new int[] {0}, new int[] {best});
  }

  private BlockLabelling search(Block block, LengthGraph graph, List<int[]> starts) {
    requireRoom(topology, graph);
    ShortestPorts shortest = shortestPorts(block, graph);
    OrderSearch orders = new OrderSearch(shortest, block::isDestination, block::hasEndpointsBehind);
    int[] order = orders.improve(starts, search, progress);
    List<IntervalTable> tables =
        IntervalCover.tables(shortest, block::hasEndpointsBehind, order, progress);
    return new BlockLabelling(order, tables, orders.lowerBound());
  }

  private ShortestPorts shortestPorts(Block block, LengthGraph graph) {
    return distances.ports(graph, block::node, block::isDestination);
  }

  private static void requireRoom(Topology topology, LengthGraph graph) {
    double bytesPerPair = COPIES_OF_THE_PORTS * ShortestPorts.bytesPerPair(graph);
    AllPairs.requireRoom(topology, "the compact scheme", graph.nodeCount(), bytesPerPair);
  }
}
