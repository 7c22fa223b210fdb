package frond.protocols.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The events yet to happen, each in a numbered slot of parallel arrays, so that none allocates. */
final class Events {
  static final int NONE = -1;

  private static final Kind[] KINDS = Kind.values();
  private static final int FIRST_CAPACITY = 16;

  private byte[] kinds = new byte[FIRST_CAPACITY];
  private @Nullable Object[] payloads = new Object[FIRST_CAPACITY]; // null in a free slot
  int[] node = new int[FIRST_CAPACITY]; // where it happens
  int[] port = new int[FIRST_CAPACITY]; // by which it comes in
  int[] round = new int[FIRST_CAPACITY];
  long[] time = new long[FIRST_CAPACITY]; // the schedule's to set
  int[] next = new int[FIRST_CAPACITY]; // chains the free slots, or those of a schedule's list
  private int used;
  private int firstFree = NONE;

  @SuppressWarnings("EnumOrdinal") // a byte, unlike a reference, costs the collector nothing
  int add(Kind kind, int atNode, int byPort, Object payload, int inRound) {
    int slot = firstFree;
    if (slot == NONE) {
      slot = freshSlot();
    } else {
      firstFree = next[slot];
    }
    kinds[slot] = (byte) kind.ordinal();
    node[slot] = atNode;
    port[slot] = byPort;
    payloads[slot] = payload;
    round[slot] = inRound;
    return slot;
  }

  void free(int slot) {
    payloads[slot] = null;
    next[slot] = firstFree;
    firstFree = slot;
  }

  Kind kind(int slot) {
    return KINDS[kinds[slot]];
  }

  Object payload(int slot) {
    Object payload = payloads[slot];
    if (payload == null) {
      throw new IllegalStateException("slot " + slot + " is free");
    }
    return payload;
  }

  boolean isTaken(int slot) {
    return payloads[slot] != null;
  }

  /** The most events that have waited at once. Every slot is below this. */
  int peak() {
    return used;
  }

  private int freshSlot() {
    if (used == kinds.length) {
      int capacity = 2 * used;
      kinds = Arrays.copyOf(kinds, capacity);
      payloads = Arrays.copyOf(payloads, capacity);
      node = Arrays.copyOf(node, capacity);
      port = Arrays.copyOf(port, capacity);
      round = Arrays.copyOf(round, capacity);
      time = Arrays.copyOf(time, capacity);
      next = Arrays.copyOf(next, capacity);
    }
    return used++;
  }
}
