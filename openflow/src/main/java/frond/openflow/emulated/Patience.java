package frond.openflow.emulated;

import frond.openflow.emulated.network.Host;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Waits for the controller on behalf of single packets. It gives up for good on a pair of hosts
 * that was left without an answer, and on all once such waits have added up to the time-out.
 */
final class Patience {
  private static final Duration FOR_EACH_ATTEMPT = Duration.ofSeconds(1);

  private record Pair(Host source, Host target) {}

  private final ControlPlane plane;
  private final Set<Pair> ignored = new HashSet<>();
  private Duration left;

  Patience(ControlPlane plane, Duration timeout) {
    this.plane = plane;
    left = timeout;
  }

  /** Makes an attempt and waits for its answer, up to so many times. */
  void persist(Host source, Host target, int attempts, Runnable attempt, BooleanSupplier answered) {
    Pair pair = new Pair(source, target);
    for (int made = 0; made < attempts; made++) {
      attempt.run();
      if (answered.getAsBoolean() || left.isNegative() || ignored.contains(pair)) {
        return;
      }
      if (plane.await(answered, FOR_EACH_ATTEMPT)) {
        return;
      }
      left = left.minus(FOR_EACH_ATTEMPT);
    }
    ignored.add(pair);
  }
}
