package frond.routing.classes;

import frond.plan.Routes;
import frond.routing.classes.Sample.Route;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;

/** Some routes, cut where they change region, each piece as its arcs in the graph of moves. */
final class RouteSet {
  private final Digraph moves;
  private final int[][] pieces;

  RouteSet(Assignment assignment, Regions regions, Collection<Route> sample) {
    moves = assignment.usage().moves(regions, 0);
    Set<IntArrayList> distinct = new LinkedHashSet<>();
    sample.forEach(route -> cut(assignment.routes(), assignment.orders().pools(), route, distinct));
    pieces = distinct.stream().map(IntArrayList::toIntArray).toArray(int[][]::new);
  }

  private void cut(Routes routes, PoolModel pools, Route route, Set<IntArrayList> piecesOut) {
    IntList channels = route.channels(routes);
    int pool = pools.at(route.source());
    IntArrayList piece = new IntArrayList();
    for (int hop = 0; hop < channels.size(); hop++) {
      int next = pools.after(channels.getInt(hop));
      int move = pool == PoolModel.NONE ? -1 : moves.arc(pool, next);
      pool = next;
      if (move >= 0) {
        piece.add(move);
      }
      if (!piece.isEmpty() && (move < 0 || hop == channels.size() - 1)) {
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
