package frond.routing.prefix;

import frond.plan.IntervalTable;
import frond.plan.PortSet;
import java.util.Optional;

/**
 * Matches the addresses whose first {@code length} bits are those of {@code value}. The longest
 * match wins, so the length serves as the rule's priority.
 *
 * @param action a port, one of the node's groups (see {@link #ports}), {@link #LOCAL} or {@link
 *     #DROP}
 */
public record PrefixRule(int value, int mask, int action) {
  /** The address is unused, or belongs to a node that cannot be reached. */
  public static final int DROP = -1;

  /**
   * The address is in the node's own block. The node takes a packet for exactly its own address,
   * and must drop any other.
   */
  public static final int LOCAL = -2;

  /** The action that does what a table's next hop does; the codes of groups make room for LOCAL. */
  static int actionFor(int hop) {
    return IntervalTable.isGroup(hop) ? hop - 1 : hop == IntervalTable.NO_PORT ? DROP : hop;
  }

  /** Whether the rule shares its packets among several ports. */
  public boolean isGroup() {
    return action < LOCAL;
  }

  /**
   * The port or the group to which the rule sends; empty if it drops or delivers locally.
   *
   * @param table the one that the rule was compiled from
   */
  public Optional<PortSet> ports(IntervalTable table) {
    if (isGroup()) {
      return Optional.of(table.group(action + 1));
    }
    return action < 0 ? Optional.empty() : Optional.of(PortSet.of(action));
  }

  public int length() {
    return Integer.bitCount(mask);
  }

  public boolean matches(int address) {
    return (address & mask) == value;
  }
}
