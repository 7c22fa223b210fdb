package frond.routing.classes;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.plan.request.Metric;
import frond.routing.path.LengthGraph;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;

/**
 * What all routes do under some layers.
 *
 * @param classes how many classes they take, which may be more than there are layers
 * @param overflows how many branches of the route trees step past the last layer
 * @param examples some of the {@link Pair}s that do so, in ascending order
 */
record Survey(
    Routes routes, Layers layers, Usage usage, int classes, long overflows, LongList examples) {

  static Survey of(Routes routes, Layers layers, Progress progress) {
    Usage usage = new Usage(layers.pools());
    LengthGraph graph = LengthGraph.of(new Costs(routes.topology(), Metric.HOPS));
    List<Surveyor> parts =
        TableSweep.run(
            routes, "assigning classes", progress, () -> new Surveyor(layers, usage, graph));
    return new Survey(
        routes,
        layers,
        usage,
        parts.stream().mapToInt(Surveyor::classes).max().orElseThrow(),
        parts.stream().mapToLong(Surveyor::overflows).sum(),
        LongArrayList.toList(parts.stream().flatMapToLong(Surveyor::examples).sorted()));
  }

  /** Merges the highest classes into one, as far as their moves together have no cycle. */
  Survey merged() {
    int top = classes - 1;
    int[] order = layers.ranks(top);
    for (; top > 0; top--) {
      Digraph moves = usage.moves(layers.regions(), top - 1);
      int[] ranks = Layers.ranksOf(moves.depthFirstOrder());
      if (!moves.ascends(ranks)) {
        break;
      }
      order = ranks;
    }
    Usage capped = top == classes - 1 ? usage : usage.cappedAt(top);
    return new Survey(routes, layers.endingWith(top, order), capped, top + 1, 0, LongList.of());
  }
}
