package frond.routing.classes;

/** A limit on search, counted in steps and never by the clock, so that results repeat. */
final class Effort {
  private long left;

  Effort(long steps) {
    left = steps;
  }

  void spend(long steps) {
    left -= steps;
  }

  boolean remains() {
    return left > 0;
  }
}
