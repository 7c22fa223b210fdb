package frond.routing.lanes;

import static frond.routing.lanes.SwitchGraph.NONE;

import java.util.Arrays;

/**
 * Turns that cannot close a cycle: dimensions in rising order, and within each up*&#47;down* from a
 * root. With one dimension that is plain up*&#47;down*, under which every pair has a route.
 *
 * <p>Its spanning tree leads to the root through the highest dimension first. On a grid that is a
 * comb, whose turns against the order of dimensions close no cycle either.
 */
final class Orientation {
  private final SwitchGraph graph;
  private final int[] dimensions;
  private final boolean[] climbs; // by arc
  private final int[] order; // the switches, parents first
  private final int[] toParent; // by switch: an arc, or NONE

  Orientation(SwitchGraph graph, int root, int[] dimensions) {
    this.graph = graph;
    this.dimensions = dimensions;
    SwitchGraph.Search search = graph.searchFrom(root);
    order = search.order();
    int[] ranks = new int[graph.size];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
    climbs = new boolean[graph.arcCount()];
    toParent = new int[graph.size];
    Arrays.fill(toParent, NONE);
    for (int arc = 0; arc < climbs.length; arc++) {
      int tail = graph.tail(arc);
      climbs[arc] = ranks[graph.head[arc]] < ranks[tail];
      int best = toParent[tail];
      if (search.depth()[graph.head[arc]] < search.depth()[tail]
          && (best == NONE
              || dimensions[arc] > dimensions[best]
              || (dimensions[arc] == dimensions[best]
                  && ranks[graph.head[arc]] < ranks[graph.head[best]]))) {
        toParent[tail] = arc;
      }
    }
  }

  static Orientation upDown(SwitchGraph graph, int root) {
    return new Orientation(graph, root, new int[graph.arcCount()]);
  }

  boolean allows(int in, int out) {
    if (out == NONE) {
      return true;
    }
    return dimensions[in] == dimensions[out]
        ? climbs[in] || !climbs[out]
        : dimensions[in] < dimensions[out];
  }

  MulticastTree tree() {
    return new MulticastTree(graph, order, toParent);
  }
}
