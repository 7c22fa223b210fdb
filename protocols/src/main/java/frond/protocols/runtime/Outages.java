package frond.protocols.runtime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which nodes and links are out of order. Outages may overlap: each lasts until its own end. */
final class Outages {
  private final List<Integer> crashes = new ArrayList<>();
  private final BitSet crashed = new BitSet();
  private final List<BitSet> cuts = new ArrayList<>(); // each holds the two ends
  private final List<BitSet> partitions = new ArrayList<>(); // each holds one side
  private boolean any;

  void apply(Incident incident) {
    Integer first = incident.nodes().get(0);
    BitSet nodes = new BitSet();
    incident.nodes().forEach(nodes::set);
    switch (incident.kind()) {
      case CRASH -> crashes.add(first);
      case RESTART -> crashes.remove(first);
      case CUT -> cuts.add(nodes);
      case MEND -> cuts.remove(nodes);
      case PARTITION -> partitions.add(nodes);
      case HEAL -> partitions.remove(nodes);
      default -> throw new IllegalArgumentException(incident.toString());
    }
    crashed.set(first, crashes.contains(first));
    any = !(crashes.isEmpty() && cuts.isEmpty() && partitions.isEmpty());
  }

  boolean any() {
    return any;
  }

  boolean isUp(int node) {
    return !crashed.get(node);
  }

  /** Whether the links between two nodes are whole, whatever the state of the nodes. */
  boolean joins(int a, int b) {
    return a == b
        || (cuts.stream().noneMatch(ends -> ends.get(a) && ends.get(b))
            && partitions.stream().allMatch(side -> side.get(a) == side.get(b)));
  }
}
