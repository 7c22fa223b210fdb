package frond.openflow.table;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A table's rules that have the same fields and masks, so that one hash look-up tries them all. */
final class Shelf {
  /** The fields and masks, with values of 0. */
  final List<Criterion> shape;

  int topPriority; // none of its rules has a higher one

  private final Long2ObjectOpenHashMap<Rule> slots = new Long2ObjectOpenHashMap<>(2);

  Shelf(List<Criterion> shape) {
    this.shape = shape;
  }

  static List<Criterion> shapeOf(Rule rule) {
    return criteria(rule).stream()
        .map(each -> new Criterion(each.field(), 0, each.mask()))
        .toList();
  }

  static long mix(long hash, long value) {
    return HashCommon.mix(hash + value + 1);
  }

  /** A slot's rules are linked in falling order of priority. */
  void add(Rule rule) {
    topPriority = Math.max(topPriority, rule.key().priority());
    long hash = hashOf(rule);
    Rule before = null;
    Rule after = slots.get(hash);
    while (after != null && after.key().priority() > rule.key().priority()) {
      before = after;
      after = after.next;
    }
    rule.next = after;
    link(hash, before, rule);
  }

  void remove(Rule rule) {
    long hash = hashOf(rule);
    Rule before = null;
    for (Rule at = slots.get(hash); !rule.equals(at); at = before.next) {
      before = Objects.requireNonNull(at);
    }
    link(hash, before, rule.next);
  }

  private void link(long hash, @Nullable Rule before, @Nullable Rule rule) {
    if (before != null) {
      before.next = rule;
    } else if (rule != null) {
      slots.put(hash, rule);
    } else {
      slots.remove(hash);
    }
  }

  boolean isEmpty() {
    return slots.isEmpty();
  }

  @Nullable Rule lookup(ToLongFunction<Field> fields) {
    long hash = 0;
    for (int at = 0; at < shape.size(); at++) {
      hash = mix(hash, fields.applyAsLong(shape.get(at).field()) & shape.get(at).mask());
    }
    Rule rule = slots.get(hash);
    while (rule != null && !accepts(rule, fields)) {
      rule = rule.next;
    }
    return rule;
  }

  private static boolean accepts(Rule rule, ToLongFunction<Field> fields) {
    for (Criterion criterion : criteria(rule)) {
      if ((fields.applyAsLong(criterion.field()) & criterion.mask()) != criterion.value()) {
        return false;
      }
    }
    return true;
  }

  private static long hashOf(Rule rule) {
    return criteria(rule).stream().mapToLong(Criterion::value).reduce(0, Shelf::mix);
  }

  private static List<Criterion> criteria(Rule rule) {
    return rule.key().match().criteria;
  }
}
