package frond.emulator.traffic;

import frond.topologies.model.Components;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/** The endpoints that each endpoint can send to. Those with the same peers share one array. */
final class Peers {
  private final Topology topology;
  private final Reachability reachability;
  private final int[] endpoints;
  private final int[][] groups; // by node: the endpoints in its reach, itself included, ascending
  private final Map<IntArrayList, int[]> shared = new HashMap<>();

  Peers(Topology topology) {
    this.topology = topology;
    reachability = new Reachability(topology);
    endpoints = topology.endpoints();
    groups = new int[topology.nodeCount()][];
    if (reachability.followsComponents()) {
      Components components = new Components(topology);
      IntArrayList[] members = new IntArrayList[components.count()];
      Arrays.setAll(members, component -> new IntArrayList());
      Arrays.stream(endpoints).forEach(node -> members[components.of(node)].add(node));
      int[][] arrays = Arrays.stream(members).map(IntArrayList::toIntArray).toArray(int[][]::new);
      Arrays.stream(endpoints).forEach(node -> groups[node] = arrays[components.of(node)]);
    }
  }

  private int[] group(int node) {
    if (groups[node] == null) {
      IntPredicate inReach = reachability.from(node);
      int[] found = Arrays.stream(endpoints).filter(inReach).toArray();
      groups[node] = shared.computeIfAbsent(IntArrayList.wrap(found), key -> found);
    }
    return groups[node];
  }

  /** The endpoints that have a peer. */
  int[] senders() {
    return Arrays.stream(endpoints).filter(node -> group(node).length > 1).toArray();
  }

  Circle around(int node) {
    return new Circle(group(node), Arrays.binarySearch(group(node), node));
  }

  /** Whether these are two endpoints, with a way from the first to the second. */
  boolean connects(int source, int destination) {
    return source != destination
        && topology.isEndpoint(source)
        && Arrays.binarySearch(group(source), destination) >= 0;
  }

  String whyUnconnected(int source, int destination) {
    for (int node : new int[] {source, destination}) {
      if (!topology.isEndpoint(node)) {
        return "traffic runs between hosts, and '" + topology.nodeName(node) + "' is a switch";
      }
    }
    return "there is no way from '%s' to '%s'"
        .formatted(topology.nodeName(source), topology.nodeName(destination));
  }

  /** One node's peers, in order from the one after it round to the one before it. */
  static final class Circle {
    private final int[] group;
    private final int own;

    private Circle(int[] group, int own) {
      this.group = group;
      this.own = own;
    }

    int size() {
      return group.length - 1;
    }

    /** How many peers have a higher number; they come first. */
    int countLater() {
      return size() - own;
    }

    int get(int index) {
      int at = own + 1 + index;
      return group[at < group.length ? at : at - group.length];
    }
  }
}
