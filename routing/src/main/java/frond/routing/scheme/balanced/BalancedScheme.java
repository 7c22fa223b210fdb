package frond.routing.scheme.balanced;

import frond.plan.Routes;
import frond.plan.request.Search;
import frond.routing.path.AllPairs;
import frond.routing.path.DemandColumns;
import frond.routing.path.Destinations;
import frond.routing.path.Distances;
import frond.routing.path.PortMatrix;
import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The scheme {@code balanced}: takes shortest routes, keeps their labels, and rethinks their ties.
 */
public final class BalancedScheme {
  private static final int MATRICES = 3;
  private static final double MOST_STEPS = 2e8;
  private static final double MOST_SWEEPS = 96;

  /** One round's powers, as squarings: even out all links first, then press on the busiest. */
  private static final int[] ROUND = {1, 2, 3, 3, 4, 5, 5, 6};

  private static final double NOISE = 0.3;
  private static final int NOISY_SWEEPS = 3;
  private static final double ROUNDING = 1e-9;

  private BalancedScheme() {}

  /** Refuses a network whose pairs do not fit. */
  public static void requireRoom(Topology topology) {
    int bytesPerPair = MATRICES * PortMatrix.BYTES_PER_PAIR;
    AllPairs.requireRoom(topology, "the balanced scheme", topology.nodeCount(), bytesPerPair);
  }

  /** Without demands, each pair of endpoints exchanges one unit. */
  public static Routes route(
      Distances distances,
      Routes shortest,
      @Nullable Demands demands,
      Search search,
      Progress progress) {
    Topology topology = distances.costs().topology();

    DemandColumns columns = new DemandColumns(topology, demands);
    PortMatrix plain = PortMatrix.of(shortest, distances.graph());
    PortMatrix ports = plain.copy();
    Traffic traffic = new Traffic(distances, columns, ports);
    double stepsEach = (double) topology.endpoints().length * Destinations.stepsEach(topology);
    long sweeps =
        Math.max(ROUND.length, search.steps(Math.min(MOST_SWEEPS, MOST_STEPS / stepsEach)));
    SplittableRandom random = search.random(0);
    PortMatrix best = plain.copy();
    double busiest = traffic.busiest();
    double atFirst = busiest;
    long lastGain = 0;
    for (long sweep = 0;
        sweep < sweeps && sweep - lastGain <= sweeps / 3 + ROUND.length && busiest > 0;
        sweep++) {
      int step = (int) (sweep % ROUND.length);
      boolean noisy = sweep >= ROUND.length && step < NOISY_SWEEPS;
      traffic.sweep(ROUND[noisy ? NOISY_SWEEPS : step], noisy ? NOISE / (1 + step) : 0, random);
      if (!traffic.metTies()) {
        break;
      }
      if (traffic.busiest() < busiest * (1 - ROUNDING)) {
        busiest = traffic.busiest();
        best.copyFrom(ports);
        lastGain = sweep;
      }
      progress.report("balancing", sweep + 1, sweeps);
    }
    if (busiest == atFirst) {
      return shortest;
    }
    new Traffic(distances, columns, best).restore(plain);
    return best.toRoutes();
  }
}
