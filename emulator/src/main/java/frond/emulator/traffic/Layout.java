package frond.emulator.traffic;

import frond.routing.scheme.compact.Grid;
import frond.topologies.model.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A network's endpoints by their coordinates. A grid is known by its shape alone, so neither names
 * nor their order matter. Any other network is one row of its endpoints, in the topology's order.
 */
final class Layout {
  private static final int[] ROUND_A_SQUARE = {0, 1, 3, 2};

  /** The sizes of the dimensions, the least significant first. */
  final int[] sides;

  /** The endpoints in row-major order of their places; those of one place stand together. */
  final int[] endpoints;

  /** Whether it is a product of single links, as a 4x4 torus is too. */
  final boolean isHypercube;

  private Layout(int[] sides, int[] endpoints, boolean isHypercube) {
    this.sides = sides;
    this.endpoints = endpoints;
    this.isHypercube = isHypercube;
  }

  static Layout of(Topology topology) {
    int[] endpoints = topology.endpoints();
    return ofGrid(topology)
        .orElseGet(() -> new Layout(new int[] {endpoints.length}, endpoints, false));
  }

  int places() {
    return Arrays.stream(sides).reduce(1, (a, b) -> a * b);
  }

  /** Empty unless the switches form a grid, and each has as many hosts of its own. */
  private static Optional<Layout> ofGrid(Topology topology) {
    int[] switches =
        IntStream.range(0, topology.nodeCount()).filter(node -> !topology.isHost(node)).toArray();
    int[][] neighbours = new int[switches.length][];
    int[][] served = new int[switches.length][];
    for (int at = 0; at < switches.length; at++) {
      int[] all = neighbours(topology, switches[at]);
      neighbours[at] =
          Arrays.stream(all)
              .map(node -> Arrays.binarySearch(switches, node))
              .filter(n -> n >= 0)
              .toArray();
      served[at] =
          topology.hasHosts()
              ? Arrays.stream(all).filter(topology::isHost).toArray()
              : new int[] {switches[at]};
    }
    boolean even =
        Arrays.stream(served).allMatch(own -> own.length == served[0].length)
            && Arrays.equals(
                Arrays.stream(served).flatMapToInt(Arrays::stream).sorted().toArray(),
                topology.endpoints());
    // Two switches have no way round, so their hosts count as in any other network.
    return even && switches.length > 2
        ? Grid.recognise(neighbours).map(grid -> along(grid, served))
        : Optional.empty();
  }

  private static int[] neighbours(Topology topology, int node) {
    return IntStream.range(0, topology.degree(node))
        .map(port -> topology.neighbour(node, port))
        .sorted()
        .distinct()
        .toArray();
  }

  private static Layout along(Grid grid, int[][] served) {
    List<int[]> dimensions = dimensions(grid);
    int[] places = {0};
    for (int[] offsets : dimensions) {
      int[] lower = places;
      places =
          Arrays.stream(offsets)
              .flatMap(offset -> Arrays.stream(lower).map(place -> place + offset))
              .toArray();
    }
    int[] order = grid.order();
    return new Layout(
        dimensions.stream().mapToInt(offsets -> offsets.length).toArray(),
        Arrays.stream(places).flatMap(place -> Arrays.stream(served[order[place]])).toArray(),
        grid.axes().stream().allMatch(axis -> axis.size() == 2));
  }

  /**
   * For each dimension, the longest first: its places in {@link Grid#order}. Two sides of 2 are a
   * ring of 4, which the grid has taken apart.
   */
  private static List<int[]> dimensions(Grid grid) {
    List<int[]> dimensions = new ArrayList<>();
    Deque<Integer> sides = new ArrayDeque<>(grid.axes().stream().map(Grid.Axis::size).toList());
    int places = 1;
    while (!sides.isEmpty()) {
      int stride = places;
      int side = sides.pop();
      boolean square = side == 2 && !sides.isEmpty() && sides.element() == 2;
      IntStream steps = square ? Arrays.stream(ROUND_A_SQUARE) : IntStream.range(0, side);
      dimensions.add(steps.map(step -> step * stride).toArray());
      places *= square ? side * sides.pop() : side;
    }
    dimensions.sort(Comparator.comparingInt(offsets -> -offsets.length));
    return dimensions;
  }
}
