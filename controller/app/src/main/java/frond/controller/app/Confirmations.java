package frond.controller.app;

import frond.controller.api.ControllerThread;
import frond.openflow.net.DeviceId;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Waits for the switches to take one phase of an update, but not for those that stall. Stalling is
 * judged against the others, so that a large update or a busy machine sets no switch aside.
 */
final class Confirmations {
  /** How long the last switches get beyond twice the time that the others took. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final ControllerThread thread;
  private final Switches switches;
  private final int awaited;
  private final boolean urgent;
  private final Consumer<Set<DeviceId>> done;
  private final Set<DeviceId> pending;
  private final Set<DeviceId> failed = new HashSet<>();
  private final Set<DeviceId> stalled = new HashSet<>();
  private final long start = System.nanoTime();

  /**
   * {@code done} is told once, of the awaited switches that refused or stalled.
   *
   * @param urgent whether a switch that is known to be slow gets no more time than any other
   */
  Confirmations(
      ControllerThread thread,
      Switches switches,
      Set<DeviceId> awaited,
      boolean urgent,
      Consumer<Set<DeviceId>> done) {
    this.thread = thread;
    this.switches = switches;
    this.awaited = awaited.size();
    this.urgent = urgent;
    this.done = done;
    pending = new HashSet<>(awaited);
  }

  void answered(DeviceId device, boolean taken) {
    if (pending.remove(device)) {
      if (!taken) {
        failed.add(device);
      }
      proceed();
    } else if (stalled.remove(device)) {
      switches.answered(device, elapsed());
    }
  }

  /** Ends the wait if it can, and once most have answered gives the rest a time limit. */
  void proceed() {
    int left = pending.size();
    if (left == 0) {
      done.accept(failed);
    } else if (2 * left < awaited) {
      thread.after(
          PATIENCE.plus(elapsed()).plus(allowance()),
          () -> {
            if (pending.size() == left) {
              giveUp();
            }
          });
    }
  }

  /** Without it, a switch that is always slow would never get a plan. */
  private Duration allowance() {
    return urgent
        ? Duration.ZERO
        : pending.stream().map(switches::lastStall).max(Duration::compareTo).orElseThrow();
  }

  private void giveUp() {
    stalled.addAll(pending);
    failed.addAll(pending);
    pending.clear();
    stalled.forEach(switches::stalled);
    done.accept(failed);
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
