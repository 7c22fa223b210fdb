package frond.protocols.deadlock.detection;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What has come and gone since the last report. An item that did both is never reported. */
final class Changes<T> {
  /** The changes of one report. An item comes at most once, so their order does not matter. */
  record Batch<T>(List<T> added, List<T> removed) {
    List<String> words() {
      return Stream.concat(
              added.stream().map(item -> "+" + item), removed.stream().map(item -> "-" + item))
          .toList();
    }
  }

  private final Set<T> added = new LinkedHashSet<>();
  private final Set<T> removed = new LinkedHashSet<>();

  void add(T item) {
    added.add(item);
  }

  void remove(T item) {
    if (!added.remove(item)) {
      removed.add(item);
    }
  }

  boolean hasAdditions() {
    return !added.isEmpty();
  }

  boolean isEmpty() {
    return added.isEmpty() && removed.isEmpty();
  }

  Batch<T> take() {
    Batch<T> batch = new Batch<>(List.copyOf(added), List.copyOf(removed));
    added.clear();
    removed.clear();
    return batch;
  }
}
