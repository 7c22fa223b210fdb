package frond.routing.classes;

import frond.plan.Routes;
import frond.plan.TableSweep;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongCollection;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;

/** Some routes, cut where they change region, each piece as its arcs in the graph of moves. */
final class RouteSet {
  private final Digraph moves;
  private final int[][] pieces;

  /** The routes between these {@linkplain Sample#pair pairs}. */
  RouteSet(Assignment assignment, Regions regions, LongCollection pairs) {
    moves = assignment.usage().moves(regions, 0);
    Set<IntArrayList> distinct = new LinkedHashSet<>();
    pairs.forEach(
        (long pair) -> cut(assignment.routes(), assignment.orders().pools(), pair, distinct));
    pieces = distinct.stream().map(IntArrayList::toIntArray).toArray(int[][]::new);
  }

  private void cut(Routes routes, PoolModel pools, long pair, Set<IntArrayList> piecesOut) {
    int destination = Sample.destination(pair);
    int node = Sample.source(pair);
    int pool = pools.at(node);
    IntArrayList piece = new IntArrayList();
    while (node != destination) {
      int channel = TableSweep.next(routes, node, destination);
      int move = pool == PoolModel.NONE ? -1 : moves.arc(pool, pools.after(channel));
      node = routes.topology().head(channel);
      pool = pools.after(channel);
      if (move >= 0) {
        piece.add(move);
      }
      if (!piece.isEmpty() && (move < 0 || node == destination)) {
        piecesOut.add(piece);
        piece = new IntArrayList();
      }
    }
  }

  /** The moves of all routes, not only of these. */
  Digraph moves() {
    return moves;
  }

  int size() {
    return pieces.length;
  }

  int[] piece(int index) {
    return pieces[index];
  }

  long hops() {
    return Arrays.stream(pieces).mapToLong(piece -> piece.length).sum();
  }

  /**
   * Where in a piece the next class starts, for a packet that enters this one at {@code start}:
   * after the first move that leads back. More than the piece's length if no move does.
   */
  int nextClassStart(int[] piece, int start, int[] ranks) {
    int at = start;
    while (at < piece.length && moves.ascends(piece[at], ranks)) {
      at++;
    }
    return at + 1;
  }
}
