package frond.controller.app.rules;

import frond.openflow.fabric.Layout;
import frond.openflow.net.MacAddress;
import java.util.Optional;

/**
 * The MAC address by which other hosts know a host: {@code 66:GG:AA:AA:HH:HH}.
 *
 * @param generation which way of numbering the endpoints the address belongs to
 * @param endpoint the label of the host's switch, as an address for prefix rules
 * @param host the host's number, which stays with it wherever it goes
 */
public record WireAddress(int generation, int endpoint, int host) {
  public static final int LAST_GENERATION = 0xff;
  public static final int LAST_HOST = Layout.MAX_HOSTS;

  static final long MARK_MASK = 0xffL << 40;
  static final long GENERATION_MASK = 0xffL << 32;

  private static final long MARK = 0x66L << 40;

  /** For a host that no plan reaches yet. No rule takes it, so the controller delivers. */
  public static WireAddress provisional(int host) {
    return new WireAddress(0, 0, host);
  }

  public static Optional<WireAddress> of(MacAddress mac) {
    long bits = mac.value();
    return (bits & MARK_MASK) == MARK
        ? Optional.of(new WireAddress((int) (bits >> 32) & 0xff, (char) (bits >> 16), (char) bits))
        : Optional.empty();
  }

  /** The mask for an endpoint's bits, given a mask over an address of so many bits. */
  static long endpointMask(int mask, int bits) {
    return (long) (char) (mask | (-1 << bits)) << 16;
  }

  public boolean isProvisional() {
    return generation == 0;
  }

  public MacAddress mac() {
    return new MacAddress(MARK | ((long) generation << 32) | ((long) endpoint << 16) | host);
  }
}
