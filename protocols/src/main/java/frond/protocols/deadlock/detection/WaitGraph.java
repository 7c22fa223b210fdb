package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Wait;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The waits that one station knows of, found by either end. */
final class WaitGraph {
  private final Map<Integer, Map<Request, Set<Wait>>> byWaiter = new LinkedHashMap<>();
  private final Map<Integer, Set<Wait>> byHolder = new LinkedHashMap<>();

  void add(Wait wait) {
    byWaiter
        .computeIfAbsent(wait.waiter().job().number(), job -> new LinkedHashMap<>())
        .computeIfAbsent(wait.waiter(), request -> new LinkedHashSet<>())
        .add(wait);
    byHolder.computeIfAbsent(wait.holder().job().number(), job -> new LinkedHashSet<>()).add(wait);
  }

  void remove(Wait wait) {
    byWaiter.computeIfPresent(
        wait.waiter().job().number(),
        (job, requests) -> {
          requests.computeIfPresent(wait.waiter(), (request, waits) -> without(waits, wait));
          return requests.isEmpty() ? null : requests;
        });
    byHolder.computeIfPresent(wait.holder().job().number(), (job, waits) -> without(waits, wait));
  }

  private static @Nullable Set<Wait> without(Set<Wait> waits, Wait wait) {
    waits.remove(wait);
    return waits.isEmpty() ? null : waits;
  }

  List<Wait> all() {
    return byHolder.values().stream().flatMap(Set::stream).toList();
  }

  List<Wait> waitsOf(Request request) {
    return List.copyOf(requestsOf(request).getOrDefault(request, Set.of()));
  }

  /** The waits for a lock that the transaction cannot release while this request blocks it. */
  List<Wait> waitsLeadingTo(Request request) {
    return byHolder.getOrDefault(request.job().number(), Set.of()).stream()
        .filter(wait -> wait.leadsTo(request))
        .toList();
  }

  /** The waits that this one leads to. */
  List<Wait> waitsAfter(Wait wait) {
    return requestsOf(wait.holder()).keySet().stream()
        .filter(wait::leadsTo)
        .flatMap(request -> waitsOf(request).stream())
        .toList();
  }

  /**
   * A shortest cycle that begins with this wait, by breadth-first search.
   *
   * @param joins whether a cycle may go on from a wait to a request of its holder
   */
  Optional<List<Wait>> cycleThrough(Wait first, BiPredicate<Wait, Request> joins) {
    if (!byHolder.containsKey(first.waiter().job().number())) {
      return Optional.empty();
    }
    Set<Request> reached = new HashSet<>();
    Queue<Chain> frontier = new ArrayDeque<>(List.of(Chain.EMPTY.plus(first)));
    while (!frontier.isEmpty()) {
      Chain path = frontier.remove();
      for (var next : requestsOf(path.newest().holder()).entrySet()) {
        if (joins.test(path.newest(), next.getKey()) && reached.add(next.getKey())) {
          if (next.getKey().equals(first.waiter())) {
            return Optional.of(path.oldestFirst());
          }
          next.getValue().forEach(wait -> frontier.add(path.plus(wait)));
        }
      }
    }
    return Optional.empty();
  }

  /** All known requests of the transaction that made this one. */
  private Map<Request, Set<Wait>> requestsOf(Request any) {
    return byWaiter.getOrDefault(any.job().number(), Map.of());
  }
}
