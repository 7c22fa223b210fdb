package frond.routing.prefix;

import frond.routing.path.Batches;
import frond.routing.plan.Routes;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Routes as masked matches on an address, with exactly the ports of the interval tables.
 *
 * <p>Each endpoint owns a block of addresses, and uses the first. The blocks follow the order of
 * the labels, and are padded so that intervals fall on prefix boundaries. An unused address goes
 * the way of its block's owner and is dropped there, so it costs no rule and never circles. What no
 * rule matches is dropped too.
 */
public final class PrefixTables {
  /** Padding never makes an address wider than this. */
  public static final int MOST_PADDED_BITS = 16;

  private static final int MOST_PADDING_BITS = 6;
  private static final long ENTRIES_TO_SAMPLE = 100_000;

  private final Topology topology;
  private final Leaves leaves;
  private final AddressTree tree;

  private PrefixTables(Topology topology, Leaves leaves, AddressTree tree) {
    this.topology = topology;
    this.leaves = leaves;
    this.tree = tree;
  }

  /** The rules under the padding that needs fewest of them. */
  public static PrefixTables of(Routes routes) {
    Leaves leaves = new Leaves(routes);
    int nodes = routes.topology().nodeCount();
    long step = Math.min(nodes, routes.entries() / ENTRIES_TO_SAMPLE) | 1;
    List<Runs> sample =
        IntStream.range(0, nodes).filter(node -> node % step == 0).mapToObj(leaves::runs).toList();
    int[] changes = new int[leaves.count() + 1];
    for (Runs runs : sample) {
      IntStream.range(0, runs.size()).forEach(run -> changes[runs.start(run)]++);
    }
    int[] boundaries = IntStream.of(changes).limit(leaves.count()).toArray();
    AddressTree best = AddressTree.dense(leaves.count());
    long fewest = count(best, sample);
    int mostBits = Math.min(MOST_PADDED_BITS, best.bits() + MOST_PADDING_BITS);
    for (int bits = best.bits(); bits <= mostBits; bits++) {
      AddressTree tree = AddressTree.padded(boundaries, bits);
      long count = count(tree, sample);
      if (count < fewest) {
        fewest = count;
        best = tree;
      }
    }
    return new PrefixTables(routes.topology(), leaves, best);
  }

  /** The rules without padding, so that addresses depend on the labels alone. */
  public static PrefixTables unpadded(Routes routes) {
    Leaves leaves = new Leaves(routes);
    return new PrefixTables(routes.topology(), leaves, AddressTree.dense(leaves.count()));
  }

  /**
   * The rules for other routes between as many endpoints, in the same blocks of addresses. An
   * endpoint whose place among the labels is the same keeps its address.
   */
  public PrefixTables withRoutes(Routes routes) {
    Leaves others = new Leaves(routes);
    if (others.count() != leaves.count()) {
      throw new IllegalArgumentException(others.count() + " endpoints for " + leaves.count());
    }
    return new PrefixTables(routes.topology(), others, tree);
  }

  private static long count(AddressTree tree, List<Runs> tables) {
    return tables.stream().mapToLong(runs -> Ortc.rules(tree, runs).size()).sum();
  }

  AddressTree tree() {
    return tree;
  }

  /** The width of an address. */
  public int bits() {
    return tree.bits();
  }

  /** An endpoint's address. No packet is bound for any other node, so they have none. */
  public int address(int node) {
    if (!topology.isEndpoint(node)) {
      throw new IllegalArgumentException(topology.nodeName(node) + " is no endpoint");
    }
    return tree.address(leaves.of(node));
  }

  /**
   * A node's rules, longest prefix first, so that the first match wins. Each call compiles them.
   */
  public List<PrefixRule> rules(int node) {
    return Ortc.rules(tree, leaves.runs(node));
  }

  /** All nodes' rules added up, those for local delivery included. */
  public long ruleCount() {
    return new Batches("counting rules", topology.nodeCount(), 10L * leaves.count(), Progress.NONE)
            .map(
                (from, to) -> IntStream.range(from, to).mapToLong(node -> rules(node).size()).sum())
            .stream()
            .mapToLong(Long::longValue)
            .sum();
  }
}
