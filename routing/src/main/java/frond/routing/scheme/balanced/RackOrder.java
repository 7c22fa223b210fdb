package frond.routing.scheme.balanced;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Hosts as their owner numbers them: by name, with runs of digits compared as numbers. */
public final class RackOrder {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final int WIDEST_NUMBER = 20;

  private RackOrder() {}

  /** Each endpoint's place in that order, by node. */
  public static int[] ranks(Topology topology) {
    int[] endpoints = topology.endpoints();
    String[] keys = new String[topology.nodeCount()];
    Arrays.stream(endpoints).forEach(node -> keys[node] = padded(topology.nodeName(node)));
    IntArrays.mergeSort(endpoints, (a, b) -> keys[a].compareTo(keys[b]));
    int[] ranks = new int[keys.length];
    IntStream.range(0, endpoints.length).forEach(rank -> ranks[endpoints[rank]] = rank);
    return ranks;
  }

  private static String padded(String name) {
    return DIGITS
        .matcher(name)
        .replaceAll(
            run -> "0".repeat(Math.max(0, WIDEST_NUMBER - run.group().length())) + run.group());
  }
}
