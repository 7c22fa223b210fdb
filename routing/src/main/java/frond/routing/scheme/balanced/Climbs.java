package frond.routing.scheme.balanced;

import frond.routing.path.LengthGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Single paths in a {@link Clos} network on which the flows of a shift do not meet, by the rule
 * known as D-mod-k. Each host has a <em>climb</em>, a way from its switch to the top, and hosts
 * that follow each other in rack order take a switch's uplinks in turn. All packets for a host
 * climb in step with that, and come down along it.
 *
 * <p>The sources below a switch send to hosts that follow each other, so they take different links
 * up. A link down serves hosts that are too far apart to hold two flows' ends.
 */
final class Climbs {
  /** What the switches of different pods share that stand in for each other. */
  private record Role(int plane, long place) {}

  private final Clos clos;
  private final LengthGraph graph;
  private final int[] planes; // by switch: the first switch at the top that it climbs to
  private final int[][] inTurn; // by switch: its uplinks, in an order that all of a level share
  private final List<Role> roles; // by switch
  private final List<int[]> turns = new ArrayList<>(); // by level and host: a place in inTurn
  private final List<int[]> arcs = new ArrayList<>(); // by level and host: the climb

  /** Each rack is one host. */
  Climbs(Clos clos, Racks hosts) {
    this.clos = clos;
    graph = clos.core().graph();
    planes = new int[graph.nodeCount()];
    Arrays.fill(planes, Core.NONE);
    inTurn = IntStream.range(0, planes.length).mapToObj(this::inTurn).toArray(int[][]::new);
    roles = IntStream.range(0, planes.length).mapToObj(this::role).toList();
    int[] at = hosts.all().map(hosts::home).toArray();
    while (inTurn[at[0]].length > 0) {
      climb(at);
    }
  }

  private int plane(int node) {
    if (planes[node] == Core.NONE) {
      planes[node] =
          Arrays.stream(clos.uplinks(node))
              .map(p -> plane(graph.neighbour(node, p)))
              .min()
              .orElse(node);
    }
    return planes[node];
  }

  private Role role(int node) {
    IntStream pod = clos.podOf(node).switches().intStream();
    return new Role(plane(node), pod.filter(n -> n < node && plane(n) == plane(node)).count());
  }

  /** One link to each switch above, then the second of parallel links to each, and so on. */
  private int[] inTurn(int node) {
    int[] ports = clos.uplinks(node).clone();
    IntArrays.mergeSort(
        ports,
        IntComparator.comparingInt(port -> parallelBefore(node, port))
            .thenComparing(IntComparator.comparingInt(port -> plane(graph.neighbour(node, port)))));
    return ports;
  }

  /** A node's ports to one neighbour follow each other. */
  private int parallelBefore(int node, int port) {
    int count = 0;
    while (count < port && graph.neighbour(node, port - count - 1) == graph.neighbour(node, port)) {
      count++;
    }
    return count;
  }

  /** Takes each host's climb one level up. Hosts take turns if their switches have one role. */
  private void climb(int[] at) {
    int uplinks = inTurn[at[0]].length;
    int[] turn = new int[at.length];
    Map<Role, IntList> sharing = new HashMap<>();
    int[] perSwitch = new int[planes.length];
    for (int host = 0; host < at.length; host++) {
      sharing.computeIfAbsent(roles.get(at[host]), unused -> new IntArrayList()).add(host);
      perSwitch[at[host]]++;
    }
    boolean spare = Arrays.stream(perSwitch).allMatch(count -> count <= uplinks);
    for (IntList hosts : sharing.values()) {
      // Rounds of even length keep the hosts on both sides of the circle's end apart too.
      int rounds = (hosts.size() + uplinks - 1) / uplinks;
      for (int rank = 0; rank < hosts.size(); rank++) {
        long round = (long) rank * rounds / hosts.size();
        int first = (int) ((round * hosts.size() + rounds - 1) / rounds);
        turn[hosts.getInt(rank)] = spare ? rank - first : rank % uplinks;
      }
    }
    int[] climbed = new int[at.length];
    Arrays.setAll(climbed, host -> graph.firstChannel(at[host]) + inTurn[at[host]][turn[host]]);
    Arrays.setAll(at, host -> graph.head(climbed[host]));
    turns.add(turn);
    arcs.add(climbed);
  }

  /** Which of a switch's shortest ports leads to a host. They all lead up, or all down. */
  int pick(int node, int host, int[] shortest) {
    int level = clos.podOf(node).level();
    if (clos.podOf(graph.neighbour(node, shortest[0])).level() > level) {
      return inTurn[node][turns.get(level)[host]];
    }
    int arc = arcs.get(level - 1)[host];
    int below = clos.core().tail(arc);
    int link = parallelBefore(below, arc - graph.firstChannel(below));
    for (int port : shortest) {
      if (graph.neighbour(node, port) == below && parallelBefore(node, port) == link) {
        return port;
      }
    }
    return shortest[link % shortest.length]; // off the climb, where no host's packets come
  }
}
