package frond.plan.verify;

import frond.plan.Buffer;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The graph "a packet holds this buffer and needs that one", with its order or its cycles. */
final class DependencyGraph {
  private static final int UNSEEN = -1;

  /** Told of a buffer that waits for another, by their numbers. */
  @FunctionalInterface
  interface Sink {
    void add(int held, int needed);
  }

  private final Buffers buffers;
  private final int[] firstNeed; // buffer b needs needs[firstNeed[b]] up to needs[firstNeed[b + 1]]
  private final int[] needs;
  private final int[] waiters; // how many dependencies on each buffer are left after peeling
  private final IntArrayList peeled = new IntArrayList();
  private final int[] cameFrom; // UNSEEN between searches

  /** Calls {@code dependencies} twice, and it must list the same both times, in any order. */
  DependencyGraph(Buffers buffers, Consumer<Sink> dependencies) {
    this.buffers = buffers;
    int size = (int) buffers.withinLimit().count();
    firstNeed = new int[size + 1];
    waiters = new int[size];
    dependencies.accept(
        (held, needed) -> {
          firstNeed[held + 1]++;
          waiters[needed]++;
        });
    Arrays.parallelPrefix(firstNeed, Math::addExact);
    needs = new int[firstNeed[size]];
    int[] free = firstNeed.clone();
    dependencies.accept((held, needed) -> needs[free[held]++] = needed);
    for (int buffer = 0; buffer < size; buffer++) {
      Arrays.sort(needs, firstNeed[buffer], firstNeed[buffer + 1]); // so that results repeat
    }
    cameFrom = new int[size];
    Arrays.fill(cameFrom, UNSEEN);
    peel();
  }

  /**
   * Kahn's algorithm: takes off the buffers for which nothing waits, for as long as any is left.
   */
  private void peel() {
    IntStream.range(0, waiters.length).filter(buffer -> waiters[buffer] == 0).forEach(peeled::add);
    for (int at = 0; at < peeled.size(); at++) {
      int buffer = peeled.getInt(at);
      for (int edge = firstNeed[buffer]; edge < firstNeed[buffer + 1]; edge++) {
        if (--waiters[needs[edge]] == 0) {
          peeled.add(needs[edge]);
        }
      }
    }
  }

  int size() {
    return waiters.length;
  }

  int needCount(int buffer) {
    return firstNeed[buffer + 1] - firstNeed[buffer];
  }

  int need(int buffer, int at) {
    return needs[firstNeed[buffer] + at];
  }

  void forEachDependency(Sink sink) {
    for (int buffer = 0; buffer < size(); buffer++) {
      for (int at = 0; at < needCount(buffer); at++) {
        sink.add(buffer, need(buffer, at));
      }
    }
  }

  /** Each buffer's place in the {@link #order}, as a fresh array. The graph must be acyclic. */
  int[] places() {
    int[] places = new int[size()];
    IntStream.range(0, places.length).forEach(place -> places[peeled.getInt(place)] = place);
    return places;
  }

  boolean isAcyclic() {
    return peeled.size() == waiters.length;
  }

  /** All buffers, each before those that it needs. The graph must be acyclic. */
  Stream<Buffer> order() {
    return peeled
        .intStream()
        .filter(id -> buffers.exists(id / buffers.lanes()))
        .mapToObj(buffers::numbered);
  }

  /** A shortest cycle; empty if there is none. */
  List<Buffer> shortestCycle() {
    int[] best = {};
    for (int start = 0; start < waiters.length && best.length != 2; start++) {
      if (waiters[start] > 0) {
        // Cycles through a lower number have been tried.
        int[] cycle = cycleThrough(start, start, best.length == 0 ? needs.length : best.length - 1);
        best = cycle.length > 0 ? cycle : best;
      }
    }
    return buffers(best);
  }

  /** Lazily, a shortest cycle through each buffer that lies on none of the cycles before it. */
  Stream<List<Buffer>> cycles() {
    BitSet covered = new BitSet();
    return IntStream.range(0, waiters.length)
        .filter(start -> waiters[start] > 0 && !covered.get(start))
        .mapToObj(
            start -> {
              int[] cycle = cycleThrough(start, 0, needs.length);
              Arrays.stream(cycle).forEach(covered::set);
              return buffers(cycle);
            })
        .filter(cycle -> !cycle.isEmpty());
  }

  /** Searches breadth first among the buffers from {@code lowest} up; empty if it finds none. */
  private int[] cycleThrough(int start, int lowest, int mostBuffers) {
    IntArrayList queue = IntArrayList.of(start);
    cameFrom[start] = start;
    int last = UNSEEN;
    int at = 0;
    for (int length = 1; length <= mostBuffers && last == UNSEEN && at < queue.size(); length++) {
      for (int end = queue.size(); at < end && last == UNSEEN; at++) {
        int buffer = queue.getInt(at);
        if (Arrays.binarySearch(needs, firstNeed[buffer], firstNeed[buffer + 1], start) >= 0) {
          last = buffer;
        } else if (length < mostBuffers) {
          reachFrom(buffer, lowest, queue);
        }
      }
    }
    int[] cycle = last == UNSEEN ? new int[0] : pathTo(last);
    queue.forEach(buffer -> cameFrom[buffer] = UNSEEN);
    return cycle;
  }

  private void reachFrom(int buffer, int lowest, IntArrayList queue) {
    for (int edge = firstNeed[buffer]; edge < firstNeed[buffer + 1]; edge++) {
      int needed = needs[edge];
      if (needed >= lowest && cameFrom[needed] == UNSEEN) {
        cameFrom[needed] = buffer;
        queue.add(needed);
      }
    }
  }

  private int[] pathTo(int last) {
    IntArrayList backwards = IntArrayList.of(last);
    while (cameFrom[backwards.topInt()] != backwards.topInt()) {
      backwards.add(cameFrom[backwards.topInt()]);
    }
    return IntStream.range(0, backwards.size()).map(backwards::peekInt).toArray();
  }

  private List<Buffer> buffers(int[] ids) {
    return Arrays.stream(ids).mapToObj(buffers::numbered).toList();
  }
}
