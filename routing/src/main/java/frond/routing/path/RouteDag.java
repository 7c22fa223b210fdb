package frond.routing.path;

import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.TableSweep;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Every path to one destination, as a graph without cycles whose <em>arcs</em> are the choices that
 * the tables offer. It holds the switches and the leaders of host groups, but only those whose
 * packets arrive whatever is chosen. One for each thread.
 */
public final class RouteDag {
  private static final byte UNSEEN = 0;
  private static final byte FAILS = 1; // or is on the present path, and so would close a loop
  private static final byte DELIVERS = 2;

  /** Every channel as an arc of the same number, and then each group's channels that are up. */
  private static final class Arcs {
    final int[] channels;
    final int[] heads;
    final double[] shares;
    final int[] firstGroup; // by node
    final int[] firstOfGroup;

    Arcs(Routes routes) {
      Topology topology = routes.topology();
      IntArrayList all = IntArrayList.toList(IntStream.range(0, topology.channelCount()));
      DoubleArrayList parts = DoubleArrayList.toList(all.intStream().mapToDouble(channel -> 1));
      IntArrayList starts = IntArrayList.of(all.size());
      firstGroup = new int[topology.nodeCount()];
      for (int node = 0; node < firstGroup.length; node++) {
        firstGroup[node] = starts.size() - 1;
        int first = topology.channel(node, 0);
        for (PortSet group : routes.table(node).groups()) {
          int[] up =
              IntStream.range(0, group.size())
                  .filter(at -> topology.carries(first + group.port(at)))
                  .toArray();
          double total = Arrays.stream(up).mapToDouble(group::weight).sum();
          for (int at : up) {
            all.add(first + group.port(at));
            parts.add(group.weight(at) / total);
          }
          starts.add(all.size());
        }
      }
      channels = all.toIntArray();
      heads = all.intStream().map(topology::head).toArray();
      shares = parts.toDoubleArray();
      firstOfGroup = starts.toIntArray();
    }
  }

  private final Routes routes;
  private final Topology topology;
  private final int channelCount;
  private final Arcs arcs;
  private final int[] nodes;
  private final int[] firstArcs;
  private final int[] endArcs;
  private final byte[] fates;
  private final int[] downstreamFirst;
  private final int[] path;
  private final int[] arcsOnPath;
  private final int[] lastIntervals;
  private int size;

  private RouteDag(Routes routes, Arcs arcs, int[] nodes) {
    this.routes = routes;
    this.arcs = arcs;
    this.nodes = nodes;
    topology = routes.topology();
    channelCount = topology.channelCount();
    firstArcs = new int[topology.nodeCount()];
    endArcs = new int[topology.nodeCount()];
    fates = new byte[topology.nodeCount()];
    downstreamFirst = new int[nodes.length];
    path = new int[nodes.length];
    arcsOnPath = new int[nodes.length];
    lastIntervals = new int[nodes.length];
  }

  /** Makes instances that share what no destination changes. */
  public static Supplier<RouteDag> of(Routes routes, HostGroups groups) {
    Arcs arcs = new Arcs(routes);
    int[] nodes = groups.switchesAndLeaders();
    return () -> new RouteDag(routes, arcs, nodes);
  }

  /** Turns to another leader's paths; quickest if they come in the order of their labels. */
  public void follow(int destination) {
    int label = routes.label(destination);
    for (int at = 0; at < nodes.length; at++) {
      IntervalTable table = routes.table(nodes[at]);
      lastIntervals[at] = table.intervalOf(label, lastIntervals[at]);
      aim(nodes[at], TableSweep.channel(topology, nodes[at], table.hopOf(lastIntervals[at])));
    }
    build(destination);
  }

  /** The same, given the destination's column in a {@link TableSweep}. */
  public void follow(int destination, int[] next) {
    for (int node : nodes) {
      aim(node, next[node]);
    }
    build(destination);
  }

  private void aim(int node, int next) {
    fates[node] = UNSEEN;
    if (IntervalTable.isGroup(next)) {
      int group = arcs.firstGroup[node] + IntervalTable.groupIndex(next);
      firstArcs[node] = arcs.firstOfGroup[group];
      endArcs[node] = arcs.firstOfGroup[group + 1];
    } else {
      firstArcs[node] = next;
      endArcs[node] = next == TableSweep.NO_CHANNEL ? next : next + 1;
    }
  }

  private void build(int destination) {
    aim(destination, TableSweep.NO_CHANNEL);
    fates[destination] = DELIVERS;
    downstreamFirst[0] = destination;
    size = 1;
    for (int source : nodes) {
      if (fates[source] != UNSEEN) {
        continue;
      }
      int arc = firstArcs[source];
      if (endArcs[source] == arc + 1 && joins(arcs.heads[arc])) { // the usual case, with no stack
        fates[source] = DELIVERS;
        downstreamFirst[size++] = source;
      } else {
        search(source, destination);
      }
    }
  }

  private boolean joins(int head) {
    return fates[head] == DELIVERS && !topology.isHost(head);
  }

  /** Depth first. One choice that fails is enough to fail all that are on the path. */
  private void search(int source, int destination) {
    int depth = 0;
    int node = source;
    int arc = firstArcs[node];
    fates[node] = FAILS;
    while (firstArcs[node] < endArcs[node]) {
      if (arc == endArcs[node]) {
        fates[node] = DELIVERS;
        downstreamFirst[size++] = node;
        if (depth == 0) {
          return;
        }
        node = path[--depth];
        arc = arcsOnPath[depth];
        continue;
      }
      int head = arcs.heads[arc++];
      if (fates[head] == FAILS || (topology.isHost(head) && head != destination)) {
        return;
      }
      if (fates[head] == UNSEEN) {
        path[depth] = node;
        arcsOnPath[depth++] = arc;
        node = head;
        arc = firstArcs[node];
        fates[node] = FAILS;
      }
    }
  }

  /** How many nodes deliver, the destination included. */
  public int size() {
    return size;
  }

  /** Those nodes, each after all its next hops; rank 0 is the destination. */
  public int node(int rank) {
    return downstreamFirst[rank];
  }

  public boolean delivers(int node) {
    return fates[node] == DELIVERS;
  }

  /** A node's arcs run from here up to {@link #endArc}. Equal numbers mean equal choices. */
  public int firstArc(int node) {
    return firstArcs[node];
  }

  public int endArc(int node) {
    return endArcs[node];
  }

  public int channel(int arc) {
    return arc < channelCount ? arc : arcs.channels[arc];
  }

  public int head(int arc) {
    return arcs.heads[arc];
  }

  /** The part of its node's packets that an arc takes. */
  public double share(int arc) {
    return arc < channelCount ? 1 : arcs.shares[arc];
  }
}
