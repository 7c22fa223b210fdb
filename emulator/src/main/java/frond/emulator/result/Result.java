package frond.emulator.result;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Knot;
import frond.emulator.engine.Recovery;
import frond.emulator.traffic.Flow;
import frond.topologies.model.CutOff;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One run. The counts cover all of it, and injected = delivered + dropped + inFlight.
 *
 * @param reordered the packets that arrived after a later one of their flow
 * @param packetHops how many times a packet crossed a link
 * @param meanHops of the delivered packets
 * @param packetTime that of a usual link; a host counts its load by its own
 * @param endTime when the last packet was delivered or dropped, or the knot was found
 * @param completionTime of listed flows or a collective, from the first start to the last delivery,
 *     if all of it arrived
 * @param knot the deadlock that ended the run
 * @param flows one for each flow, where the traffic was a list of them
 * @param cutOff the pairs that had no route from the start, and so no traffic
 */
public record Result(
    Outcome outcome,
    long injected,
    long delivered,
    long dropped,
    long inFlight,
    long reordered,
    long packetHops,
    double meanHops,
    double packetTime,
    long endTime,
    OptionalLong completionTime,
    Map<DropCause, Long> drops,
    Measurement measured,
    Optional<Knot> knot,
    List<FlowResult> flows,
    Optional<Recovery.Report> recovery,
    CutOff cutOff) {
  public Result {
    if (injected != delivered + dropped + inFlight) {
      throw new IllegalStateException("packets are unaccounted for");
    }
  }

  public boolean deadlocked() {
    return knot.isPresent();
  }

  /** Whether every packet that was injected arrived. */
  public boolean deliveredAll() {
    return delivered == injected;
  }

  /** How the network coped; where several hold, the last. Losses are counted apart from this. */
  public enum Outcome {
    /** The run is too short to tell whether the backlog grows. */
    INCONCLUSIVE,
    /** It carried what was offered, and its queues kept emptying. */
    STABLE,
    /** It kept moving for all, but the backlog kept growing. */
    SATURATED,
    /** It kept moving, but some sources got almost nothing through. */
    STARVED,
    /** Some packets can never move again. */
    DEADLOCKED
  }

  /**
   * What became of a flow.
   *
   * @param completionTime from its start to its last delivery, if all of it was delivered
   */
  public record FlowResult(Flow flow, long delivered, long dropped, OptionalLong completionTime) {}
}
