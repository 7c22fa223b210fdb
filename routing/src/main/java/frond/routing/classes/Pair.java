package frond.routing.classes;

/** A source and a destination in one long. */
final class Pair {
  private Pair() {}

  static long of(int source, int destination) {
    return (long) destination << Integer.SIZE | source;
  }

  static int source(long pair) {
    return (int) pair;
  }

  static int destination(long pair) {
    return (int) (pair >> Integer.SIZE);
  }
}
