package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.model.Coordinates.Geographic;
import frond.topologies.model.Coordinates.Planar;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.NodeDraft;
import frond.topologies.text.Place;
import java.util.ArrayList;
import java.util.List;

/**
 * What SNDlib's two formats hold, and how that becomes a topology.
 *
 * <p>Each link counts, also where two join the same nodes in opposite order. Routing costs are
 * weights unless all are zero, capacity is in Mbit/s, and a demand is its value times its routing
 * unit. Set-up costs, modules and admissible paths are left out.
 */
final class SndlibNetwork {
  private static final double BITS_A_MEGABIT = 1e6;

  private record Position(NodeDraft node, double x, double y) {}

  private record Cable(Place place, String from, String to, double capacity, double routingCost) {}

  private final Draft draft;
  private final List<Position> positions = new ArrayList<>();
  private final List<Cable> cables = new ArrayList<>();

  SndlibNetwork(Draft draft) {
    this.draft = draft;
  }

  void locate(NodeDraft node, double x, double y) {
    positions.add(new Position(node, x, y));
  }

  void link(Place place, String from, String to, double installedCapacity, double routingCost) {
    cables.add(new Cable(place, from, to, installedCapacity, routingCost));
  }

  /** Positions are degrees if they {@code mayBeDegrees} and all lie in range. */
  void finish(boolean mayBeDegrees) {
    boolean onEarth =
        mayBeDegrees
            && positions.stream().allMatch(at -> Math.abs(at.x()) <= 180 && Math.abs(at.y()) <= 90);
    for (Position at : positions) {
      at.node().locate(onEarth ? new Geographic(at.y(), at.x()) : new Planar(at.x(), at.y()));
    }
    // Zero is how SNDlib says "none", for routing costs as for capacities.
    boolean costed = cables.stream().anyMatch(cable -> cable.routingCost() != 0);
    for (Cable cable : cables) {
      Double rate = cable.capacity() > 0 ? cable.capacity() * BITS_A_MEGABIT : null;
      Arc arc = new Arc(costed ? cable.routingCost() : null, null, rate);
      draft.add(LinkDraft.of(cable.place(), cable.from(), cable.to(), Direction.BOTH, arc));
    }
    if (costed) {
      draft.notes().add("routing costs are read as weights");
    }
    draft.notes().add("set-up costs, modules to install and limits on paths are left out");
  }
}
