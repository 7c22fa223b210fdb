package frond.emulator.engine;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;

/** What the frames of one search carry: its rank on the way out, and the waits on the way back. */
final class Survey {
  private final int initiator;
  private final long blockedSince;
  private final Int2ObjectOpenHashMap<IntList> waiters = new Int2ObjectOpenHashMap<>();

  Survey(int initiator, long blockedSince) {
    this.initiator = initiator;
    this.blockedSince = blockedSince;
  }

  /** The buffer that blocked last ranks highest, since it is the one that closed the knot. */
  boolean outranks(int buffer, long itsBlockedSince) {
    return blockedSince == itsBlockedSince ? initiator <= buffer : blockedSince > itsBlockedSince;
  }

  void addWait(int waiter, int awaited) {
    waiters.computeIfAbsent(awaited, first -> new IntArrayList(2)).add(waiter);
  }

  /** Whether all that the initiator waits for wait for it too; if not, it is only behind a knot. */
  boolean allLeadBack() {
    IntSet found = new IntOpenHashSet(new int[] {initiator});
    IntArrayList open = IntArrayList.of(initiator);
    while (!open.isEmpty()) {
      waiters
          .getOrDefault(open.popInt(), IntList.of())
          .intStream()
          .filter(found::add)
          .forEach(open::add);
    }
    return found.containsAll(waiters.keySet());
  }
}
