package frond.routing.lanes;

import static frond.routing.lanes.SwitchGraph.NONE;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;

/** Paths of few hops under a rule of turns. Among equals, each takes the least loaded so far. */
final class FirstPaths {
  /** Whether a route may go on from one arc by another, or with {@code NONE}, end there. */
  @FunctionalInterface
  interface Rule {
    boolean allows(int in, int out);
  }

  private final SwitchGraph graph;
  private final Paths paths;
  private final double[] loads; // by arc
  private final double[] costs; // by switch, of its path
  private final int[] hops;
  private final int[] queue;

  private FirstPaths(SwitchGraph graph) {
    this.graph = graph;
    paths = new Paths(graph, new int[graph.hosts.length][graph.size]);
    loads = new double[graph.arcCount()];
    costs = new double[graph.size];
    hops = new int[graph.size];
    queue = new int[graph.size];
  }

  /** Empty if the rule for some host leaves a switch without a way to it. */
  static Optional<Paths> under(SwitchGraph graph, IntFunction<Rule> ruleFor) {
    FirstPaths first = new FirstPaths(graph);
    for (int host = 0; host < graph.hosts.length; host++) {
      if (!first.grow(host, ruleFor.apply(host))) {
        return Optional.empty();
      }
    }
    return Optional.of(first.paths);
  }

  private boolean grow(int host, Rule rule) {
    int[] row = paths.next[host];
    Arrays.fill(row, NONE);
    Arrays.fill(hops, NONE);
    queue[0] = graph.home[host];
    hops[queue[0]] = 0;
    costs[queue[0]] = 0;
    int count = 1;
    for (int done = 0; done < count; done++) {
      int near = queue[done];
      for (int back = graph.first[near]; back < graph.first[near + 1]; back++) {
        int far = graph.head[back];
        int arc = graph.reverse[back];
        if ((hops[far] == NONE || hops[far] > hops[near]) && rule.allows(arc, row[near])) {
          double cost = costs[near] + loads[arc] * loads[arc];
          if (hops[far] == NONE || cost < costs[far]) {
            row[far] = arc;
            costs[far] = cost;
          }
          if (hops[far] == NONE) {
            hops[far] = hops[near] + 1;
            queue[count++] = far;
          }
        }
      }
    }
    int[] senders = new int[graph.size];
    for (int done = count - 1; done > 0; done--) {
      int at = queue[done];
      senders[at] += graph.hostsAt[at].length;
      senders[graph.head[row[at]]] += senders[at];
      loads[row[at]] += senders[at];
    }
    return count == graph.size
        || Arrays.stream(queue, 0, count)
            .flatMap(graph::arcsOf)
            .allMatch(arc -> hops[graph.head[arc]] != NONE);
  }
}
