package frond.emulator.failure;

import frond.emulator.hardware.Time;
import frond.plan.Plan;
import frond.topologies.model.Topology;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The incidents of a run, in order of time. Without rerouting, the tables stay as they are. */
public record Failures(List<Incident> incidents, Optional<Rerouting> rerouting) {
  public static final Failures NONE = new Failures(List.of(), Optional.empty());

  /**
   * New packets go by new tables from {@code delay}, a {@link Time}, after each incident.
   *
   * @param planner plans {@link Topology#withoutLinks} for the links that were down just then
   */
  public record Rerouting(long delay, Function<IntPredicate, Plan> planner) {}

  public Failures {
    incidents = incidents.stream().sorted(Comparator.comparingLong(Incident::time)).toList();
  }
}
