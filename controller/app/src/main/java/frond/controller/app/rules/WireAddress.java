package frond.controller.app.rules;

import frond.openflow.fabric.Layout;
import frond.openflow.net.MacAddress;
import java.util.Optional;

/**
 * The destination MAC of a packet between two switches: {@code 66:01:AA:AA:HH:HH}.
 *
 * @param endpoint the label of the host's switch, as an address for prefix rules
 * @param host the host's number, which stays with it wherever it goes
 */
public record WireAddress(int endpoint, int host) {
  public static final int LAST_HOST = Layout.MAX_HOSTS;

  static final long MARK_MASK = 0xffffL << 32;
  private static final long MARK = 0x6601L << 32;

  public static Optional<WireAddress> of(MacAddress mac) {
    long bits = mac.value();
    return (bits & MARK_MASK) == MARK
        ? Optional.of(new WireAddress((char) (bits >> 16), (char) bits))
        : Optional.empty();
  }

  /** The mask for an endpoint's bits, given a mask over an address of so many bits. */
  static long endpointMask(int mask, int bits) {
    return (long) (char) (mask | (-1 << bits)) << 16;
  }

  public MacAddress mac() {
    return new MacAddress(MARK | ((long) endpoint << 16) | host);
  }
}
