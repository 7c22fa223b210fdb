package frond.openflow.flow;

/** A rule. Of those that match a packet in a table, the highest priority wins. */
public record FlowRule(int table, int priority, Selector selector, Treatment treatment) {
  public static final int MAX_PRIORITY = 0xffff;

  public static final int LAST_TABLE = 254;

  /** What a switch tells rules apart by: adding a rule replaces the one with the same key. */
  public record Key(int table, int priority, Selector selector) {}

  public FlowRule {
    if (table < 0 || table > LAST_TABLE) {
      throw new IllegalArgumentException("the table is " + table + ", not 0 to " + LAST_TABLE);
    }
    if (priority < 0 || priority > MAX_PRIORITY) {
      throw new IllegalArgumentException(
          "the priority is " + priority + ", not 0 to " + MAX_PRIORITY);
    }
    int next = treatment.nextTable().orElse(LAST_TABLE);
    if (treatment.nextTable().isPresent() && (next <= table || next > LAST_TABLE)) {
      throw new IllegalArgumentException("table " + table + " cannot lead to table " + next);
    }
  }

  public Key key() {
    return new Key(table, priority, selector);
  }
}
