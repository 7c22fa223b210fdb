package frond.openflow.table;

import frond.openflow.net.PortNumber;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All flow tables of one switch, and its groups. A table takes memory only once it is used. */
public final class FlowTables {
  /** As many as Open vSwitch has. */
  public static final int COUNT = 254;

  /** The number that stands for every table. */
  public static final int ALL = 0xff;

  /** In all tables together. */
  public static final int MOST_RULES = 1_000_000;

  private final Int2ObjectOpenHashMap<FlowTable> tables = new Int2ObjectOpenHashMap<>(4);
  private final Set<TableEntry> timed = new LinkedHashSet<>();
  private final GroupTable groups;
  private int ruleCount;

  /** {@code livePorts} accepts the switch's ports whose links work. */
  public FlowTables(Predicate<PortNumber> livePorts) {
    groups = new GroupTable(livePorts);
  }

  public GroupTable groups() {
    return groups;
  }

  public FlowTable get(int number) {
    return tables.computeIfAbsent(number, FlowTable::new);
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
  public List<TableEntry> timed() {
    return List.copyOf(timed);
  }

  /** Its table may hold no rule with its key. */
  public void add(TableEntry entry) {
    get(entry.rule().table()).add(entry);
    ruleCount++;
    if (entry.options().idleTimeout() > 0 || entry.options().hardTimeout() > 0) {
      timed.add(entry);
    }
  }

  public void remove(TableEntry entry) {
    get(entry.rule().table()).remove(entry);
    ruleCount--;
    timed.remove(entry);
  }

  public void clear() {
    tables.clear();
    timed.clear();
    groups.clear();
    ruleCount = 0;
  }
}
