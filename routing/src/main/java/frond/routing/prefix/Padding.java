package frond.routing.prefix;

import frond.plan.Routes;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Searches for the address tree under which routes need the fewest rules. Boundaries between labels
 * are ranked, at first by how many tables change port there; the higher the rank, the shorter the
 * prefix at which the boundary falls. Then single ranks are changed while that does no harm.
 *
 * <p>Padding adds at most 6 bits, and never takes an address past 16.
 */
final class Padding {
  private static final int MOST_EXTRA_BITS = 6;
  private static final long ENTRIES_TO_SAMPLE = 100_000;
  private static final long RUNS_TO_COMPILE = 200_000;
  private static final int TRIES_PER_LEAF = 8;

  private static final int NEARBY = 4;

  private final List<Runs> sample;
  private AddressTree best;
  private long fewest;

  private Padding(List<Runs> sample, int leaves) {
    this.sample = sample;
    best = AddressTree.dense(leaves);
    fewest = count(best);
  }

  static AddressTree search(Routes routes, Leaves leaves) {
    int nodes = routes.topology().nodeCount();
    long step = Math.min(nodes, routes.entries() / ENTRIES_TO_SAMPLE) | 1;
    List<Runs> sample =
        IntStream.range(0, nodes).filter(node -> node % step == 0).mapToObj(leaves::runs).toList();
    return new Padding(sample, leaves.count()).search();
  }

  private AddressTree search() {
    int leaves = best.leafCount();
    int[] ranks = new int[leaves]; // even at first, so that there is room between them
    long runCount = 1;
    for (Runs runs : sample) {
      IntStream.range(0, runs.size())
          .map(runs::start)
          .filter(leaf -> leaf < leaves)
          .forEach(leaf -> ranks[leaf] += 2);
      runCount += runs.size();
    }
    int mostBits = Math.min(PrefixTables.MOST_PADDED_BITS, best.bits() + MOST_EXTRA_BITS);
    for (int bits = best.bits(); bits <= mostBits; bits++) {
      offer(AddressTree.padded(ranks, bits), 1);
    }
    SplittableRandom random = new SplittableRandom(0);
    long tries =
        leaves < 3 || best.bits() > mostBits
            ? 0
            : Math.min((long) TRIES_PER_LEAF * leaves, RUNS_TO_COMPILE / runCount);
    for (long tried = 0; tried < tries; tried++) {
      int boundary = random.nextInt(1, leaves);
      int old = ranks[boundary];
      int other = Math.floorMod(boundary + random.nextInt(-NEARBY, NEARBY + 1), leaves);
      ranks[boundary] = ranks[other] + (ranks[other] < old ? -1 : 1);
      if (!offer(AddressTree.padded(ranks, mostBits), 0)) {
        ranks[boundary] = old;
      }
    }
    return best;
  }

  private boolean offer(AddressTree tree, int leastGain) {
    long count = count(tree);
    if (count > fewest - leastGain) {
      return false;
    }
    fewest = count;
    best = tree;
    return true;
  }

  private long count(AddressTree tree) {
    return sample.stream().mapToLong(runs -> Ortc.rules(tree, runs).size()).sum();
  }
}
