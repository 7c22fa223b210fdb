package frond.plan;

import java.util.List;
import java.util.stream.Stream;

/**
 * One way that a packet can go.
 *
 * @param path the nodes visited; a loop ends with the first node that repeats
 * @param channels the channels between them, one fewer
 * @param classes the packet's lane at each node of the path
 * @param share the part of the pair's traffic that goes this way
 */
public record Trace(
    Outcome outcome,
    List<Integer> path,
    List<Integer> channels,
    List<Integer> classes,
    double share) {
  /** How the path ends, from best to worst. */
  public enum Outcome {
    DELIVERED,
    /** The last node has no entry for the label, or none of its ports can send the packet. */
    NO_ROUTE,
    /** The last node is a host that the packet is not for, and hosts never forward. */
    WRONG_HOST,
    LOOP
  }

  /** The path with the largest share; but if some path fails, one with the worst outcome. */
  public static Trace of(Plan plan, int source, int destination) {
    return new Tracer(plan, source, destination).likeliest();
  }

  /** Every path, found lazily, since there may be astronomically many. */
  public static Stream<Trace> every(Plan plan, int source, int destination) {
    return new Tracer(plan, source, destination).every();
  }

  public boolean delivered() {
    return outcome == Outcome.DELIVERED;
  }
}
