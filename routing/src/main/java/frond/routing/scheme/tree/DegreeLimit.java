package frond.routing.scheme.tree;

import frond.plan.request.Search;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Swaps links until no node of a tree has more than so many. The problem holds that of the
 * Hamiltonian path, so the search may miss a tree that exists.
 */
final class DegreeLimit {
  private static final double TRIES_PER_CHANNEL = 400;
  private static final double MOST_TRIES = 2e6;

  /** At first only swaps that help are made, since each one tends to lengthen routes. */
  private static final int CHOOSY_TRIES_PER_CHANNEL = 6;

  private final Topology topology;
  private final int limit;
  private final int[] degrees;
  private int excess;

  private DegreeLimit(Topology topology, int[] degrees, int limit) {
    this.topology = topology;
    this.degrees = degrees;
    this.limit = limit;
    excess = Arrays.stream(degrees).map(degree -> Math.max(0, degree - limit)).sum();
  }

  /** Changes the trees, and tells whether they now keep to the limit. */
  static boolean reach(Topology topology, SpanningTrees trees, int limit, Search search) {
    DegreeLimit state = new DegreeLimit(topology, trees.degrees(), limit);
    SplittableRandom random = search.random(1);
    int[] working = topology.workingChannels().toArray();
    int channels = working.length;
    long choosy = (long) CHOOSY_TRIES_PER_CHANNEL * channels;
    long tries = choosy + search.steps(Math.min(MOST_TRIES, TRIES_PER_CHANNEL * channels));
    for (long tried = 0; tried < tries && state.excess > 0; tried++) {
      state.trySwap(trees, working[random.nextInt(channels)], tried < choosy ? 1 : 0, random);
    }
    return state.excess == 0;
  }

  private void trySwap(SpanningTrees trees, int joining, int leastGain, SplittableRandom random) {
    IntArrayList candidates = trees.replaceableBy(joining);
    int leaving = Forest.NONE;
    int most = excess - leastGain;
    int equals = 0;
    count(joining, 1);
    for (int at = 0; at < candidates.size(); at++) {
      count(candidates.getInt(at), -1);
      equals = excess < most ? 0 : equals;
      if (excess <= most && random.nextInt(++equals) == 0) {
        most = excess;
        leaving = candidates.getInt(at);
      }
      count(candidates.getInt(at), 1);
    }
    count(leaving == Forest.NONE ? joining : leaving, -1);
    if (leaving != Forest.NONE) {
      trees.swap(joining, leaving);
    }
  }

  private void count(int channel, int change) {
    countAt(topology.tail(channel), change);
    countAt(topology.head(channel), change);
  }

  private void countAt(int node, int change) {
    excess -= Math.max(0, degrees[node] - limit);
    degrees[node] += change;
    excess += Math.max(0, degrees[node] - limit);
  }
}
