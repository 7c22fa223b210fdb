package frond.openflow.flow;

/** A rule. Of those that match a packet in a table, the highest priority wins. */
public record FlowRule(
    int table, int priority, Selector selector, Treatment treatment, Timeouts timeouts) {
  public static final int MAX_PRIORITY = 0xffff;

  public static final int LAST_TABLE = 254;

  /** What a switch tells rules apart by: adding a rule replaces the one with the same key. */
  public record Key(int table, int priority, Selector selector) {}

  /** The seconds without a packet, and in all, after which a switch removes a rule; 0 is never. */
  public record Timeouts(int idle, int hard) {
    public static final int MOST_SECONDS = 0xffff;

    public static final Timeouts NONE = new Timeouts(0, 0);

    public Timeouts {
      if (Math.min(idle, hard) < 0 || Math.max(idle, hard) > MOST_SECONDS) {
        throw new IllegalArgumentException("a timeout must be 0 to " + MOST_SECONDS + " seconds");
      }
    }

    /** The least age at which the rule can expire. */
    public int shortest() {
      return idle == 0 || hard == 0 ? Math.max(idle, hard) : Math.min(idle, hard);
    }
  }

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

  /** A permanent rule. */
  public FlowRule(int table, int priority, Selector selector, Treatment treatment) {
    this(table, priority, selector, treatment, Timeouts.NONE);
  }

  public FlowRule withIdleTimeout(int seconds) {
    return new FlowRule(table, priority, selector, treatment, new Timeouts(seconds, timeouts.hard));
  }

  public FlowRule withHardTimeout(int seconds) {
    return new FlowRule(table, priority, selector, treatment, new Timeouts(timeouts.idle, seconds));
  }

  public boolean isPermanent() {
    return timeouts.shortest() == 0;
  }

  public Key key() {
    return new Key(table, priority, selector);
  }
}
