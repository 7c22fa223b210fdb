package frond.routing.scheme.compact;

import frond.plan.IntervalTable;
import frond.routing.path.Intervals;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortChoices;
import frond.routing.scheme.compact.Grid.Axis;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A grid's known tables: mend the most significant coordinate first. Each port gets one interval,
 * except where a less significant ring wraps. These routes also need the fewest buffer classes.
 */
final class DimensionOrder {
  private final Grid grid;
  private final LengthGraph graph;
  private final @Nullable PortChoices shortest;
  private final int[] order;
  private final LongArrayList cuts = new LongArrayList();

  private DimensionOrder(Grid grid, LengthGraph graph, @Nullable PortChoices shortest) {
    this.shortest = shortest;
    order = grid.order();
    this.grid = grid;
    this.graph = graph;
  }

  /**
   * The graph's links must be alike, and all its nodes must forward and be destinations.
   *
   * @param shortest tells which way along an axis is shortest; null to reckon that from
   *     coordinates, in linear time
   */
  static BlockLabelling of(
      Grid grid, Adjacency shape, LengthGraph graph, @Nullable PortChoices shortest) {
    DimensionOrder builder = new DimensionOrder(grid, graph, shortest);
    int[] order = builder.order;
    IntervalTable[] tables = new IntervalTable[order.length];
    for (int place = 0; place < order.length; place++) {
      tables[order[place]] = builder.table(order[place], place);
    }
    return new BlockLabelling(
        order, List.of(tables), Arrays.stream(order).mapToLong(shape::degree).sum());
  }

  private IntervalTable table(int node, int place) {
    cuts.clear();
    int stride = 1;
    for (Axis axis : grid.axes()) {
      cutAlong(axis, stride, node, place);
      stride *= axis.size();
    }
    return Intervals.ofCuts(cuts);
  }

  private void cutAlong(Axis axis, int stride, int node, int place) {
    int size = axis.size();
    int here = place / stride % size;
    int base = place - place % (stride * size);
    int down = portTo(node, grid.beside(place, axis, stride, -1));
    int up = portTo(node, grid.beside(place, axis, stride, 1));
    // What is exactly halfway round goes the way that does not wrap.
    if (shortest != null) {
      for (int there = 0; there < size; there++) {
        int target = order[place + (there - here) * stride];
        int straight = there < here ? down : up;
        int round = there < here ? up : down;
        if (there != here) {
          int port = shortest.allows(node, straight, target) ? straight : round;
          cuts.add(Intervals.cut(base + there * stride, port));
        }
      }
      return;
    }
    int firstDown = axis.wraps() ? Math.max(0, here - size / 2) : 0;
    int pastUp = axis.wraps() ? Math.min(size, here + size / 2 + 1) : size;
    int[] bounds = {0, firstDown, here, here + 1, pastUp, size};
    int[] ports = {up, down, IntervalTable.NO_PORT, up, down};
    for (int part = 0; part < ports.length; part++) {
      if (bounds[part] < bounds[part + 1] && ports[part] != IntervalTable.NO_PORT) {
        cuts.add(Intervals.cut(base + bounds[part] * stride, ports[part]));
      }
    }
  }

  private int portTo(int node, int neighbour) {
    for (int port = 0; port < graph.degree(node); port++) {
      if (graph.neighbour(node, port) == neighbour) {
        return port;
      }
    }
    return IntervalTable.NO_PORT;
  }
}
