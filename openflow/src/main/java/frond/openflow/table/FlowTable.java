package frond.openflow.table;

import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Selector;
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
  private final int number;
  private final Map<FlowRule.Key, TableEntry> entries = new LinkedHashMap<>();
  private final Map<List<Criterion>, Subtable> subtables = new LinkedHashMap<>();
  private @Nullable List<Subtable> highestFirst; // sorted anew after a change
  private long lookups;
  private long matches;

  FlowTable(int number) {
    this.number = number;
  }

  /** In the order in which they were added. */
  public Collection<TableEntry> entries() {
    return Collections.unmodifiableCollection(entries.values());
  }

  public Optional<TableEntry> find(int priority, Selector selector) {
    return Optional.ofNullable(entries.get(new FlowRule.Key(number, priority, selector)));
  }

  /** Whether a frame could meet both this rule and one of the same priority. */
  public boolean overlaps(FlowRule rule) {
    return entries.keySet().stream()
        .anyMatch(
            held ->
                held.priority() == rule.priority() && held.selector().overlaps(rule.selector()));
  }

  public long lookups() {
    return lookups;
  }

  public long matches() {
    return matches;
  }

  /** No entry may have its key. */
  void add(TableEntry entry) {
    entries.put(entry.rule().key(), entry);
    subtables.computeIfAbsent(Subtable.shapeOf(entry), Subtable::new).add(entry);
    highestFirst = null;
  }

  void remove(TableEntry entry) {
    entries.remove(entry.rule().key());
    Subtable subtable = Objects.requireNonNull(subtables.get(Subtable.shapeOf(entry)));
    subtable.remove(entry);
    if (subtable.isEmpty()) {
      subtables.remove(subtable.shape);
      highestFirst = null;
    }
  }

  /** The entry of highest priority that accepts these fields. */
  @Nullable TableEntry lookup(ToLongFunction<Field> fields) {
    if (highestFirst == null) {
      highestFirst = new ArrayList<>(subtables.values());
      highestFirst.sort(Comparator.comparingInt(subtable -> -subtable.topPriority));
    }
    TableEntry best = null;
    int toBeat = -1;
    for (Subtable subtable : highestFirst) {
      if (subtable.topPriority <= toBeat) {
        break;
      }
      TableEntry entry = subtable.lookup(fields);
      if (entry != null && entry.priority() > toBeat) {
        best = entry;
        toBeat = entry.priority();
      }
    }
    return best;
  }

  /** The others that a look-up could have found as well. OpenFlow leaves open which applies. */
  public List<TableEntry> ties(TableEntry found, ToLongFunction<Field> fields) {
    if (subtables.size() == 1) {
      return List.of();
    }
    List<TableEntry> ties = new ArrayList<>(0);
    for (Subtable subtable : subtables.values()) {
      TableEntry entry = subtable.topPriority < found.priority() ? null : subtable.lookup(fields);
      if (entry != null && !entry.equals(found) && entry.priority() == found.priority()) {
        ties.add(entry);
      }
    }
    return ties;
  }

  void count(@Nullable TableEntry found, Frame frame) {
    lookups++;
    if (found != null) {
      matches++;
      found.count(frame);
    }
  }
}
