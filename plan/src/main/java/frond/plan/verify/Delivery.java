package frond.plan.verify;

import frond.plan.Trace;
import frond.topologies.model.CutOff;
import java.util.List;

/**
 * What becomes of the packets between all endpoints that the network connects.
 *
 * @param pairs the ordered pairs of different, connected endpoints
 * @param cutOff the other pairs, of which it says nothing
 * @param failures one for each way in which some of them fail
 */
public record Delivery(long pairs, CutOff cutOff, List<Failure> failures) {
  /**
   * The pairs whose worst path ends in one way, and the first of them. {@link Trace#of} shows its
   * path.
   */
  public record Failure(Trace.Outcome outcome, long pairs, Flow example) {}

  public boolean complete() {
    return failures.isEmpty();
  }

  public long undelivered() {
    return failures.stream().mapToLong(Failure::pairs).sum();
  }
}
