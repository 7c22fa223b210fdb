package frond.openflow.net;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An OpenFlow port number: 32 bits without sign, of which the highest few are reserved. */
public record PortNumber(long value) implements Comparable<PortNumber> {
  /** The port that the packet came in by, which a switch skips unless it is named this way. */
  public static final PortNumber IN_PORT = new PortNumber(0xfffffff8L);

  public static final PortNumber TABLE = new PortNumber(0xfffffff9L);
  public static final PortNumber NORMAL = new PortNumber(0xfffffffaL);
  public static final PortNumber FLOOD = new PortNumber(0xfffffffbL);
  public static final PortNumber ALL = new PortNumber(0xfffffffcL);
  public static final PortNumber CONTROLLER = new PortNumber(0xfffffffdL);

  /** The switch's own network stack. */
  public static final PortNumber LOCAL = new PortNumber(0xfffffffeL);

  public static final PortNumber ANY = new PortNumber(0xffffffffL);

  private static final long LAST_PHYSICAL = 0xffffff00L;

  /** The names of the reserved ports, from {@link #IN_PORT} up. */
  private static final List<String> NAMES =
      List.of("IN_PORT", "TABLE", "NORMAL", "FLOOD", "ALL", "CONTROLLER", "LOCAL", "ANY");

  /** A reserved port, by its name in any case. */
  public static Optional<PortNumber> named(String name) {
    int index = NAMES.indexOf(name.toUpperCase(Locale.ROOT));
    return index < 0 ? Optional.empty() : Optional.of(new PortNumber(IN_PORT.value + index));
  }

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

  public boolean isReserved() {
    return value >= IN_PORT.value && value <= ANY.value;
  }

  @Override
  public int compareTo(PortNumber other) {
    return Long.compare(value, other.value);
  }

  @Override
  public String toString() {
    return isReserved() ? NAMES.get((int) (value - IN_PORT.value)) : Long.toString(value);
  }
}
