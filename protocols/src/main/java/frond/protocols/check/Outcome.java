package frond.protocols.check;

import frond.protocols.api.Report;
import frond.protocols.runtime.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run, as data.
 *
 * @param rounds the longest chain of messages
 * @param properties the names of all that were judged
 * @param initialVariables by node, before the first step; empty unless the run is explained
 * @param steps the first steps, as many as were asked for
 * @param moreSteps whether the run went on after those
 */
public record Outcome(
    long seed,
    List<String> nodes,
    long messages,
    int rounds,
    long ticks,
    List<String> introduction,
    Report report,
    List<String> properties,
    Optional<Violation> violation,
    List<Map<String, String>> initialVariables,
    List<Step> steps,
    boolean moreSteps) {
  /** Whether the run ended and every property held. */
  public boolean passed() {
    return violation.isEmpty();
  }
}
