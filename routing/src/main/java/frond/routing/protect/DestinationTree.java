package frond.routing.protect;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.topologies.model.Topology;
import java.util.Arrays;

/**
 * The tree of first ports towards one destination, numbered in preorder, so that a subtree is a
 * range of numbers. An <em>exit</em> of a subtree is a link to a node outside it, other than its
 * own link to its parent. One instance serves destination after destination.
 */
final class DestinationTree {
  static final int NONE = -1;

  private final Routes routes;
  private final Topology topology;
  private final Costs costs;
  private final int[] candidates; // all nodes but the hosts with one link, which have no way round
  private final int[] intervals; // by node: where its table was last read

  // By node:
  private final int[] up; // the channel to its parent
  private final boolean[] hasSet;
  private final int[] number; // NONE unless its packets arrive
  private final int[] end; // its subtree's numbers end before this one
  private final int[] lowestExit; // of the numbers that links from its subtree lead to
  private final int[] highestExit;
  private final long[] length; // of its way to the destination

  private final int[] order;
  private final int[] stack;
  private int size;

  DestinationTree(Routes routes, Costs costs, int[] candidates) {
    this.routes = routes;
    this.costs = costs;
    this.candidates = candidates;
    topology = routes.topology();
    int nodes = topology.nodeCount();
    intervals = new int[nodes];
    up = new int[nodes];
    hasSet = new boolean[nodes];
    number = new int[nodes];
    end = new int[nodes];
    lowestExit = new int[nodes];
    highestExit = new int[nodes];
    length = new long[nodes];
    order = new int[nodes];
    stack = new int[nodes];
    Arrays.fill(up, NONE);
    Arrays.fill(number, NONE);
  }

  void grow(int destination) {
    for (int at = 0; at < size; at++) {
      number[order[at]] = NONE;
    }
    readTables(routes.label(destination));
    up[destination] = NONE;
    length[destination] = 0;
    size = 0;
    stack[0] = destination;
    for (int pending = 1; pending > 0; ) {
      int node = stack[--pending];
      number[node] = size;
      order[size++] = node;
      end[node] = size;
      lowestExit[node] = number[node];
      highestExit[node] = number[node];
      for (int port = 0; port < topology.degree(node) && passes(node); port++) {
        int channel = topology.channel(node, port);
        if (leadsToChild(channel)) {
          int child = topology.head(channel);
          length[child] = length[node] + costs.length(up[child]);
          stack[pending++] = child;
        }
      }
    }
    findExits();
  }

  private void readTables(int label) {
    for (int node : candidates) {
      IntervalTable table = routes.table(node);
      intervals[node] = table.intervalOf(label, intervals[node]);
      int hop = table.hopOf(intervals[node]);
      int port = table.firstPort(hop);
      hasSet[node] = IntervalTable.isGroup(hop);
      up[node] =
          port != IntervalTable.NO_PORT && topology.carries(topology.channel(node, port))
              ? topology.channel(node, port)
              : NONE;
    }
  }

  private void findExits() {
    for (int at = size - 1; at > 0; at--) {
      int node = order[at];
      for (int port = 0; port < topology.degree(node); port++) {
        int channel = topology.channel(node, port);
        if (isOpen(channel)) {
          int next = topology.head(channel);
          boolean child = leadsToChild(channel);
          lowestExit[node] = Math.min(lowestExit[node], child ? lowestExit[next] : number[next]);
          highestExit[node] = Math.max(highestExit[node], child ? highestExit[next] : number[next]);
        }
      }
      int parent = topology.head(up[node]);
      end[parent] = Math.max(end[parent], end[node]);
    }
  }

  /** Whether packets that come to a node of the tree are taken in, as by a switch. */
  private boolean passes(int node) {
    return !topology.isHost(node) || number[node] == 0;
  }

  /** Whether a backup may take this channel. */
  boolean isOpen(int channel) {
    int next = topology.head(channel);
    return number[next] != NONE
        && passes(next)
        && topology.carries(channel)
        && up[topology.tail(channel)] != channel;
  }

  /** The channel from a node's parent to it. */
  int downTo(int node) {
    return topology.reverse(up[node]);
  }

  boolean leadsToChild(int channel) {
    return up[topology.head(channel)] == topology.reverse(channel);
  }

  /** Whether an open channel is an exit of {@code top}'s subtree, or leads down to one. */
  boolean leaves(int channel, int top) {
    int next = topology.head(channel);
    return leadsToChild(channel)
        ? lowestExit[next] < number[top] || highestExit[next] >= end[top]
        : number[next] < number[top] || number[next] >= end[top];
  }

  int size() {
    return size;
  }

  /** The node with a number; the destination has 0. */
  int node(int numbered) {
    return order[numbered];
  }

  /** Whether the node's entry has other ports to fall back on. */
  boolean hasSet(int node) {
    return hasSet[node];
  }

  long length(int node) {
    return length[node];
  }
}
