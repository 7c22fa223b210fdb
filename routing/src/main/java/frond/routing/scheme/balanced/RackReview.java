package frond.routing.scheme.balanced;

import frond.plan.PortSet;
import frond.routing.path.LengthGraph;

/**
 * The quick way to move small flows in a large network: rack by rack, each node takes its cheapest
 * port, going by the slopes of the {@link Penalty} alone. A port that the next or the last rack has
 * costs no entry, so the borders between intervals slide. One rack's routes stay in the processor's
 * cache, which makes this several times as fast as a {@link TableReview}.
 */
final class RackReview {
  /** Slopes mislead for a flow above this share of an arc's limit. */
  private static final double MOST_FLOW = 0.02;

  /** A way must be this much cheaper, so that flows do not go back and forth for nothing. */
  private static final double MARGIN = 1.05;

  private final Traffic traffic;
  private final Penalty penalty;
  private final ShortestArcs shortest;
  private final LengthGraph graph;
  private final int racks;
  private final int[] ports;

  RackReview(Traffic traffic, Penalty penalty) {
    this.traffic = traffic;
    this.penalty = penalty;
    shortest = traffic.shortest();
    graph = shortest.core().graph();
    racks = shortest.racks().count();
    ports = new int[graph.mostPorts()];
  }

  void review(int rack) {
    for (int node = 0; node < graph.nodeCount(); node++) {
      int count = shortest.list(node, rack, ports);
      if (count > 1
          && !traffic.isSet(node, traffic.choice(node, rack))
          && !traffic.isFixed(node, rack)) {
        review(node, rack, count);
      }
    }
  }

  private void review(int node, int rack, int count) {
    int present = traffic.choice(node, rack);
    double flow = traffic.flow(node, rack);
    if (flow <= 0 || flow > MOST_FLOW * penalty.limit(graph.firstChannel(node) + present)) {
      return;
    }
    int before = traffic.choice(node, rack == 0 ? racks - 1 : rack - 1);
    int after = traffic.choice(node, rack + 1 == racks ? 0 : rack + 1);
    int best = present;
    double least =
        flow * penalty.slope(node, rack, present) / MARGIN + borders(before, present, after);
    for (int at = 0; at < count; at++) {
      double cost = borders(before, ports[at], after);
      if (ports[at] != present && cost < least) {
        cost += flow * penalty.slope(node, rack, ports[at]);
        best = cost < least ? ports[at] : best;
        least = Math.min(least, cost);
      }
    }
    traffic.divert(node, rack, PortSet.of(best));
  }

  private double borders(int before, int port, int after) {
    return penalty.ofEntry(false) * ((port == before ? 0 : 1) + (port == after ? 0 : 1));
  }
}
