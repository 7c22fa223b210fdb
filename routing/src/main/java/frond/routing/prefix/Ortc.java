package frond.routing.prefix;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The fewest nested prefixes for one table: the Optimal Routing Table Constructor of Draves, King,
 * Venkatachary and Zill. Going up the tree, each subtree collects the actions that serve it best;
 * going down, it gets a rule only if what it inherits is not among them.
 */
final class Ortc {
  private final AddressTree tree;
  private final Runs runs;
  private final IntFunction<int[]> allowed;
  private int run;

  // The subtrees visited, in preorder. One that lies within a single run has no children.
  private final List<int[]> bestActions = new ArrayList<>();
  private final IntArrayList firstLeaves = new IntArrayList();
  private final IntArrayList depths = new IntArrayList();

  private Ortc(AddressTree tree, Runs runs, IntFunction<int[]> allowed) {
    this.allowed = allowed;
    this.tree = tree;
    this.runs = runs;
  }

  /** The rules, longest first. What none of them matches is dropped. */
  static List<PrefixRule> rules(AddressTree tree, Runs runs) {
    return rules(tree, runs, action -> new int[] {action});
  }

  /** The same where there is a choice: {@code allowed} gives the actions that a run stands for. */
  static List<PrefixRule> rules(AddressTree tree, Runs runs, IntFunction<int[]> allowed) {
    Ortc ortc = new Ortc(tree, runs, allowed);
    ortc.collect(0, tree.leafCount(), 0);
    return ortc.handDown();
  }

  private int[] collect(int from, int to, int depth) {
    while (runs.end(run) <= from) {
      run++;
    }
    int subtree = bestActions.size();
    bestActions.add(allowed.apply(runs.action(run)));
    firstLeaves.add(from);
    depths.add(depth);
    if (runs.end(run) < to) {
      int split = tree.split(from, to, depth);
      int[] left = collect(from, split, depth + 1);
      bestActions.set(subtree, sharedElseAll(left, collect(split, to, depth + 1)));
    }
    return bestActions.get(subtree);
  }

  /** The intersection of two ascending sets, or their union if that is empty. */
  private static int[] sharedElseAll(int[] left, int[] right) {
    int[] all = Arrays.copyOf(left, left.length + right.length);
    System.arraycopy(right, 0, all, left.length, right.length);
    Arrays.sort(all);
    int shared = 0;
    for (int at = 1; at < all.length; at++) {
      if (all[at] == all[at - 1]) {
        all[shared++] = all[at++];
      }
    }
    return shared == 0 ? all : Arrays.copyOf(all, shared);
  }

  private List<PrefixRule> handDown() {
    List<PrefixRule> rules = new ArrayList<>();
    int[] inherited = new int[tree.bits() + 2]; // by depth
    inherited[0] = PrefixRule.DROP;
    for (int subtree = 0; subtree < bestActions.size(); subtree++) {
      int depth = depths.getInt(subtree);
      int[] best = bestActions.get(subtree);
      int action = inherited[depth];
      if (Arrays.binarySearch(best, action) < 0) {
        action = best[best.length - 1];
        int mask = ((1 << depth) - 1) << (tree.bits() - depth);
        rules.add(new PrefixRule(tree.address(firstLeaves.getInt(subtree)), mask, action));
      }
      inherited[depth + 1] = action;
    }
    rules.sort(Comparator.comparingInt(rule -> -rule.length()));
    return rules;
  }
}
