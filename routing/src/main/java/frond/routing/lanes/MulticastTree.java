package frond.routing.lanes;

import static frond.routing.lanes.SwitchGraph.NONE;

import frond.topologies.model.Topology;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** A spanning tree of the switches, of which the tree of every multicast group is to be a part. */
public final class MulticastTree {
  private final SwitchGraph graph;
  private final BitSet arcs = new BitSet();
  private final BitSet towardsHosts = new BitSet(); // the tree without branches that have no host

  /** {@code order} has parents before their children. */
  MulticastTree(SwitchGraph graph, int[] order, int[] toParent) {
    this.graph = graph;
    boolean[] hasHosts = new boolean[graph.size];
    for (int rank = order.length - 1; rank >= 0; rank--) {
      int arc = toParent[order[rank]];
      if (arc != NONE) {
        boolean used = hasHosts[order[rank]] || graph.hostsAt[order[rank]].length > 0;
        hasHosts[graph.head[arc]] |= used;
        for (int way : new int[] {arc, graph.reverse[arc]}) {
          arcs.set(way);
          towardsHosts.set(way, used);
        }
      }
    }
  }

  /** A switch's ports in the tree. */
  public IntStream portsAt(int node) {
    return graph
        .arcsOf(graph.numbers[node])
        .filter(arcs::get)
        .map(arc -> graph.topology.portOut(graph.channels[arc]));
  }

  /** By switch, the ports between switches that a group of all hosts takes. */
  public Map<Integer, BitSet> portsBetweenHosts() {
    Topology topology = graph.topology;
    Map<Integer, BitSet> ports = new HashMap<>();
    towardsHosts.stream()
        .map(arc -> graph.channels[arc])
        .forEach(
            channel ->
                ports
                    .computeIfAbsent(topology.tail(channel), node -> new BitSet())
                    .set(topology.portOut(channel)));
    return ports;
  }

  boolean has(int arc) {
    return arcs.get(arc);
  }

  /** Adds the turns of a group of all hosts to a lane's, or with -1 takes them back. */
  void countTurns(TurnGraph turns, int amount) {
    towardsHosts.stream()
        .forEach(
            in ->
                graph
                    .arcsOf(graph.head[in])
                    .filter(out -> towardsHosts.get(out) && out != graph.reverse[in])
                    .forEach(out -> turns.count(in, out, amount)));
  }
}
