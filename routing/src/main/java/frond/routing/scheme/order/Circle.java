package frond.routing.scheme.order;

import java.util.Arrays;

/**
 * An order of the destinations, with the exact number of cuts that all nodes' intervals make in it,
 * kept up to date as stretches of it are moved or turned round.
 *
 * <p>The circle is opened at one destination, whose ports are pinned, and which stands at both
 * ends. Along the line, growing each interval as far as it goes is best, from either end. Both
 * sweeps' states are stored at every place. After a move, a sweep soon falls back into its stored
 * states, so only the few places after each new joint are looked at.
 */
final class Circle {
  /**
   * Puts the places {@code [middle, to)} before the places {@code [from, middle)}. Either stretch
   * may be turned round, and the first may be empty.
   */
  record Move(int from, int middle, int to, boolean turnFirst, boolean turnSecond) {}

  private final PortFields fields;
  private final int words;
  private final int size;

  // A destination's two sweep states are the rows 2d and 2d + 1 of states. A place holds the row of
  // its forward state, so that turning a stretch round only flips that bit. The ends, places 0 and
  // size, have rows of their own.
  private final int[] rowAt;
  private final int[] placeOf;
  private final long[] states;
  private final int[] moved;
  private int opening;
  private int cuts;

  // A sweep takes one place at a time for all words, so that it reads memory in order.
  private final long[] live; // by word
  private final int[] unsettled; // the words that have yet to fall back into their stored states

  Circle(PortFields fields) {
    this.fields = fields;
    words = fields.words();
    size = fields.rows();
    rowAt = new int[size + 1];
    placeOf = new int[size];
    states = new long[2 * (size + 2) * words];
    moved = new int[size];
    live = new long[words];
    unsettled = new int[words];
  }

  /** Takes an order, and opens it at the place {@code first}. */
  void load(int[] order, int first) {
    opening = order[first];
    for (int place = 0; place < size; place++) {
      int destination = order[(first + place) % size];
      rowAt[place] = 2 * destination;
      placeOf[destination] = place;
    }
    rowAt[0] = 2 * size;
    rowAt[size] = 2 * size + 2;
    long[] forward = lap(1, 1);
    long[] backward = lap(size - 1, -1);
    for (int word = 0; word < words; word++) {
      long both = forward[word] & backward[word] & fields.portBits(word);
      long pinned =
          fields.lowestPorts(fields.step(both, forward[word] & fields.portBits(word), word), word);
      states[rowAt[0] * words + word] = pinned;
      states[(rowAt[size] ^ 1) * words + word] = pinned;
    }
    cuts = 0;
    for (int place = 1; place < size; place++) {
      for (int word = 0; word < words; word++) {
        cuts += Long.bitCount(restate(place, 1, word) & fields.guards(word));
        restate(size - place, -1, word);
      }
    }
    for (int word = 0; word < words; word++) {
      cuts += clashesBefore(size, word);
    }
  }

  /** The ports that are live at the opening after one sweep round the circle. */
  private long[] lap(int start, int direction) {
    long[] ports = new long[words];
    Arrays.setAll(ports, word -> fields.mask(opening, word));
    for (int step = 0; step < size; step++) {
      int destination = step == size - 1 ? opening : rowAt[start + step * direction] >> 1;
      for (int word = 0; word < words; word++) {
        ports[word] = fields.step(ports[word], fields.mask(destination, word), word);
      }
    }
    return ports;
  }

  /** Works out and stores one state from its predecessor in the sweep. */
  private long restate(int place, int direction, int word) {
    int side = direction >>> 31;
    long before = states[(rowAt[place - direction] ^ side) * words + word];
    long state = fields.step(before, fields.mask(rowAt[place] >> 1, word), word);
    states[(rowAt[place] ^ side) * words + word] = state;
    return state;
  }

  int size() {
    return size;
  }

  int cuts() {
    return cuts;
  }

  /** The destination at a place; 0 is the opening, which no move may include. */
  int at(int place) {
    return place == 0 || place == size ? opening : rowAt[place] >> 1;
  }

  int placeOf(int destination) {
    return placeOf[destination];
  }

  void copyInto(int[] order) {
    for (int place = 0; place < size; place++) {
      order[place] = at(place);
    }
  }

  /** How the cuts would change, summed over some of the words. */
  int change(Move move, int fromWord, int toWord) {
    int before = rowAt[move.from() - 1] * words;
    System.arraycopy(states, before + fromWord, live, fromWord, toWord - fromWord);
    int change = walk(move.middle(), move.to(), move.turnSecond(), fromWord, toWord);
    if (move.from() < move.middle()) {
      change += walk(move.from(), move.middle(), move.turnFirst(), fromWord, toWord);
    }
    for (int word = fromWord; word < toWord; word++) {
      long rest = states[(rowAt[move.to()] ^ 1) * words + word];
      change +=
          Long.bitCount(fields.emptyFields(live[word] & rest, word))
              - clashesBefore(move.to(), word);
    }
    return change;
  }

  /** The cuts at a joint: the total is these, and each sweep's cuts on its way there. */
  private int clashesBefore(int place, int word) {
    long left = states[rowAt[place - 1] * words + word];
    long right = states[(rowAt[place] ^ 1) * words + word];
    return Long.bitCount(fields.emptyFields(left & right, word));
  }

  /** Sweeps {@link #live} through a stretch, and counts its cuts less those that it had. */
  private int walk(int from, int to, boolean turned, int fromWord, int toWord) {
    int side = turned ? 1 : 0;
    int last = turned ? from : to - 1;
    int atEnd = (rowAt[last] ^ side) * words;
    int sum = 0;
    int count = 0;
    for (int word = fromWord; word < toWord; word++) {
      unsettled[count++] = word;
      sum += turned ? clashesBefore(to, word) - clashesBefore(from, word) : 0;
    }
    for (int place = turned ? to - 1 : from; count > 0; place += turned ? -1 : 1) {
      int row = rowAt[place];
      int left = 0;
      for (int at = 0; at < count; at++) {
        int word = unsettled[at];
        long guards = fields.guards(word);
        long stored = states[(row ^ side) * words + word];
        long state = fields.step(live[word], fields.mask(row >> 1, word), word);
        sum += Long.bitCount(state & guards) - Long.bitCount(stored & guards);
        boolean settled = ((state ^ stored) & ~guards) == 0;
        live[word] = settled && place != last ? states[atEnd + word] : state;
        unsettled[left] = word;
        left += settled ? 0 : 1;
      }
      count = place == last ? 0 : left;
    }
    return sum;
  }

  /** Makes a move, whose {@link #change} over all words the caller has found. */
  void make(Move move, int cutsChange) {
    int joint = move.from() + move.to() - move.middle();
    copy(move.middle(), move.to(), move.turnSecond(), move.from());
    copy(move.from(), move.middle(), move.turnFirst(), joint);
    for (int place = move.from(); place < move.to(); place++) {
      rowAt[place] = moved[place];
      placeOf[moved[place] >> 1] = place;
    }
    repair(move.from(), 1);
    repair(joint, 1);
    repair(move.to(), 1);
    repair(move.to() - 1, -1);
    repair(joint - 1, -1);
    repair(move.from() - 1, -1);
    cuts += cutsChange;
  }

  private void copy(int from, int to, boolean turned, int target) {
    for (int step = 0; step < to - from; step++) {
      moved[target + step] = turned ? rowAt[to - 1 - step] ^ 1 : rowAt[from + step];
    }
  }

  private void repair(int start, int direction) {
    Arrays.setAll(unsettled, word -> word);
    int count = words;
    for (int place = start; count > 0 && place > 0 && place < size; place += direction) {
      int row = (rowAt[place] ^ (direction >>> 31)) * words;
      int left = 0;
      for (int at = 0; at < count; at++) {
        int word = unsettled[at];
        long stored = states[row + word];
        unsettled[left] = word;
        left += ((restate(place, direction, word) ^ stored) & fields.portBits(word)) == 0 ? 0 : 1;
      }
      count = left;
    }
  }
}
