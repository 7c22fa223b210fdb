package frond.protocols.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The events yet to happen, each in a numbered slot, so that none allocates. A slot's numbers lie
 * side by side, since with many events waiting the cost is that of the cache misses.
 */
final class Events {
  static final int NONE = -1;

  private static final Kind[] KINDS = Kind.values();
  private static final int FIRST_CAPACITY = 16;
  private static final int KIND = 0;
  private static final int NODE = 1;
  private static final int PORT = 2;
  private static final int ROUND = 3;
  private static final int NEXT = 4;
  private static final int TIME_HIGH = 5;
  private static final int TIME_LOW = 6;
  private static final int WIDTH = 8;

  private int[] fields = new int[FIRST_CAPACITY * WIDTH];
  private @Nullable Object[] payloads = new Object[FIRST_CAPACITY]; // null in a free slot
  private int used;
  private int firstFree = NONE;

  /** Adds an event that happens at {@code node}, and comes in by {@code port}. */
  @SuppressWarnings("EnumOrdinal") // a number, unlike a reference, costs the collector nothing
  int add(Kind kind, int node, int port, Object payload, int round) {
    int slot = firstFree;
    if (slot == NONE) {
      slot = freshSlot();
    } else {
      firstFree = next(slot);
    }
    fields[slot * WIDTH + KIND] = kind.ordinal();
    fields[slot * WIDTH + NODE] = node;
    fields[slot * WIDTH + PORT] = port;
    fields[slot * WIDTH + ROUND] = round;
    payloads[slot] = payload;
    return slot;
  }

  void free(int slot) {
    payloads[slot] = null;
    setNext(slot, firstFree);
    firstFree = slot;
  }

  Kind kind(int slot) {
    return KINDS[fields[slot * WIDTH + KIND]];
  }

  int node(int slot) {
    return fields[slot * WIDTH + NODE];
  }

  int port(int slot) {
    return fields[slot * WIDTH + PORT];
  }

  void setPort(int slot, int port) {
    fields[slot * WIDTH + PORT] = port;
  }

  int round(int slot) {
    return fields[slot * WIDTH + ROUND];
  }

  /** Chains the free slots, or those of a list in a {@link TimeQueue}. */
  int next(int slot) {
    return fields[slot * WIDTH + NEXT];
  }

  void setNext(int slot, int next) {
    fields[slot * WIDTH + NEXT] = next;
  }

  long time(int slot) {
    return ((long) fields[slot * WIDTH + TIME_HIGH] << Integer.SIZE)
        | Integer.toUnsignedLong(fields[slot * WIDTH + TIME_LOW]);
  }

  void setTime(int slot, long time) {
    fields[slot * WIDTH + TIME_HIGH] = (int) (time >>> Integer.SIZE);
    fields[slot * WIDTH + TIME_LOW] = (int) time;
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
    if (used == payloads.length) {
      fields = Arrays.copyOf(fields, Math.multiplyExact(2 * WIDTH, used));
      payloads = Arrays.copyOf(payloads, 2 * used);
    }
    return used++;
  }
}
