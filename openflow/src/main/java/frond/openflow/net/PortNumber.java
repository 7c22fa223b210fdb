package frond.openflow.net;

/** An OpenFlow port number: 32 bits without sign, of which the highest few are reserved. */
public record PortNumber(long value) implements Comparable<PortNumber> {
  /** The port that the packet came in by, which a switch skips unless it is named this way. */
  public static final PortNumber IN_PORT = new PortNumber(0xfffffff8L);

  public static final PortNumber TABLE = new PortNumber(0xfffffff9L);
  public static final PortNumber FLOOD = new PortNumber(0xfffffffbL);
  public static final PortNumber ALL = new PortNumber(0xfffffffcL);
  public static final PortNumber CONTROLLER = new PortNumber(0xfffffffdL);
  public static final PortNumber ANY = new PortNumber(0xffffffffL);

  private static final long LAST_PHYSICAL = 0xffffff00L;

  /** From its 32 bits in a message. */
  public static PortNumber of(int bits) {
    return new PortNumber(Integer.toUnsignedLong(bits));
  }

  public int bits() {
    return (int) value;
  }

  /** Whether a cable can be plugged in here. */
  public boolean isPhysical() {
    return value > 0 && value <= LAST_PHYSICAL;
  }

  @Override
  public int compareTo(PortNumber other) {
    return Long.compare(value, other.value);
  }

  @Override
  public String toString() {
    if (equals(IN_PORT)) {
      return "IN_PORT";
    }
    return equals(CONTROLLER) ? "CONTROLLER" : Long.toString(value);
  }
}
