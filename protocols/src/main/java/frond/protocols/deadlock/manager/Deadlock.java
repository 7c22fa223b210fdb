package frond.protocols.deadlock.manager;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a detector has found: a cycle of waits in order, or all the waits of a knot.
 *
 * @param finder the name of the station that found it
 * @param members the blocked requests, oldest transaction first
 */
public record Deadlock(String finder, Shape shape, List<Wait> waits, List<Request> members) {
  /**
   * A cycle is a deadlock where all that is asked for is needed, a knot where any of it will do.
   */
  public enum Shape {
    CYCLE,
    KNOT
  }

  public static Deadlock cycle(Station finder, List<Wait> waits) {
    return of(finder, Shape.CYCLE, waits);
  }

  public static Deadlock knot(Station finder, List<Wait> waits) {
    return of(finder, Shape.KNOT, waits);
  }

  private static Deadlock of(Station finder, Shape shape, List<Wait> waits) {
    List<Request> members =
        waits.stream()
            .map(Wait::waiter)
            .distinct()
            .sorted(Comparator.comparingInt(request -> request.job().number()))
            .toList();
    return new Deadlock(finder.name(), shape, List.copyOf(waits), members);
  }

  /** The youngest member. A transaction keeps its age when it restarts, so none starves. */
  public Request victim() {
    return members.get(members.size() - 1);
  }

  /** A cycle is told from its oldest member, so that it reads the same whoever finds it. */
  @Override
  public String toString() {
    if (shape == Shape.KNOT) {
      return members.stream().map(Request::toString).collect(Collectors.joining(", ", "{", "}"));
    }
    int first = waits.stream().map(Wait::waiter).toList().indexOf(members.get(0));
    StringBuilder text = new StringBuilder(members.get(0).toString());
    for (int i = 0; i < waits.size(); i++) {
      text.append(" -> ").append(waits.get((first + i) % waits.size()).holder());
    }
    return text.toString();
  }
}
