package frond.protocols.deadlock.manager;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What a detector has found: a cycle of waits in order, or all the waits of a knot. */
public final class Deadlock {
  private final String finder;
  private final List<Wait> waits;
  private final List<Request> members;
  private final boolean cycle;

  private Deadlock(String finder, List<Wait> waits, boolean cycle) {
    this.finder = finder;
    this.waits = List.copyOf(waits);
    this.cycle = cycle;
    members =
        waits.stream()
            .map(Wait::waiter)
            .distinct()
            .sorted(Comparator.comparingInt(request -> request.job().number()))
            .toList();
  }

  public static Deadlock cycle(Station finder, List<Wait> waits) {
    return new Deadlock(finder.name(), waits, true);
  }

  public static Deadlock knot(Station finder, List<Wait> waits) {
    return new Deadlock(finder.name(), waits, false);
  }

  /** The name of the station that found it. */
  public String finder() {
    return finder;
  }

  public List<Wait> waits() {
    return waits;
  }

  /** The blocked requests, oldest transaction first. */
  public List<Request> members() {
    return members;
  }

  /** The youngest member. A transaction keeps its age when it restarts, so none starves. */
  public Request victim() {
    return members.get(members.size() - 1);
  }

  /** A cycle is told from its oldest member, so that it reads the same whoever finds it. */
  @Override
  public String toString() {
    if (!cycle) {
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
