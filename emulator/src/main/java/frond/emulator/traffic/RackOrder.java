package frond.emulator.traffic;

import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/**
 * Endpoints as a job scheduler ranks them: the hosts of a switch together, the racks of a pod
 * together, and so on up the tiers. Where the wiring leaves the order open, names decide, so the
 * order of a file's lines never does. Links that are down count, since no rack moves with them.
 */
final class RackOrder {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private RackOrder() {}

  static int[] of(Topology topology) {
    List<Integer> order = byName(topology);
    UnionFind<Integer> parts =
        new UnionFind<>(
            IntStream.range(0, topology.nodeCount()).boxed().collect(Collectors.toSet()));
    boolean[] reached = new boolean[topology.nodeCount()];
    order.forEach(node -> reached[node] = true);
    List<Integer> tier = List.copyOf(order);
    while (!tier.isEmpty()) {
      tier = joinUpward(topology, tier, reached, parts);
      Map<Integer, Integer> placeOfPart = new HashMap<>();
      order.forEach(node -> placeOfPart.putIfAbsent(parts.find(node), placeOfPart.size()));
      order.sort(Comparator.comparing(node -> placeOfPart.getOrDefault(parts.find(node), 0)));
    }
    return order.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Joins each node of a tier to its neighbours in the next, and returns that tier. */
  private static List<Integer> joinUpward(
      Topology topology, List<Integer> tier, boolean[] reached, UnionFind<Integer> parts) {
    List<Integer> above = new ArrayList<>();
    for (int node : tier) {
      for (int port = 0; port < topology.degree(node); port++) {
        int neighbour = topology.neighbour(node, port);
        if (!reached[neighbour]) {
          parts.union(node, neighbour);
          above.add(neighbour);
        }
      }
    }
    above.forEach(node -> reached[node] = true);
    return above.stream().distinct().toList();
  }

  /** Numbers in names count as numbers, so h2 comes before h10. */
  private static List<Integer> byName(Topology topology) {
    String[] keys = new String[topology.nodeCount()];
    Arrays.setAll(keys, node -> withLengthsOfNumbers(topology.nodeName(node)));
    return Arrays.stream(topology.endpoints())
        .boxed()
        .sorted(
            Comparator.comparing((Integer node) -> keys[node]).thenComparing(topology::nodeName))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static String withLengthsOfNumbers(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(
            number -> {
              String digits = number.group().replaceFirst("^0+", "");
              return "%08d%s".formatted(digits.length(), digits);
            });
  }
}
