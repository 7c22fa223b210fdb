package frond.routing.scheme.compact;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A fat tree's three layers of switches, recognised from its shape alone. The edge switches of a
 * pod have the same neighbours, and so have the core switches of a plane.
 */
final class FatTree {
  private enum Layer {
    EDGE,
    AGGREGATION,
    CORE
  }

  private final Adjacency shape;
  private final Layer[] layers;

  private FatTree(Adjacency shape) {
    this.shape = shape;
    layers = new Layer[shape.nodeCount()];
    Arrays.fill(layers, Layer.CORE);
    int uplinks = shape.degree(shape.leastConnected());
    for (int node = 0; node < layers.length; node++) {
      if (shape.degree(node) == uplinks) {
        layers[node] = Layer.EDGE;
        Arrays.stream(shape.neighbours(node)).forEach(above -> layers[above] = Layer.AGGREGATION);
      }
    }
  }

  /**
   * The known orders, or none for another shape. Pod by pod gives hosts one interval for each port
   * that leads down, and one for all the rest. Where switches are destinations too, the edge
   * switches by pod and then the others by plane can be shorter.
   */
  static List<int[]> orders(Adjacency shape) {
    FatTree tree = new FatTree(shape);
    if (!IntStream.range(0, shape.nodeCount()).allMatch(tree::fits)) {
      return List.of();
    }
    return List.of(
        tree.sortedBy(node -> tree.layers[node] == Layer.CORE ? 1 : 0, tree::pod, tree::plane),
        tree.sortedBy(node -> tree.layers[node] == Layer.EDGE ? 0 : 1, tree::plane, tree::pod));
  }

  private boolean fits(int node) {
    if (layers[node] == Layer.AGGREGATION) {
      return allAlike(node, Layer.EDGE)
          && allAlike(node, Layer.CORE)
          && neighboursIn(node, Layer.AGGREGATION).findAny().isEmpty();
    }
    return neighboursIn(node, Layer.AGGREGATION).count() == shape.degree(node);
  }

  private boolean allAlike(int node, Layer layer) {
    int[] some = neighboursIn(node, layer).toArray();
    return some.length > 0
        && Arrays.stream(some)
            .allMatch(each -> Arrays.equals(shape.neighbours(each), shape.neighbours(some[0])));
  }

  private IntStream neighboursIn(int node, Layer layer) {
    return Arrays.stream(shape.neighbours(node)).filter(each -> layers[each] == layer);
  }

  private int pod(int node) {
    return group(node, Layer.EDGE);
  }

  private int plane(int node) {
    return group(node, Layer.CORE);
  }

  /** Names a pod or a plane by its first aggregation switch; -1 for a node that is in none. */
  private int group(int node, Layer members) {
    if (layers[node] == Layer.AGGREGATION) {
      return group(neighboursIn(node, members).findFirst().orElseThrow(), members);
    }
    return layers[node] == members ? shape.neighbours(node)[0] : -1;
  }

  private int[] sortedBy(IntUnaryOperator first, IntUnaryOperator second, IntUnaryOperator third) {
    return IntStream.range(0, shape.nodeCount())
        .boxed()
        .sorted(
            Comparator.comparingInt(first::applyAsInt)
                .thenComparingInt(second::applyAsInt)
                .thenComparingInt(third::applyAsInt))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
