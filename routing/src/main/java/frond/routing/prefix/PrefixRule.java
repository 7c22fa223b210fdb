package frond.routing.prefix;

/**
 * Matches the addresses whose first {@code length} bits are those of {@code value}. The longest
 * match wins, so the length serves as the rule's priority.
 *
 * @param action a port, {@link #LOCAL} or {@link #DROP}
 */
public record PrefixRule(int value, int mask, int action) {
  /** The address is unused, or belongs to a node that cannot be reached. */
  public static final int DROP = -1;

  /**
   * The address is in the node's own block. The node takes a packet for exactly its own address,
   * and must drop any other.
   */
  public static final int LOCAL = -2;

  public int length() {
    return Integer.bitCount(mask);
  }

  public boolean matches(int address) {
    return (address & mask) == value;
  }
}
