package frond.routing.planner;

import frond.plan.TableSweep;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The numbered cases of a check: each link or switch alone, and then pairs of them if asked. Where
 * the pairs are too many, it holds a sample that depends only on the network and the seed.
 */
public final class Failures {
  public static final int MOST_CASES = 1_000_000;

  /** Cases times nodes times endpoints, for one process. */
  private static final long MOST_WORK = 100_000_000_000L;

  /** The same for the pairs that are checked unasked, which then take about a minute. */
  private static final long USUAL_WORK = 1_000_000_000L;

  private static final int LEAST_USUAL_PAIRS = 100;
  private static final int MOST_USUAL_PAIRS = 50_000;

  /** What fails. A switch takes all its links down with it. */
  public enum Part {
    LINKS,
    SWITCHES
  }

  /**
   * Which cases to check.
   *
   * @param atOnce 1 or 2
   * @param mostPairs if empty, as many as are affordable
   */
  public record Scope(Part part, int atOnce, OptionalLong mostPairs, long seed) {
    public static final Scope EACH_LINK = new Scope(Part.LINKS, 1, OptionalLong.empty(), 1);
  }

  private final Topology topology;
  private final Scope scope;
  private final int[] parts;
  private final long[] pairs; // ascending; the pair of places a < b is b (b - 1) / 2 + a

  /** Refuses more than {@link #MOST_CASES}. */
  public Failures(Topology topology, Scope scope) {
    this.topology = topology;
    this.scope = scope;
    parts =
        (scope.part() == Part.LINKS
                ? IntStream.range(0, topology.linkCount()).filter(link -> !topology.isDown(link))
                : IntStream.range(0, topology.nodeCount()).filter(node -> !topology.isHost(node)))
            .toArray();
    long affordable = USUAL_WORK / Math.max(1, TableSweep.lookups(topology));
    long usual = Math.max(LEAST_USUAL_PAIRS, Math.min(MOST_USUAL_PAIRS, affordable));
    long count = Math.min(possiblePairs(), scope.mostPairs().orElse(usual));
    if (parts.length + count > MOST_CASES) {
      throw BadInputException.in(
          topology.name(),
          "that makes %,d cases of failure; a check has at most %,d"
              .formatted(parts.length + count, MOST_CASES));
    }
    pairs = count == possiblePairs() ? LongStream.range(0, count).toArray() : sample(count);
  }

  /** Floyd's algorithm, under which all samples are equally likely. */
  private long[] sample(long count) {
    Random random = new Random(scope.seed());
    LongSet taken = new LongOpenHashSet();
    for (long last = possiblePairs() - count; last < possiblePairs(); last++) {
      if (!taken.add(Math.floorMod(random.nextLong(), last + 1))) {
        taken.add(last);
      }
    }
    return taken.longStream().sorted().toArray();
  }

  public Scope scope() {
    return scope;
  }

  public int singles() {
    return parts.length;
  }

  public int pairs() {
    return pairs.length;
  }

  public long possiblePairs() {
    return scope.atOnce() == 1 ? 0 : parts.length * (parts.length - 1L) / 2;
  }

  /** The numbers of the accepted cases. Refuses more than one process can check. */
  public int[] numbers(IntPredicate accepted) {
    int[] numbers = IntStream.range(0, singles() + pairs()).filter(accepted).toArray();
    double each = (double) TableSweep.lookups(topology);
    if (numbers.length * each > MOST_WORK) {
      throw BadInputException.in(
          topology.name(),
          "%,d cases of failure x nodes x endpoints may be at most %,d; %s"
              .formatted(
                  numbers.length,
                  MOST_WORK,
                  each > MOST_WORK
                      ? "even one case is too large"
                      : "divide them among %,.0f shards"
                          .formatted(
                              Math.ceil((singles() + pairs()) / Math.floor(MOST_WORK / each)))));
    }
    return numbers;
  }

  /** The links or the switches that fail in a case. */
  public List<Integer> failed(int number) {
    if (number < parts.length) {
      return List.of(parts[number]);
    }
    long pair = pairs[number - parts.length];
    int second = (int) ((1 + Math.sqrt(1 + 8.0 * pair)) / 2);
    return List.of(parts[(int) (pair - second * (second - 1L) / 2)], parts[second]);
  }

  /** The links that are down in a case. */
  BitSet down(int number) {
    BitSet links = new BitSet();
    for (int part : failed(number)) {
      if (scope.part() == Part.LINKS) {
        links.set(part);
      } else {
        topology.workingChannels(part).map(topology::linkOf).forEach(links::set);
      }
    }
    return links;
  }
}
