package frond.openflow.emulated;

import java.net.InetSocketAddress;
import java.time.Duration;

/**
 * Where the controller is, and how to wait for it. All times are real ones.
 *
 * @param timeout the longest wait for it to program the network, at first and after each failure
 * @param quiet how long it must have changed no rule before it counts as finished
 * @param linger how long the switches stay after the traffic, so that it can read their counters
 * @param staticArp whether hosts know each other's MAC addresses without asking
 */
public record ControllerSettings(
    InetSocketAddress address,
    Duration timeout,
    Duration quiet,
    Duration linger,
    boolean staticArp) {

  /** The defaults, which give a controller more time for more switches. */
  public static ControllerSettings of(InetSocketAddress address, int switches) {
    return new ControllerSettings(
        address,
        Duration.ofSeconds(30).plusMillis(100L * switches),
        Duration.ofSeconds(1).plusMillis(5L * switches),
        Duration.ZERO,
        /* staticArp= */ false);
  }

  /** The time-out, for a person. */
  String timeoutText() {
    return "%,.1f s".formatted(timeout.toMillis() / 1000.0).replace(".0 ", " ");
  }
}
