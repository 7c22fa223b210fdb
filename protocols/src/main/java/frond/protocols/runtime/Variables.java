package frond.protocols.runtime;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The variables of one process, as {@link Actor#describe} gives them after each of its steps. A
 * step shows all plain variables, but of a table only the entries that it has changed.
 */
public final class Variables {
  private final Notation notation;
  private final Map<String, String> entries = new HashMap<>();
  private final Map<String, long[]> arrays = new HashMap<>();
  private Map<String, String> shown = new LinkedHashMap<>();

  Variables(Notation notation) {
    this.notation = notation;
  }

  /** A plain variable. Null reads as {@link Notation#NONE}. */
  public Variables set(String name, @Nullable Object value) {
    shown.put(name, value == null ? Notation.NONE : value.toString());
    return this;
  }

  /** The entry {@code table[key]}. Once given, it must be given after every step. */
  public Variables entry(String table, Object key, Object value) {
    String name = table + "[" + key + "]";
    String text = value.toString();
    return text.equals(entries.put(name, text)) ? this : set(name, text);
  }

  /**
   * A table with a number for each node of the network. Only a number that has changed is put into
   * words, which keeps whole routing tables cheap.
   *
   * @param initial the number of an entry that is not worth showing until it changes
   */
  public Variables byNode(
      String table, IntToLongFunction values, long initial, LongFunction<String> words) {
    long[] last = arrays.computeIfAbsent(table, unseen -> filled(initial));
    for (int node = 0; node < last.length; node++) {
      long value = values.applyAsLong(node);
      if (value != last[node]) {
        last[node] = value;
        set(table + "[" + notation.node(node) + "]", words.apply(value));
      }
    }
    return this;
  }

  private long[] filled(long value) {
    long[] values = new long[notation.nodeCount()];
    Arrays.fill(values, value);
    return values;
  }

  Notation notation() {
    return notation;
  }

  /** What there is to show of the process now. */
  Map<String, String> read(Actor<?> actor) {
    shown = new LinkedHashMap<>();
    actor.describe(this, notation);
    return Collections.unmodifiableMap(shown);
  }
}
