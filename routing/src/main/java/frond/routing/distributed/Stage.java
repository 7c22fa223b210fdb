package frond.routing.distributed;

import java.util.Comparator;
import java.util.List;

/**
 * What one stage of a distributed computation took.
 *
 * @param rounds its longest chain of messages
 */
public record Stage(String name, long messages, long rounds) {
  static final String ELECTION = "election";
  static final String LABELS = "labels";
  static final String CENSUS = "census";
  static final String DISTANCES = "distances";
  static final String TERMINATION = "termination";
  static final String TABLES = "tables";
  static final Comparator<Stage> IN_ORDER =
      Comparator.comparing(
          Stage::name,
          Comparator.comparingInt(
              List.of(ELECTION, LABELS, CENSUS, DISTANCES, TERMINATION, TABLES)::indexOf));

  /** Two runs that go on side by side. */
  Stage beside(Stage other) {
    return new Stage(name, messages + other.messages, Math.max(rounds, other.rounds));
  }
}
