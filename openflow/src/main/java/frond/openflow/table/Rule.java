package frond.openflow.table;

import org.jspecify.annotations.Nullable;

/** One entry of a flow table, with its counters. */
public final class Rule {
  /** A table holds one rule for each key. */
  public record Key(int priority, Match match) {}

  /** What a rule is given when it is added, and keeps. Time-outs are seconds, and 0 is none. */
  public record Terms(long cookie, int idleTimeout, int hardTimeout, int flags) {}

  private final int table;
  private final Key key;
  private final Terms terms;
  private final long addedAt = System.nanoTime();
  private Instructions instructions;
  private long packets;
  private long bytes;
  private boolean used;
  private long idleSince = addedAt;

  @Nullable Rule next; // in its slot of a shelf

  public Rule(int table, Key key, Terms terms, Instructions instructions) {
    this.table = table;
    this.key = key;
    this.terms = terms;
    this.instructions = instructions;
  }

  public int table() {
    return table;
  }

  public Key key() {
    return key;
  }

  public Terms terms() {
    return terms;
  }

  /** A {@link System#nanoTime}. */
  public long addedAt() {
    return addedAt;
  }

  public Instructions instructions() {
    return instructions;
  }

  public void instruct(Instructions others) {
    instructions = others;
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

  void count(WireFrame frame) {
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

  boolean isTableMiss() {
    return key.priority() == 0 && key.match().criteria.isEmpty();
  }
}
