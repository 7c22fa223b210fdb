package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Wait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An immutable bag of waits. Two are joined in constant time, so gathering N of them takes N. */
final class Evidence {
  static final Evidence NONE = new Evidence(List.of(), List.of());

  private final List<Wait> own;
  private final List<Evidence> parts;

  private Evidence(List<Wait> own, List<Evidence> parts) {
    this.own = own;
    this.parts = parts;
  }

  Evidence plus(Wait wait) {
    return new Evidence(List.of(wait), List.of(this));
  }

  Evidence plus(Evidence other) {
    return new Evidence(List.of(), List.of(this, other));
  }

  List<Wait> waits() {
    List<Wait> waits = new ArrayList<>();
    Deque<Evidence> toOpen = new ArrayDeque<>(List.of(this));
    while (!toOpen.isEmpty()) {
      Evidence next = toOpen.pop();
      waits.addAll(next.own);
      next.parts.forEach(toOpen::push);
    }
    return waits;
  }

  /** Whether a chain of these waits leads from each of their waiters to the target. */
  static boolean allReach(Request target, List<Wait> waits) {
    WaitGraph graph = new WaitGraph();
    waits.forEach(graph::add);
    Set<Request> reaching = new HashSet<>();
    Deque<Request> toVisit = new ArrayDeque<>(List.of(target));
    while (!toVisit.isEmpty()) {
      for (Wait wait : graph.waitsLeadingTo(toVisit.pop())) {
        if (reaching.add(wait.waiter())) {
          toVisit.push(wait.waiter());
        }
      }
    }
    return waits.stream().allMatch(wait -> reaching.contains(wait.waiter()));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Evidence that && waits().equals(that.waits());
  }

  @Override
  public int hashCode() {
    return waits().hashCode();
  }
}
