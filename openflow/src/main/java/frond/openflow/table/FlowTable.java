package frond.openflow.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One table of rules, looked up by tuple space search (Srinivasan, Suri and Varghese): the time
 * grows with the number of different masks, and not with the number of rules.
 */
public final class FlowTable {
  private final Map<Rule.Key, Rule> rules = new LinkedHashMap<>();
  private final Map<List<Criterion>, Shelf> shelves = new LinkedHashMap<>();
  private @Nullable List<Shelf> highestFirst; // sorted anew after a change
  private long lookups;
  private long matches;

  FlowTable() {}

  /** In the order in which they were added. */
  public Collection<Rule> rules() {
    return Collections.unmodifiableCollection(rules.values());
  }

  public Optional<Rule> find(Rule.Key key) {
    return Optional.ofNullable(rules.get(key));
  }

  /** Whether a frame could meet both this key's match and a rule of the same priority. */
  public boolean overlaps(Rule.Key key) {
    return rules.keySet().stream()
        .anyMatch(held -> held.priority() == key.priority() && held.match().overlaps(key.match()));
  }

  public long lookups() {
    return lookups;
  }

  public long matches() {
    return matches;
  }

  /** No rule may have its key. */
  void add(Rule rule) {
    rules.put(rule.key(), rule);
    shelves.computeIfAbsent(Shelf.shapeOf(rule), Shelf::new).add(rule);
    highestFirst = null;
  }

  void remove(Rule rule) {
    rules.remove(rule.key());
    Shelf shelf = Objects.requireNonNull(shelves.get(Shelf.shapeOf(rule)));
    shelf.remove(rule);
    if (shelf.isEmpty()) {
      shelves.remove(shelf.shape);
      highestFirst = null;
    }
  }

  /** The rule of highest priority that accepts these fields. */
  @Nullable Rule lookup(ToLongFunction<Field> fields) {
    if (highestFirst == null) {
      highestFirst = new ArrayList<>(shelves.values());
      highestFirst.sort(Comparator.comparingInt(shelf -> -shelf.topPriority));
    }
    Rule best = null;
    int toBeat = -1;
    for (Shelf shelf : highestFirst) {
      if (shelf.topPriority <= toBeat) {
        break;
      }
      Rule rule = shelf.lookup(fields);
      if (rule != null && rule.key().priority() > toBeat) {
        best = rule;
        toBeat = rule.key().priority();
      }
    }
    return best;
  }

  void count(@Nullable Rule found, WireFrame frame) {
    lookups++;
    if (found != null) {
      matches++;
      found.count(frame);
    }
  }
}
