package frond.emulator;

import frond.emulator.engine.Engine;
import frond.emulator.engine.Forwarding;

/** Switches that forward by something other than a plan's tables, such as a controller's rules. */
public interface Switches extends Forwarding {
  /** Called once, before the first packet. */
  void start(Engine engine);
}
