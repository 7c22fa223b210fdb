package frond.routing.scheme.balanced;

import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.routing.path.LengthGraph;
import frond.routing.scheme.compact.Grid;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A whole mesh, torus or hypercube keeps {@code compact}'s routes in dimension order, which need
 * the fewest classes and load the links across each cut alike. All that is left to share is what
 * lies halfway round a ring of even length.
 */
final class GridTables {
  private final Racks racks;
  private final Core core;
  private final Routes compact;
  private final List<Grid.Axis> axes;
  private final int[] nodes; // by place
  private final int[] places; // by node
  private final double mostLoad;

  private GridTables(Racks racks, Routes compact, Grid grid) {
    this.racks = racks;
    this.compact = compact;
    core = racks.core();
    axes = grid.axes();
    nodes = Arrays.stream(grid.order()).map(core::home).toArray();
    places = new int[nodes.length];
    IntStream.range(0, nodes.length).forEach(place -> places[nodes[place]] = place);
    mostLoad = BalancedScheme.SLACK * axes.stream().mapToDouble(GridTables::load).max().orElse(0);
  }

  /** Empty unless the grid is all of the core, with links that are alike and hosts all over. */
  static Optional<Routes> route(Core core, Routes compact, Grid grid) {
    LengthGraph graph = core.graph();
    boolean even =
        grid.order().length == core.size()
            && Arrays.stream(grid.order()).noneMatch(core::isLeaf)
            && IntStream.range(0, core.size()).allMatch(n -> core.endpoints(n) == core.endpoints(0))
            && IntStream.range(1, core.arcCount())
                .allMatch(
                    arc ->
                        core.capacity(arc) == core.capacity(0)
                            && (core.tail(arc) != core.tail(arc - 1)
                                || graph.head(arc) != graph.head(arc - 1)));
    if (!even) {
      return Optional.empty();
    }
    boolean bundles = IntStream.range(0, core.arcCount()).anyMatch(arc -> core.width(arc) > 1);
    if (!bundles && grid.axes().stream().noneMatch(GridTables::hasTies)) {
      return Optional.of(compact);
    }
    Racks racks = new Racks(core, compact.labels(), label -> false);
    return Optional.of(racks.routes(new GridTables(racks, compact, grid)::table));
  }

  private static boolean hasTies(Grid.Axis axis) {
    return axis.wraps() && axis.size() % 2 == 0;
  }

  /** The least load on an axis's busiest link, in a unit that all axes share. */
  private static double load(Grid.Axis axis) {
    double acrossTheMiddle = Math.floor(axis.size() / 2.0) * Math.ceil(axis.size() / 2.0);
    return acrossTheMiddle / (axis.wraps() ? 2 : 1) / axis.size();
  }

  private IntervalTable table(int node) {
    IntArrayList changes = IntArrayList.toList(racks.changes(compact, node));
    changes.add(racks.count() - 1);
    int stride = 1;
    for (Grid.Axis axis : axes) {
      if (hasTies(axis)) {
        int first = moved(places[node] - places[node] % stride, axis, stride, axis.size() / 2);
        IntStream.of(0, stride / 2, (stride + 1) / 2, stride)
            .flatMap(offset -> racks.at(nodes[(first + offset) % nodes.length]))
            .forEach(changes::add);
      }
      stride *= axis.size();
    }
    Racks.Row plain = racks.read(compact, node);
    return racks.table(node, changes.intStream(), rack -> towards(node, rack, plain));
  }

  private @Nullable PortSet towards(int node, int rack, Racks.Row plain) {
    int from = places[node];
    int to = places[racks.home(rack)];
    int stride = nodes.length;
    for (int at = axes.size() - 1; at >= 0; at--) {
      Grid.Axis axis = axes.get(at);
      stride /= axis.size();
      int apart = Math.abs(from / stride - to / stride);
      if (hasTies(axis) && apart == axis.size() / 2) {
        return halfway(node, axis, stride, to % stride);
      }
      if (apart > 0) {
        break;
      }
    }
    return plain.towards(rack);
  }

  /**
   * Nodes go up and down by turns, which is even if half the ring has an even length. Where it is
   * not even enough, the {@code stride} places that lie halfway round are divided between the two.
   */
  private PortSet halfway(int node, Grid.Axis axis, int stride, int offset) {
    int up = portTo(node, moved(places[node], axis, stride, 1));
    int down = portTo(node, moved(places[node], axis, stride, -1));
    int byTurns = places[node] / stride % 2 == 0 ? up : down;
    if (axis.size() % 4 == 0) {
      return PortSet.of(byTurns);
    }
    if (2 * offset + 1 != stride) {
      return PortSet.of(offset < stride / 2 ? up : down);
    }
    boolean fits = core.paths() / 2 >= core.width(core.graph().firstChannel(node) + up);
    boolean needed = load(axis) + 0.5 / stride / axis.size() > mostLoad;
    return fits && needed ? PortSet.of(up, down) : PortSet.of(byTurns);
  }

  private static int moved(int place, Grid.Axis axis, int stride, int steps) {
    int here = place / stride % axis.size();
    return place + (Math.floorMod(here + steps, axis.size()) - here) * stride;
  }

  private int portTo(int node, int place) {
    return IntStream.range(0, core.graph().degree(node))
        .filter(port -> core.graph().neighbour(node, port) == nodes[place])
        .findFirst()
        .orElseThrow();
  }
}
