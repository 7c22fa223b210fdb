package frond.openflow.net;

/** An OpenFlow port number: 32 bits without sign, of which the highest few are reserved. */
public record PortNumber(long value) implements Comparable<PortNumber> {
  /** The port that the packet came in by, which a switch skips unless it is named this way. */
  public static final PortNumber IN_PORT = new PortNumber(0xfffffff8L);

  public static final PortNumber CONTROLLER = new PortNumber(0xfffffffdL);

  private static final long LAST_PHYSICAL = 0xffffff00L;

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
