package frond.plan;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Where two sets of tables with the same labels differ, destination by destination. */
final class RouteChanges {
  /** Told of a destination, and of the nodes whose packets for it may come to a change. */
  @FunctionalInterface
  interface Visitor {
    void visit(int destination, IntArrayList upstream, IntPredicate isUpstream);
  }

  private final Routes before;
  private final HostGroups groups;
  private final Routes after;
  private final Topology topology;
  private final @Nullable IntArrayList[] changed; // nodes, by label

  /** A port whose link has gone down is a change, even if the entry still has it. */
  RouteChanges(Routes before, HostGroups groups, Routes after) {
    this.before = before;
    this.groups = groups;
    this.after = after;
    topology = before.topology();
    changed = new IntArrayList[topology.nodeCount()];
    for (int node = 0; node < changed.length; node++) {
      IntArrayList lost = lostPorts(node);
      if (!lost.isEmpty() || !before.table(node).equals(after.table(node))) {
        compare(node, lost);
      }
    }
  }

  private IntArrayList lostPorts(int node) {
    IntArrayList lost = new IntArrayList();
    for (int port = 0; port < topology.degree(node); port++) {
      int channel = topology.channel(node, port);
      if (topology.carries(channel) != after.topology().carries(channel)) {
        lost.add(port);
      }
    }
    return lost;
  }

  private void compare(int node, IntArrayList lost) {
    IntervalTable old = before.table(node);
    IntervalTable next = after.table(node);
    int[] oldHops = new int[changed.length];
    int[] nextHops = new int[changed.length];
    old.expandInto(oldHops);
    next.expandInto(nextHops);
    boolean differs = false;
    for (int label = 0; label < changed.length; label++) {
      int was = oldHops[label];
      int is = nextHops[label];
      if (label == 0 || was != oldHops[label - 1] || is != nextHops[label - 1]) {
        differs =
            (IntervalTable.isGroup(was) && IntervalTable.isGroup(is))
                ? !old.group(was).equals(next.group(is))
                : was != is;
        for (int at = 0; at < lost.size(); at++) {
          differs |= old.offers(was, lost.getInt(at));
        }
      }
      int destination = before.nodeWithLabel(label);
      if (differs && destination != node && topology.isEndpoint(destination)) {
        IntArrayList nodes = changed[label];
        if (nodes == null) {
          nodes = new IntArrayList();
          changed[label] = nodes;
        }
        nodes.add(node);
      }
    }
  }

  /** Visits each destination with a change; of hosts that are still treated alike, the first. */
  void forEach(Visitor visitor) {
    int last = -1;
    for (int label = 0; label < changed.length; label++) {
      IntArrayList nodes = changed[label];
      int destination = before.nodeWithLabel(label);
      if (nodes != null && !(last >= 0 && areAlike(last, destination, nodes))) {
        BitSet upstream = new BitSet();
        nodes.forEach(upstream::set);
        visitor.visit(destination, before.addUpstream(upstream, destination), upstream::get);
        last = destination;
      }
    }
  }

  private boolean areAlike(int one, int other, IntArrayList nodes) {
    return groups.leaderOf(one) == groups.leaderOf(other)
        && nodes.equals(changed[before.label(one)])
        && !nodes.contains(topology.neighbour(one, 0))
        && nodes.intStream().allMatch(node -> after.port(node, one) == after.port(node, other));
  }
}
