package frond.topologies.read;

import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.Optional;

/**
 * A network, and what came with it.
 *
 * @param format the kind of input, such as "GML" or "generator"
 * @param notes what was merged, renamed or left out, for the user
 * @param demands the demand matrix, where the input has one
 */
public record Loaded(
    Topology topology, String format, List<String> notes, Optional<Demands> demands) {
  public Loaded {
    notes = List.copyOf(notes);
  }

  public static Loaded of(Topology topology, String format) {
    return new Loaded(topology, format, List.of(), Optional.empty());
  }

  public Loaded withDemands(Demands other) {
    return new Loaded(topology, format, notes, Optional.of(other));
  }
}
