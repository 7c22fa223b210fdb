package frond.routing.scheme.compact;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * A product of lines and rings, recognised from its shape alone: a ring, mesh, cylinder, torus or
 * hypercube. Nodes have places in row-major order. A ring of four counts as two lines of two.
 */
public final class Grid {
  /** One dimension: the nodes along it from the origin, which is the first. */
  public record Axis(IntArrayList nodes, boolean wraps) {
    public int size() {
      return nodes.size();
    }
  }

  private final List<Axis> axes; // the least significant first
  private final int[] order;

  private Grid(List<Axis> axes, int[] order) {
    this.axes = axes;
    this.order = order;
  }

  /** The grid, if any, of two or more nodes with these neighbours: distinct and ascending. */
  public static Optional<Grid> recognise(int[][] neighbours) {
    return neighbours.length < 2 ? Optional.empty() : recognise(new Adjacency(neighbours));
  }

  /**
   * Two links of a node belong to different dimensions exactly if they lie on a square. That gives
   * the axes through a corner; squares then give all other nodes, and every link is checked.
   */
  static Optional<Grid> recognise(Adjacency shape) {
    int origin = shape.leastConnected();
    int mostDegree = 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(shape.nodeCount()));
    for (int node = 0; node < shape.nodeCount(); node++) {
      if (shape.degree(node) > mostDegree) {
        return Optional.empty();
      }
    }
    List<Axis> axes = new ArrayList<>();
    long places = 1;
    for (int first : shape.neighbours(origin)) {
      if (places <= shape.nodeCount()
          && axes.stream().noneMatch(axis -> axis.nodes().topInt() == first)) {
        Axis axis = follow(shape, origin, first);
        axes.add(axis);
        places *= axis.size();
      }
    }
    if (places != shape.nodeCount()) {
      return Optional.empty();
    }
    // Only the most significant ring wraps for free, and a longer ring wraps at more nodes.
    axes.sort(Comparator.comparing(Axis::wraps).thenComparingInt(Axis::size));
    Grid grid = new Grid(axes, new int[shape.nodeCount()]);
    return grid.fill(shape) && grid.matches(shape) ? Optional.of(grid) : Optional.empty();
  }

  private static Axis follow(Adjacency shape, int origin, int first) {
    IntArrayList nodes = IntArrayList.of(origin);
    int next = first;
    while (next != Adjacency.NONE && next != origin && nodes.size() <= shape.nodeCount()) {
      int previous = nodes.topInt();
      nodes.add(next);
      next = straightOn(shape, previous, next);
    }
    return new Axis(nodes, next == origin);
  }

  private static int straightOn(Adjacency shape, int previous, int node) {
    for (int next : shape.neighbours(node)) {
      if (next != previous && shape.opposite(node, previous, next) == Adjacency.NONE) {
        return next;
      }
    }
    return Adjacency.NONE;
  }

  private boolean fill(Adjacency shape) {
    order[0] = axes.get(0).nodes().getInt(0);
    int stride = 1;
    for (Axis axis : axes) {
      for (int place = stride; place < stride * axis.size(); place++) {
        if (place % stride == 0) {
          order[place] = axis.nodes().getInt(place / stride);
          continue;
        }
        int back = lowestStride(place);
        order[place] =
            shape.opposite(
                order[place - stride - back], order[place - stride], order[place - back]);
        if (order[place] == Adjacency.NONE) {
          return false;
        }
      }
      stride *= axis.size();
    }
    return true;
  }

  /** The stride of the least significant dimension in which a place is off the origin. */
  private int lowestStride(int place) {
    int stride = 1;
    for (int at = 0; place % (stride * axes.get(at).size()) == 0; at++) {
      stride *= axes.get(at).size();
    }
    return stride;
  }

  private boolean matches(Adjacency shape) {
    boolean[] placed = new boolean[order.length];
    for (int place = 0; place < order.length; place++) {
      int links = 0;
      int stride = 1;
      for (Axis axis : axes) {
        for (int direction = -1; direction <= 1; direction += 2) {
          int next = beside(place, axis, stride, direction);
          if (next != Adjacency.NONE && !shape.adjacent(order[place], next)) {
            return false;
          }
          links += next == Adjacency.NONE ? 0 : 1;
        }
        stride *= axis.size();
      }
      if (placed[order[place]] || links != shape.degree(order[place])) {
        return false;
      }
      placed[order[place]] = true;
    }
    return true;
  }

  /** The node one step from a place along an axis, or {@link Adjacency#NONE} past an edge. */
  int beside(int place, Axis axis, int stride, int direction) {
    int here = place / stride % axis.size();
    int there = Math.floorMod(here + direction, axis.size());
    return there == here + direction || axis.wraps()
        ? order[place + (there - here) * stride]
        : Adjacency.NONE;
  }

  /** The same grid with other numbers for its nodes. */
  Grid renumbered(IntUnaryOperator number) {
    return new Grid(
        axes.stream()
            .map(
                axis ->
                    new Axis(
                        IntArrayList.toList(axis.nodes().intStream().map(number)), axis.wraps()))
            .toList(),
        Arrays.stream(order).map(number).toArray());
  }

  /** The dimensions, the least significant first. */
  public List<Axis> axes() {
    return axes;
  }

  /** The nodes in row-major order. */
  public int[] order() {
    return Arrays.copyOf(order, order.length);
  }
}
