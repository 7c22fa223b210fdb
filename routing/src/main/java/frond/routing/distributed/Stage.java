package frond.routing.distributed;

/**
 * What one stage of a distributed computation took.
 *
 * @param rounds its longest chain of messages
 */
public record Stage(String name, long messages, long rounds) {
  /** Two runs that go on side by side. */
  Stage beside(Stage other) {
    return new Stage(name, messages + other.messages, Math.max(rounds, other.rounds));
  }
}
