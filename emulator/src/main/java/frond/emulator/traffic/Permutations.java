package frond.emulator.traffic;

import frond.emulator.traffic.Pattern.Talker;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The patterns that give each endpoint one partner. All but the random one go by the coordinates of
 * a {@link Layout}. One that is its own partner, or has no way to it, is silent.
 *
 * <p>In each dimension of size k, bit-complement sends to k − 1 − x, and tornado ⌈k/2⌉ − 1 further
 * on. Transpose lays the endpoints out as the squarest matrix that they fill. If all switches have
 * as many hosts, the n-th host sends to the n-th of its switch's partner. A torus whose sides are
 * all 4 is a hypercube.
 */
public final class Permutations {
  private Permutations() {}

  /** With the places as a matrix, as square as they go, (row, column) sends to (column, row). */
  public static Pattern transpose() {
    return byPlace(
        "transpose",
        layout -> {
          int count = layout.places();
          int rows =
              IntStream.rangeClosed(1, (int) Math.sqrt(count))
                  .filter(r -> count % r == 0)
                  .max()
                  .orElse(1);
          int columns = count / rows;
          return place -> place % columns * rows + place / columns;
        });
  }

  /** Each coordinate x of k becomes k - 1 - x; in a hypercube, that is the opposite corner. */
  public static Pattern bitComplement() {
    return byPlace(
        "bit-complement",
        layout ->
            eachCoordinate(
                layout, layout.isHypercube ? (x, k) -> (x + k / 2) % k : (x, k) -> k - 1 - x));
  }

  /** Just short of half way round in each dimension. */
  public static Pattern tornado() {
    return byPlace("tornado", layout -> eachCoordinate(layout, (x, k) -> (x + (k - 1) / 2) % k));
  }

  private static IntUnaryOperator eachCoordinate(Layout layout, IntBinaryOperator move) {
    return place -> {
      int moved = 0;
      int stride = 1;
      for (int side : layout.sides) {
        moved += stride * move.applyAsInt(place / stride % side, side);
        stride *= side;
      }
      return moved;
    };
  }

  /** The n-th endpoint of a place sends to the n-th of that place's partner. */
  private static Pattern byPlace(String name, Function<Layout, IntUnaryOperator> rule) {
    return (topology, packets, random) -> {
      Layout layout = Layout.of(topology);
      IntUnaryOperator partnerOf = rule.apply(layout);
      int[] partner = new int[topology.nodeCount()];
      int each = layout.endpoints.length / Math.max(1, layout.places());
      for (int at = 0; at < layout.endpoints.length; at++) {
        partner[layout.endpoints[at]] =
            layout.endpoints[partnerOf.applyAsInt(at / each) * each + at % each];
      }
      return talkers(topology, name, partner);
    };
  }

  /** A random single cycle through the endpoints of each connected part, so that all send. */
  public static Pattern random() {
    return (topology, packets, random) -> {
      Peers peers = new Peers(topology);
      int[] partner = IntStream.range(0, topology.nodeCount()).toArray();
      // Sattolo's shuffle: each node swaps with one of its peers that comes later.
      for (int node : peers.senders()) {
        Peers.Circle circle = peers.around(node);
        int later = circle.countLater();
        if (later > 0) {
          int other = circle.get(random.nextInt(later));
          int kept = partner[node];
          partner[node] = partner[other];
          partner[other] = kept;
        }
      }
      return talkers(topology, "permutation", partner);
    };
  }

  private static List<Talker> talkers(Topology topology, String name, int[] partner) {
    int[] endpoints = topology.endpoints();
    Peers peers = new Peers(topology);
    List<Talker> talkers =
        Arrays.stream(endpoints)
            .filter(node -> peers.connects(node, partner[node]))
            .mapToObj(node -> Talker.to(node, partner[node], Traffic.ENDLESS))
            .toList();
    if (talkers.isEmpty()) {
      throw BadInputException.in(
          topology.name(),
          "%s traffic gives none of its %d endpoints a partner; try permutation or uniform"
              .formatted(name, endpoints.length));
    }
    return talkers;
  }
}
