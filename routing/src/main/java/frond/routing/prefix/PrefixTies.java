package frond.routing.prefix;

import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.routing.path.Batches;
import frond.routing.path.PortChoices;
import frond.routing.path.PortMatrix;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Chooses among equal ports for the fewest prefix rules. ORTC is given all of a destination's ports
 * at once, and its choice goes back into the interval tables, so that the rules still do exactly
 * what was proved of the tables.
 *
 * <p>By default {@code compact} takes that choice only at nodes where it costs no entry, on up to
 * 1,000 nodes, and not on grids, whose dimension order needs the fewest classes.
 */
public final class PrefixTies {
  private static final int[] DROPPED = {PrefixRule.DROP};
  private static final int[] TAKEN = {PrefixRule.LOCAL};

  private final Routes routes;
  private final PortChoices choices;
  private final PrefixTables tables;
  private final Leaves leaves;
  private final PortMatrix ports;

  private PrefixTies(Routes routes, PortChoices choices) {
    this.routes = routes;
    this.choices = choices;
    tables = PrefixTables.of(routes);
    leaves = new Leaves(routes);
    ports = PortMatrix.of(routes, choices.graph());
  }

  /**
   * The routes with other ties, if those need fewer rules; else the same routes.
   *
   * @param keepEntries whether no node's table may get more intervals than it has
   * @param toRoutes writes ports as tables
   */
  public static Routes refine(
      Routes routes,
      PortChoices choices,
      boolean keepEntries,
      Function<PortMatrix, Routes> toRoutes,
      Progress progress) {
    PrefixTies ties = new PrefixTies(routes, choices);
    int nodes = routes.topology().nodeCount();
    new Batches("choosing ports for few rules", nodes, 30L * nodes, progress)
        .forEach(
            (from, to) -> {
              for (int node = from; node < to; node++) {
                ties.refine(node, keepEntries);
              }
            });
    Routes refined = toRoutes.apply(ties.ports);
    return PrefixTables.of(refined).ruleCount() < ties.tables.ruleCount() ? refined : routes;
  }

  private void refine(int node, boolean keepEntries) {
    int[] now = new int[leaves.count()];
    Arrays.setAll(now, leaf -> ports.port(node, routes.label(leaves.node(leaf))));
    int[][] allowed = allEqualPorts(node);
    if (Arrays.stream(allowed).allMatch(actions -> actions.length == 1)) {
      return;
    }
    int rules = tables.rules(node).size();
    int entries = keepEntries ? routes.table(node).entryCount() : Integer.MAX_VALUE;
    if (!adopt(node, allowed, rules, entries)
        && !adopt(node, movingEnds(now, allowed), rules, entries)) {
      store(node, now);
    }
  }

  private int[][] allEqualPorts(int node) {
    int[] listed = new int[choices.graph().degree(node)];
    int[][] allowed = new int[leaves.count()][];
    for (int leaf = 0; leaf < allowed.length; leaf++) {
      int count = choices.list(node, leaves.node(leaf), listed);
      allowed[leaf] =
          count > 0 ? Arrays.copyOf(listed, count) : leaves.node(leaf) == node ? TAKEN : DROPPED;
    }
    return allowed;
  }

  /** Only the ports that a leaf would get if an interval beside its own grew to take it in. */
  private static int[][] movingEnds(int[] now, int[][] allowed) {
    int[] fromLeft = grown(now, allowed, 1);
    int[] fromRight = grown(now, allowed, -1);
    int[][] narrowed = allowed.clone();
    for (int leaf = 0; leaf < now.length; leaf++) {
      IntArrayList kept = new IntArrayList();
      for (int port : allowed[leaf]) {
        if (port < 0 || port == now[leaf] || port == fromLeft[leaf] || port == fromRight[leaf]) {
          kept.add(port);
        }
      }
      narrowed[leaf] = kept.toIntArray();
    }
    return narrowed;
  }

  private static int[] grown(int[] now, int[][] allowed, int direction) {
    int[] ports = new int[now.length];
    int port = IntervalTable.NO_PORT;
    for (int step = 0; step < now.length; step++) {
      int leaf = direction > 0 ? step : now.length - 1 - step;
      if (now[leaf] != IntervalTable.NO_PORT && Arrays.binarySearch(allowed[leaf], port) < 0) {
        port = now[leaf];
      }
      ports[leaf] = port;
    }
    return ports;
  }

  /** Stores ORTC's choice, and tells whether it has fewer rules and few enough entries. */
  private boolean adopt(int node, int[][] allowed, int rulesToBeat, int mostEntries) {
    Runs runs = new Runs();
    List<int[]> sets = new ArrayList<>();
    for (int leaf = 0; leaf < allowed.length; leaf++) {
      if (leaf == 0 || !Arrays.equals(allowed[leaf], allowed[leaf - 1])) {
        runs.add(leaf, sets.size());
        sets.add(allowed[leaf]);
      }
    }
    AddressTree tree = tables.tree();
    List<PrefixRule> rules = Ortc.rules(tree, runs, sets::get);
    int[] chosen = new int[allowed.length];
    Arrays.fill(chosen, IntervalTable.NO_PORT);
    for (int at = rules.size() - 1; at >= 0; at--) {
      PrefixRule rule = rules.get(at);
      int port = Math.max(IntervalTable.NO_PORT, rule.action());
      for (int leaf = tree.leafAt(rule.value());
          leaf < chosen.length && rule.matches(tree.address(leaf));
          leaf++) {
        chosen[leaf] = port;
      }
    }
    store(node, chosen);
    return rules.size() < rulesToBeat && ports.table(node).entryCount() <= mostEntries;
  }

  private void store(int node, int[] portByLeaf) {
    for (int leaf = 0; leaf < portByLeaf.length; leaf++) {
      ports.set(node, routes.label(leaves.node(leaf)), portByLeaf[leaf]);
    }
  }
}
