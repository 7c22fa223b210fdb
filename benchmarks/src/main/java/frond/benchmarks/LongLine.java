package frond.benchmarks;

import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.List;

/**
 * Labels a line of a million nodes, and one of a tenth of that: linear work takes 10 times as long.
 */
public final class LongLine {
  private static final int ROUNDS = 4;

  /** Quadratic work would give 100. The larger line no longer fits the caches. */
  private static final double MOST_GROWTH = 25;

  private LongLine() {}

  public static void main(String[] args) {
    Topology tenth = Topologies.get("line:100000");
    Topology million = Topologies.get("line:1000000");
    for (Scheme scheme : List.of(Scheme.TREE, Scheme.ILS, Scheme.COMPACT)) {
      RoutingRequest request = RoutingRequest.of(scheme);
      double[] seconds =
          Measure.bestSeconds(
              ROUNDS,
              () -> Router.route(tenth, request, Progress.NONE),
              () -> Router.route(million, request, Progress.NONE));
      System.out.printf("%s: %.3f s and %.3f s%n", scheme, seconds[0], seconds[1]);
      Measure.atMost(scheme + ", growth", seconds[1] / seconds[0], MOST_GROWTH);
    }
  }
}
