package frond.routing.lanes;

import java.util.Arrays;
import java.util.Optional;

/**
 * Paths on lanes, and a multicast tree that shares lane 0 with them.
 *
 * @param lanes by switch: the lane of the packets for its hosts
 */
@SuppressWarnings("ArrayRecordComponent")
record Layout(Paths paths, int[] lanes, MulticastTree tree) {
  private static final int MOST_ROOTS = 256;

  int laneCount() {
    return 1 + Arrays.stream(lanes).max().orElse(0);
  }

  Layout copy() {
    return new Layout(paths.copy(), lanes, tree);
  }

  /** Each lane's turns, sorted; empty if some close a cycle. */
  Optional<TurnGraph[]> turns() {
    TurnGraph[] turns = new TurnGraph[laneCount()];
    Arrays.setAll(turns, lane -> new TurnGraph(paths.graph));
    paths.countTurns(turns, lanes);
    tree.countTurns(turns[0], 1);
    return Optional.of(turns).filter(all -> Arrays.stream(all).allMatch(TurnGraph::sort));
  }

  /** Finds a tree for paths on one lane, from the roots that lie farthest from all hosts. */
  static Optional<Layout> onOneLane(Paths paths) {
    SwitchGraph graph = paths.graph;
    int[] lanes = new int[graph.size];
    TurnGraph turns = new TurnGraph(graph);
    paths.countTurns(new TurnGraph[] {turns}, lanes);
    int[] order = graph.searchFrom(graph.racks()).order();
    int roots = turns.sort() ? Math.min(order.length, MOST_ROOTS) : 0;
    for (int tried = 1; tried <= roots; tried++) {
      MulticastTree tree = Orientation.upDown(graph, order[order.length - tried]).tree();
      tree.countTurns(turns, 1);
      if (turns.sort()) {
        return Optional.of(new Layout(paths, lanes, tree));
      }
      tree.countTurns(turns, -1);
    }
    return Optional.empty();
  }
}
