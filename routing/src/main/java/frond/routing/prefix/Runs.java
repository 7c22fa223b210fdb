package frond.routing.prefix;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * What one node does with each leaf of the address tree, as runs of leaves that share an action.
 */
final class Runs {
  private final IntArrayList starts = new IntArrayList();
  private final IntArrayList actions = new IntArrayList();

  /** From this leaf on, the action changes. Leaves must not descend; the last word on one holds. */
  void add(int leaf, int action) {
    if (!starts.isEmpty() && starts.topInt() == leaf) {
      starts.popInt();
      actions.popInt();
    }
    if (actions.isEmpty() || actions.topInt() != action) {
      starts.add(leaf);
      actions.add(action);
    }
  }

  int size() {
    return starts.size();
  }

  int start(int run) {
    return starts.getInt(run);
  }

  /** The first leaf past a run; the last run never ends. */
  int end(int run) {
    return run + 1 < starts.size() ? starts.getInt(run + 1) : Integer.MAX_VALUE;
  }

  int action(int run) {
    return actions.getInt(run);
  }

  /** These runs, but with the action of {@code other} wherever that is not {@code clear}. */
  Runs overlaid(Runs other, int clear) {
    Runs merged = new Runs();
    int mine = 0;
    int theirs = 0;
    int leaf = 0;
    while (leaf != Integer.MAX_VALUE) {
      merged.add(leaf, other.action(theirs) == clear ? action(mine) : other.action(theirs));
      leaf = Math.min(end(mine), other.end(theirs));
      mine += end(mine) == leaf ? 1 : 0;
      theirs += other.end(theirs) == leaf ? 1 : 0;
    }
    return merged;
  }
}
