package frond.openflow.table;

import frond.openflow.flow.Criterion;
import frond.openflow.flow.Field;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A table's rules that have the same fields and masks, so that one hash look-up tries them all. */
final class Subtable {
  /** The fields and masks, with values of 0. */
  final List<Criterion> shape;

  int topPriority; // none of its rules has a higher one

  private final Long2ObjectOpenHashMap<TableEntry> slots = new Long2ObjectOpenHashMap<>(2);

  Subtable(List<Criterion> shape) {
    this.shape = shape;
  }

  static List<Criterion> shapeOf(TableEntry entry) {
    List<Criterion> shape = new ArrayList<>(entry.criteria());
    shape.replaceAll(each -> new Criterion(each.field(), 0, each.mask()));
    return shape;
  }

  private static long mix(long hash, long value) {
    return HashCommon.mix(hash + value + 1);
  }

  /** A slot's rules are linked in falling order of priority. */
  void add(TableEntry entry) {
    topPriority = Math.max(topPriority, entry.priority());
    long hash = hashOf(entry);
    TableEntry before = null;
    TableEntry after = slots.get(hash);
    while (after != null && after.priority() > entry.priority()) {
      before = after;
      after = after.next;
    }
    entry.next = after;
    link(hash, before, entry);
  }

  void remove(TableEntry entry) {
    long hash = hashOf(entry);
    TableEntry before = null;
    for (TableEntry at = slots.get(hash); !entry.equals(at); at = before.next) {
      before = Objects.requireNonNull(at);
    }
    link(hash, before, entry.next);
  }

  private void link(long hash, @Nullable TableEntry before, @Nullable TableEntry entry) {
    if (before != null) {
      before.next = entry;
    } else if (entry != null) {
      slots.put(hash, entry);
    } else {
      slots.remove(hash);
    }
  }

  boolean isEmpty() {
    return slots.isEmpty();
  }

  @Nullable TableEntry lookup(ToLongFunction<Field> fields) {
    long hash = 0;
    for (int at = 0; at < shape.size(); at++) {
      hash = mix(hash, fields.applyAsLong(shape.get(at).field()) & shape.get(at).mask());
    }
    TableEntry entry = slots.get(hash);
    while (entry != null && !accepts(entry, fields)) {
      entry = entry.next;
    }
    return entry;
  }

  private static boolean accepts(TableEntry entry, ToLongFunction<Field> fields) {
    for (Criterion criterion : entry.criteria()) {
      if ((fields.applyAsLong(criterion.field()) & criterion.mask()) != criterion.value()) {
        return false;
      }
    }
    return true;
  }

  private static long hashOf(TableEntry entry) {
    long hash = 0;
    for (Criterion criterion : entry.criteria()) {
      hash = mix(hash, criterion.value());
    }
    return hash;
  }
}
