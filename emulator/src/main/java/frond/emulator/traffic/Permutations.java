package frond.emulator.traffic;

import frond.emulator.traffic.Pattern.Talker;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.IntStream;

/**
 * The patterns that give each endpoint one partner. Endpoints count from 0 in the topology's order.
 * One that is its own partner, or has no way to it, is silent.
 */
public final class Permutations {
  private static final java.util.regex.Pattern GRID =
      java.util.regex.Pattern.compile("(?i)(?:mesh|torus):\\d+x(\\d+)");

  private Permutations() {}

  /** With the endpoints as a matrix, as square as they go, (row, column) sends to (column, row). */
  public static Pattern transpose() {
    return (topology, packets, random) -> {
      int count = topology.endpoints().length;
      int rows =
          IntStream.rangeClosed(1, (int) Math.sqrt(count))
              .filter(r -> count % r == 0)
              .max()
              .orElse(1);
      int columns = count / rows;
      return talkers(topology, "transpose", at -> at % columns * rows + at / columns);
    };
  }

  /** Endpoint i of n sends to n - 1 - i, which for a power of two has all of i's bits flipped. */
  public static Pattern bitComplement() {
    return (topology, packets, random) -> {
      int count = topology.endpoints().length;
      return talkers(topology, "bit-complement", at -> count - 1 - at);
    };
  }

  /** Just short of half way round: each dimension of a generated grid, or else all endpoints. */
  public static Pattern tornado() {
    return (topology, packets, random) -> {
      int count = topology.endpoints().length;
      Matcher grid = GRID.matcher(topology.name());
      int columns = grid.matches() ? Integer.parseInt(grid.group(1)) : count;
      return talkers(
          topology,
          "tornado",
          at ->
              nearlyHalfway(at / columns, count / columns) * columns
                  + nearlyHalfway(at % columns, columns));
    };
  }

  private static int nearlyHalfway(int position, int size) {
    return (position + (size - 1) / 2) % size;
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
      int[] endpoints = topology.endpoints();
      return talkers(
          topology, "permutation", at -> Arrays.binarySearch(endpoints, partner[endpoints[at]]));
    };
  }

  private static List<Talker> talkers(Topology topology, String name, IntUnaryOperator partnerOf) {
    int[] endpoints = topology.endpoints();
    Peers peers = new Peers(topology);
    int[] partners =
        IntStream.range(0, endpoints.length)
            .map(at -> endpoints[partnerOf.applyAsInt(at)])
            .toArray();
    List<Talker> talkers =
        IntStream.range(0, endpoints.length)
            .filter(at -> peers.connects(endpoints[at], partners[at]))
            .mapToObj(at -> Talker.of(endpoints[at], any -> partners[at]))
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
