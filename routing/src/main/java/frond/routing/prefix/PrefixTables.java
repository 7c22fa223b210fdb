package frond.routing.prefix;

import frond.plan.Backups;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.path.Batches;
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

  private final Topology topology;
  private final Leaves leaves;
  private final AddressTree tree;

  PrefixTables(Topology topology, Leaves leaves, AddressTree tree) {
    this.topology = topology;
    this.leaves = leaves;
    this.tree = tree;
  }

  /** The rules under the padding that needs fewest of them. */
  public static PrefixTables of(Routes routes) {
    Leaves leaves = new Leaves(routes);
    return new PrefixTables(routes.topology(), leaves, Padding.search(routes, leaves));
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

  /**
   * The rules of one of the {@link Backups}' tables, on the same addresses. A packet comes to them
   * only after a rule of {@link #rules} has given it a port, so they drop nothing else, and deliver
   * nothing locally.
   */
  public List<PrefixRule> backupRules(IntervalTable backups) {
    return Ortc.rules(tree, leaves.tableRuns(backups));
  }

  /** Those of all nodes, added up. */
  public long backupRuleCount(Backups backups) {
    return backups.tables().parallelStream().mapToLong(table -> backupRules(table).size()).sum();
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
