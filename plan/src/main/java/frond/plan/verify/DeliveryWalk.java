package frond.plan.verify;

import frond.plan.TableSweep;
import frond.plan.Trace.Outcome;
import frond.topologies.model.CutOff;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Follows every source's packet to a destination. A walk ends at the first node whose fate is
 * known, so a destination costs one step for each node.
 */
final class DeliveryWalk {
  private static final int UNKNOWN = Integer.MIN_VALUE;
  private static final List<Outcome> FAILURES =
      List.of(Outcome.NO_ROUTE, Outcome.WRONG_HOST, Outcome.LOOP);
  private static final int NO_ROUTE = ~FAILURES.indexOf(Outcome.NO_ROUTE);
  private static final int WRONG_HOST = ~FAILURES.indexOf(Outcome.WRONG_HOST);
  private static final int LOOP = ~FAILURES.indexOf(Outcome.LOOP);

  private final Topology topology;
  private final int[] endpoints;
  private final int[] fate; // the hops to the destination, or one of the failures above
  private final int[] path;
  private final long[] pairsByOutcome = new long[FAILURES.size()];
  private final long[] firstByOutcome = new long[FAILURES.size()]; // source, then destination
  private long pairs;
  private int longestRoute;

  DeliveryWalk(Topology topology) {
    this.topology = topology;
    endpoints = topology.endpoints();
    fate = new int[topology.nodeCount()];
    path = new int[topology.nodeCount()];
    Arrays.fill(firstByOutcome, Long.MAX_VALUE);
  }

  void walk(int destination, int[] next, IntPredicate connected) {
    Arrays.fill(fate, UNKNOWN);
    fate[destination] = 0;
    for (int source : endpoints) {
      if (source == destination || !connected.test(source)) {
        continue;
      }
      pairs++;
      if (fate[source] == UNKNOWN) {
        follow(source, destination, next);
      }
      if (fate[source] >= 0) {
        longestRoute = Math.max(longestRoute, fate[source]);
      } else {
        int outcome = ~fate[source];
        pairsByOutcome[outcome]++;
        firstByOutcome[outcome] =
            Math.min(firstByOutcome[outcome], (long) source << Integer.SIZE | destination);
      }
    }
  }

  private void follow(int source, int destination, int[] next) {
    int length = 0;
    int node = source;
    int end = UNKNOWN;
    while (end == UNKNOWN) {
      path[length++] = node;
      fate[node] = LOOP; // what it means to come here again on this walk
      if (next[node] == TableSweep.NO_CHANNEL) {
        end = NO_ROUTE;
      } else {
        node = topology.head(next[node]);
        boolean wrongHost = node != destination && topology.isHost(node);
        end = wrongHost ? WRONG_HOST : fate[node];
      }
    }
    while (length > 0) {
      fate[path[--length]] = end < 0 ? end : ++end;
    }
  }

  /** The most hops of any packet that arrived. */
  int longestRoute() {
    return longestRoute;
  }

  /** What all these walks found together. */
  static Delivery sum(List<DeliveryWalk> walks, CutOff cutOff) {
    List<Delivery.Failure> failures = new ArrayList<>();
    for (Outcome outcome : FAILURES) {
      int at = FAILURES.indexOf(outcome);
      long pairs = walks.stream().mapToLong(walk -> walk.pairsByOutcome[at]).sum();
      if (pairs > 0) {
        long first = walks.stream().mapToLong(walk -> walk.firstByOutcome[at]).min().orElseThrow();
        Flow example = new Flow((int) (first >> Integer.SIZE), (int) first);
        failures.add(new Delivery.Failure(outcome, pairs, example));
      }
    }
    return new Delivery(
        walks.stream().mapToLong(walk -> walk.pairs).sum(), cutOff, List.copyOf(failures));
  }
}
