package frond.emulator;

import frond.emulator.hardware.Time;
import frond.topologies.support.BadInputException;
import java.util.OptionalLong;

/**
 * When a run measures, in {@link Time}. Steady traffic is measured until its last injection, and
 * flows until their last delivery. A run that ends during its warm-up is measured whole.
 *
 * @param warmup when measuring starts; by default after a tenth of steady traffic, and at once for
 *     flows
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
