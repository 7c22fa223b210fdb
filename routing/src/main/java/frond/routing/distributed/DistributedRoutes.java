package frond.routing.distributed;

import frond.plan.Routes;
import java.util.Comparator;
import java.util.List;

/**
 * Routes that the nodes made themselves, and what that took.
 *
 * @param roots the name of each component's root
 * @param stages in the order in which they ran
 */
public record DistributedRoutes(Routes routes, List<String> roots, List<Stage> stages) {
  public long messages() {
    return stages.stream().mapToLong(Stage::messages).sum();
  }

  public long rounds() {
    return stages.stream().mapToLong(Stage::rounds).sum();
  }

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
}
