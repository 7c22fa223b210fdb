package frond.emulator;

import frond.emulator.engine.Engine;
import frond.emulator.engine.Forwarding;
import frond.emulator.engine.Packet;

/** Switches that forward by something other than a plan's tables, such as a controller's rules. */
public interface Switches extends Forwarding {
  /** Called once, before the first packet. */
  void start(Engine engine);

  /** Whether they would send this waiting packet round a circle for ever. */
  boolean loops(Packet packet);
}
