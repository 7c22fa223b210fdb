package frond.openflow.table;

import frond.openflow.flow.Action;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A group in a switch's table, with its counters.
 *
 * <p>A select group picks as Open vSwitch does. The low bits of the flow's hash name one of 16 to
 * 256 slots, which are dealt to the buckets by Webster's method. A dead bucket's packets go to the
 * next slot's.
 */
public final class GroupEntry {
  static final int NO_BUCKET = -1;

  private static final int FEWEST_SLOTS = 16;
  private static final int MOST_SLOTS = 256;

  /** Packets and their bytes. */
  public static final class Counter {
    private long packets;
    private long bytes;

    public long packets() {
      return packets;
    }

    public long bytes() {
      return bytes;
    }

    void count(Frame frame) {
      packets++;
      bytes += frame.length();
    }
  }

  private final Group group;
  private final long addedAt = System.nanoTime();
  private final Counter counter = new Counter();
  private final List<Counter> bucketCounters;
  private final List<List<Action>> actionSets;
  private final int[] slots; // each one's bucket
  private final long[] mergedWeights; // by bucket; the first of equal ones has the weight of all

  GroupEntry(Group group) {
    this.group = group;
    List<Bucket> buckets = group.buckets();
    bucketCounters = Stream.generate(Counter::new).limit(buckets.size()).toList();
    actionSets = buckets.stream().map(bucket -> ActionSet.of(bucket.actions())).toList();
    slots = group.type() == Group.Type.SELECT ? deal(buckets) : new int[0];
    mergedWeights = new long[buckets.size()];
    Map<Bucket, Integer> firsts = new HashMap<>();
    for (int at = 0; at < buckets.size(); at++) {
      firsts.putIfAbsent(buckets.get(at), at);
      mergedWeights[Objects.requireNonNull(firsts.get(buckets.get(at)))] +=
          buckets.get(at).weight();
    }
  }

  private static int[] deal(List<Bucket> buckets) {
    long[] weights = buckets.stream().mapToLong(Bucket::weight).toArray();
    long least = Arrays.stream(weights).filter(weight -> weight > 0).min().orElse(0);
    long total = Arrays.stream(weights).sum();
    int count = FEWEST_SLOTS;
    while (count * least < total && count < Math.max(MOST_SLOTS, weights.length)) {
      count *= 2;
    }
    int[] dealt = new int[total == 0 ? 0 : count];
    int[] held = new int[weights.length];
    for (int slot = 0; slot < dealt.length; slot++) {
      int best = 0;
      for (int at = 1; at < weights.length; at++) {
        if (weights[at] * (2 * held[best] + 1) > weights[best] * (2 * held[at] + 1)) {
          best = at;
        }
      }
      dealt[slot] = best;
      held[best]++;
    }
    return dealt;
  }

  public Group group() {
    return group;
  }

  /** A {@link System#nanoTime}. */
  public long addedAt() {
    return addedAt;
  }

  public Counter counter() {
    return counter;
  }

  public List<Counter> bucketCounters() {
    return bucketCounters;
  }

  /** What a bucket does, in order. */
  List<Action> actions(int bucket) {
    return actionSets.get(bucket);
  }

  /** The weight of all buckets that equal this one if it is the first of them, and else 0. */
  long mergedWeight(int bucket) {
    return mergedWeights[bucket];
  }

  int select(int hash, IntPredicate live) {
    for (int step = 0; step < slots.length; step++) {
      int bucket = slots[(hash + step) & (slots.length - 1)];
      if (live.test(bucket)) {
        return bucket;
      }
    }
    return NO_BUCKET;
  }
}
