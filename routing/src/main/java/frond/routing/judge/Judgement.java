package frond.routing.judge;

import frond.plan.IntervalTable;
import java.util.List;
import java.util.Optional;

/**
 * What the judge found. A property holds where it has no counter-example.
 *
 * <p>Where a pair has several paths, the mean stretch weighs them by their shares and the worst is
 * over all of them. A detour whose least cost is 0 has no stretch: it is left out of both, and is
 * not optimal. Bits are a first label and a next hop for each entry, or a next hop for each label
 * where that is less, and each group's ports and weights.
 *
 * @param undelivered a packet that does not arrive: not <em>valid</em>
 * @param detour the path that most exceeds the least cost: not <em>optimal</em>
 * @param indirect a neighbour that is not reached in one hop: not <em>neighbourly</em>
 * @param wrapping an interval that wraps: not <em>linear</em>
 * @param sampled whether the network is so large that routes were walked only to some destinations
 */
public record Judgement(
    Stretch stretch,
    Load load,
    Optional<Route> undelivered,
    Optional<Detour> detour,
    Optional<Route> indirect,
    Optional<Wrap> wrapping,
    boolean sampled) {
  /**
   * Route cost over least cost, for the delivered pairs of endpoints; 1 where there are none. A
   * route that costs something where the least cost is 0 has no stretch, and is left out.
   *
   * @param mean each of a pair's paths counts by its share of the packets
   * @param max over all paths
   * @param fairness Jain's index of the sources' mean stretches: 1 if all are served alike
   */
  public record Stretch(double mean, double max, double fairness) {}

  /**
   * The traffic on the links between switches, or on all links if there are none such. A group
   * splits it by its weights.
   *
   * @param busiest the most on one direction of a link: routes, or the demands' own unit. It counts
   *     against bandwidth: on a link half as fast as the fastest of these, twice.
   * @param busiestChannel that direction, or -1 if nothing is carried
   * @param evenness Jain's index of all directions' traffic, counted likewise: 1 if they carry
   *     alike
   * @param meanDisturbed the share of routes that cross a link, and so break with it, on average
   * @param maxDisturbed the same for the worst link
   * @param byChannel the traffic on every channel, those of hosts included, whatever its bandwidth
   */
  public record Load(
      double busiest,
      int busiestChannel,
      double evenness,
      double meanDisturbed,
      double maxDisturbed,
      List<Double> byChannel) {}

  /** The nodes that a packet visits, from its source on, whether or not it arrives. */
  public record Route(List<Integer> path, int destination) {}

  /** Costs are in the metric's own unit. */
  public record Detour(Route route, double cost, double leastCost) {}

  /** An entry of a node's table. */
  public record Wrap(int node, IntervalTable.Entry entry) {}

  public boolean valid() {
    return undelivered.isEmpty();
  }

  public boolean optimal() {
    return valid() && detour.isEmpty();
  }

  public boolean neighbourly() {
    return indirect.isEmpty();
  }

  public boolean linear() {
    return wrapping.isEmpty();
  }
}
