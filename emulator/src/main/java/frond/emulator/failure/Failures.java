package frond.emulator.failure;

import frond.emulator.hardware.Time;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;

/**
 * The incidents of a run, in order of time.
 *
 * @param rerouteAfter the {@link Time} after each incident from which new packets go by the
 *     replanner's tables; without it, the tables stay as they are
 */
public record Failures(List<Incident> incidents, OptionalLong rerouteAfter) {
  public static final Failures NONE = new Failures(List.of(), OptionalLong.empty());

  public Failures {
    incidents = incidents.stream().sorted(Comparator.comparingLong(Incident::time)).toList();
  }
}
