package frond.protocols.check;

import frond.protocols.api.Algorithm;
import frond.protocols.api.Assumption;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * What a run is up against.
 *
 * @param budget the most messages and timers before a run is stopped
 */
public record Environment(Conditions conditions, List<Outage> outages, long budget) {
  public static final long DEFAULT_BUDGET = 100_000_000;

  public Environment {
    outages = List.copyOf(outages);
  }

  /** No faults; links reorder messages unless the algorithm assumes that they do not. */
  public static Environment usualFor(Algorithm algorithm) {
    boolean fifo = algorithm.assumptions().contains(Assumption.FIFO);
    return new Environment(Conditions.reliable(fifo), List.of(), DEFAULT_BUDGET);
  }

  public Environment with(Conditions newConditions) {
    return new Environment(newConditions, outages, budget);
  }

  public Environment with(Outage outage) {
    List<Outage> more = new ArrayList<>(outages);
    more.add(outage);
    return new Environment(conditions, more, budget);
  }

  /** The algorithm's assumptions that do not hold here. */
  public List<Assumption> breaches(Algorithm algorithm) {
    return algorithm.assumptions().stream().filter(this::breaks).toList();
  }

  private boolean breaks(Assumption assumption) {
    return switch (assumption) {
      case RING, COMPLETE_GRAPH -> false; // an overlay supplies them
      case FIFO -> !conditions.fifo();
      case BOUNDED_DELAY -> conditions.mostDelay() > Conditions.DELAY_BOUND;
      case NO_LOSS -> conditions.loss().possible();
      case AT_MOST_ONE_LOSS -> conditions.loss().possible() && conditions.loss().most() > 1;
      case NO_DUPLICATION -> conditions.duplication().possible();
      case NO_CRASH -> outages.stream().anyMatch(outage -> outage.kind() == Kind.CRASH);
      case NO_RESTART ->
          outages.stream().anyMatch(outage -> outage.kind() == Kind.CRASH && outage.ends());
      case NO_LINK_FAILURE -> outages.stream().anyMatch(outage -> outage.kind() != Kind.CRASH);
    };
  }
}
