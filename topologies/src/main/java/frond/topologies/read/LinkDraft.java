package frond.topologies.read;

import frond.topologies.model.Arc;
import frond.topologies.text.Place;
import org.jspecify.annotations.Nullable;

/**
 * A link as a file states it, between the ids of two nodes.
 *
 * @param backward what holds from {@code to} to {@code from}, if that way exists
 */
public record LinkDraft(
    Place place, End from, End to, Direction direction, Arc forward, Arc backward) {
  /** A node's id and, where the file gives one, the name of its port. */
  public record End(String id, @Nullable String port) {
    public static End of(String id) {
      return new End(id, null);
    }
  }

  /** Which ways a statement covers. */
  public enum Direction {
    BOTH,
    /** One way. With an opposite arc it makes one link; alone, the options decide. */
    ARC,
    /** One way, whatever the options. */
    ONE_WAY
  }

  public static LinkDraft of(Place place, String from, String to, Direction direction, Arc arc) {
    return new LinkDraft(place, End.of(from), End.of(to), direction, arc, arc);
  }
}
