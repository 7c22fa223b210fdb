package frond.emulator.failure;

import frond.emulator.hardware.Time;

/**
 * A link or a switch fails, or is repaired, at a {@link Time}.
 *
 * @param index the link's or the node's number in the topology
 */
public record Incident(long time, Change change, Part part, int index) {
  /** What happens. */
  public enum Change {
    FAIL,
    REPAIR
  }

  /** What it happens to. A switch takes all its links with it. */
  public enum Part {
    LINK,
    SWITCH
  }
}
