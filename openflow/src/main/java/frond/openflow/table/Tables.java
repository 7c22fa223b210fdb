package frond.openflow.table;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** All flow tables of one switch. A table takes memory only once it is used. */
public final class Tables {
  /** As many as Open vSwitch has. */
  public static final int COUNT = 254;

  /** The number that stands for every table. */
  public static final int ALL = 0xff;

  /** In all tables together. */
  public static final int MOST_RULES = 1_000_000;

  private final Int2ObjectOpenHashMap<FlowTable> tables = new Int2ObjectOpenHashMap<>(4);
  private final Set<Rule> timed = new LinkedHashSet<>();
  private int ruleCount;

  public FlowTable get(int number) {
    return tables.computeIfAbsent(number, unused -> new FlowTable());
  }

  /** One table, or for {@link #ALL} those in use. */
  public Stream<FlowTable> select(int number) {
    return number == ALL
        ? tables.keySet().intStream().sorted().mapToObj(this::get)
        : Stream.of(get(number));
  }

  public int ruleCount() {
    return ruleCount;
  }

  /** The rules that have a time-out. */
  public List<Rule> timed() {
    return List.copyOf(timed);
  }

  /** Its table may hold no rule with its key. */
  public void add(Rule rule) {
    get(rule.table()).add(rule);
    ruleCount++;
    if (rule.terms().idleTimeout() > 0 || rule.terms().hardTimeout() > 0) {
      timed.add(rule);
    }
  }

  public void remove(Rule rule) {
    get(rule.table()).remove(rule);
    ruleCount--;
    timed.remove(rule);
  }

  public void clear() {
    tables.clear();
    timed.clear();
    ruleCount = 0;
  }
}
