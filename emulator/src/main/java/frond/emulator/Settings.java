package frond.emulator;

import frond.emulator.engine.Recovery;
import frond.emulator.failure.Failures;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Spread;
import frond.emulator.hardware.Time;
import frond.topologies.support.BadInputException;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * All about a run but its plan and its traffic.
 *
 * @param recovery what breaks a deadlock; without it, a deadlock ends the run
 */
public record Settings(
    Hardware hardware,
    Spread spread,
    long seed,
    Window window,
    Failures failures,
    Optional<Recovery> recovery) {
  public static final Settings DEFAULT =
      new Settings(
          Hardware.DEFAULT, Spread.FLOW, 1, Window.DEFAULT, Failures.NONE, Optional.empty());

  public Settings with(Hardware other) {
    return new Settings(other, spread, seed, window, failures, recovery);
  }

  public Settings with(Spread other) {
    return new Settings(hardware, other, seed, window, failures, recovery);
  }

  public Settings with(Window other) {
    return new Settings(hardware, spread, seed, other, failures, recovery);
  }

  public Settings with(Failures other) {
    return new Settings(hardware, spread, seed, window, other, recovery);
  }

  public Settings with(Recovery other) {
    return new Settings(hardware, spread, seed, window, failures, Optional.of(other));
  }

  public Settings withSeed(long other) {
    return new Settings(hardware, spread, other, window, failures, recovery);
  }

  /**
   * When a run measures, in {@link Time}. Steady traffic is measured until its last injection, and
   * flows until their last delivery. A run that ends during its warm-up is measured whole.
   *
   * @param warmup when measuring starts; by default after a tenth of steady traffic, and at once
   *     for flows
   * @param duration when the sources stop, if they have packets left; measuring stops too
   */
  public record Window(OptionalLong warmup, OptionalLong duration) {
    public static final Window DEFAULT = new Window(OptionalLong.empty(), OptionalLong.empty());

    public Window {
      if (warmup.orElse(0) < 0 || warmup.orElse(0) >= duration.orElse(Time.NEVER)) {
        throw new BadInputException("the duration must be above 0, and longer than the warm-up");
      }
    }
  }
}
