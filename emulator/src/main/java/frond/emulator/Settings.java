package frond.emulator;

import frond.emulator.engine.Recovery;
import frond.emulator.failure.Failures;
import frond.emulator.hardware.Hardware;
import java.util.Optional;

/**
 * All about a run but its plan and its traffic.
 *
 * @param recovery what breaks a deadlock; without it, a deadlock ends the run
 */
public record Settings(
    Hardware hardware, long seed, Window window, Failures failures, Optional<Recovery> recovery) {
  public static final Settings DEFAULT =
      new Settings(Hardware.DEFAULT, 1, Window.DEFAULT, Failures.NONE, Optional.empty());

  public Settings with(Hardware other) {
    return new Settings(other, seed, window, failures, recovery);
  }

  public Settings with(Window other) {
    return new Settings(hardware, seed, other, failures, recovery);
  }

  public Settings with(Failures other) {
    return new Settings(hardware, seed, window, other, recovery);
  }

  public Settings with(Recovery other) {
    return new Settings(hardware, seed, window, failures, Optional.of(other));
  }

  public Settings withSeed(long other) {
    return new Settings(hardware, other, window, failures, recovery);
  }
}
