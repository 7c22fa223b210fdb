package frond.emulator.provoke;

import frond.emulator.result.Result;
import frond.emulator.traffic.Flow;
import java.util.List;
import java.util.Optional;

/** What came of trying to deadlock a plan. */
public sealed interface Provocation {
  /** Flows that deadlock, and the run on an empty network in which they did. */
  record Deadlock(List<Flow> flows, Result result) implements Provocation {}

  /** The plan has no dependency cycle, so no traffic can deadlock it. */
  record NoCycle() implements Provocation {}

  /**
   * There are cycles, but nothing tried closed one. That proves neither safety nor deadlock.
   *
   * @param withSmallestBuffers what does deadlock once every buffer holds a single packet
   */
  record NotClosed(Optional<Deadlock> withSmallestBuffers) implements Provocation {}
}
