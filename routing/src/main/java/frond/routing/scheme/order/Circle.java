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
  private int change; // summed by walk()

  Circle(PortFields fields) {
    this.fields = fields;
    words = fields.words();
    size = fields.rows();
    rowAt = new int[size + 1];
    placeOf = new int[size];
    states = new long[2 * (size + 2) * words];
    moved = new int[size];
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
    long[] live = new long[words];
    Arrays.setAll(live, word -> fields.mask(opening, word));
    for (int step = 0; step < size; step++) {
      int destination = step == size - 1 ? opening : rowAt[start + step * direction] >> 1;
      for (int word = 0; word < words; word++) {
        live[word] = fields.step(live[word], fields.mask(destination, word), word);
      }
    }
    return live;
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
    change = 0;
    for (int word = fromWord; word < toWord; word++) {
      long live = states[rowAt[move.from() - 1] * words + word];
      live = walk(live, move.middle(), move.to(), move.turnSecond(), word);
      if (move.from() < move.middle()) {
        live = walk(live, move.from(), move.middle(), move.turnFirst(), word);
      }
      long rest = states[(rowAt[move.to()] ^ 1) * words + word];
      change +=
          Long.bitCount(fields.emptyFields(live & rest, word)) - clashesBefore(move.to(), word);
    }
    return change;
  }

  /** The cuts at a joint: the total is these, and each sweep's cuts on its way there. */
  private int clashesBefore(int place, int word) {
    long left = states[rowAt[place - 1] * words + word];
    long right = states[(rowAt[place] ^ 1) * words + word];
    return Long.bitCount(fields.emptyFields(left & right, word));
  }

  /** Sweeps a stretch, counts its cuts less those it had, and returns the state at its end. */
  private long walk(long entering, int from, int to, boolean turned, int word) {
    int side = turned ? 1 : 0;
    int direction = turned ? -1 : 1;
    int last = turned ? from : to - 1;
    long guards = fields.guards(word);
    int sum = turned ? clashesBefore(to, word) - clashesBefore(from, word) : 0;
    long live = entering;
    for (int place = turned ? to - 1 : from; ; place += direction) {
      int row = rowAt[place];
      long stored = states[(row ^ side) * words + word];
      live = fields.step(live, fields.mask(row >> 1, word), word);
      sum += Long.bitCount(live & guards) - Long.bitCount(stored & guards);
      if (place == last || ((live ^ stored) & ~guards) == 0) {
        change += sum;
        return place == last ? live : states[(rowAt[last] ^ side) * words + word];
      }
    }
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
    for (int word = 0; word < words; word++) {
      repair(move.from(), 1, word);
      repair(joint, 1, word);
      repair(move.to(), 1, word);
      repair(move.to() - 1, -1, word);
      repair(joint - 1, -1, word);
      repair(move.from() - 1, -1, word);
    }
    cuts += cutsChange;
  }

  private void copy(int from, int to, boolean turned, int target) {
    for (int step = 0; step < to - from; step++) {
      moved[target + step] = turned ? rowAt[to - 1 - step] ^ 1 : rowAt[from + step];
    }
  }

  private void repair(int start, int direction, int word) {
    for (int place = start; place > 0 && place < size; place += direction) {
      long stored = states[(rowAt[place] ^ (direction >>> 31)) * words + word];
      if (((restate(place, direction, word) ^ stored) & fields.portBits(word)) == 0) {
        return;
      }
    }
  }
}
