package frond.openflow.table;

import frond.openflow.flow.Criterion;
import frond.openflow.flow.FlowRule;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Treatment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule in a flow table, with its counters. */
public final class TableEntry {
  /** What an entry is given when it is added, and keeps. Time-outs are seconds, and 0 is none. */
  public record Options(long cookie, int idleTimeout, int hardTimeout, int flags) {}

  private final Options options;
  private final long addedAt = System.nanoTime();
  private FlowRule rule;
  private long packets;
  private long bytes;
  private boolean used;
  private long idleSince = addedAt;
  @Nullable TableEntry next; // in its slot of a subtable

  public TableEntry(FlowRule rule, Options options) {
    this.rule = rule;
    this.options = options;
  }

  public FlowRule rule() {
    return rule;
  }

  public Options options() {
    return options;
  }

  /** A {@link System#nanoTime}. */
  public long addedAt() {
    return addedAt;
  }

  public void setTreatment(Treatment treatment) {
    rule = new FlowRule(rule.table(), rule.priority(), rule.selector(), treatment);
  }

  public long packets() {
    return packets;
  }

  public long bytes() {
    return bytes;
  }

  public void setCounts(long newPackets, long newBytes) {
    packets = newPackets;
    bytes = newBytes;
  }

  void count(Frame frame) {
    packets++;
    bytes += frame.length();
    used = true;
  }

  /** When it was last used, as well as calls to this can tell, so that no packet reads a clock. */
  public long idleSince(long now) {
    if (used) {
      used = false;
      idleSince = now;
    }
    return idleSince;
  }

  int priority() {
    return rule.priority();
  }

  List<Criterion> criteria() {
    return rule.selector().criteria();
  }

  boolean isTableMiss() {
    return priority() == 0 && criteria().isEmpty();
  }
}
