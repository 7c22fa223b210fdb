package frond.protocols.runtime;

import java.util.List;

/**
 * Something that befalls the network from outside.
 *
 * @param nodes the one that crashes or restarts, the two ends of a link, or one side of a partition
 */
public record Incident(long time, Kind kind, List<Integer> nodes) {
  public Incident {
    if (!kind.isIncident() || nodes.isEmpty()) {
      throw new IllegalArgumentException(kind + " of " + nodes + " is no incident");
    }
    nodes = List.copyOf(nodes);
  }
}
