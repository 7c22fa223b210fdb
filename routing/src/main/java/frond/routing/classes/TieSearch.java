package frond.routing.classes;

import frond.plan.Routes;
import frond.routing.path.Destinations;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.Optional;

/** Looks among the equally short routes for ones that need fewer classes. */
final class TieSearch {
  private static final long STEPS = 60_000_000;
  private static final int TRIAL_DESTINATIONS = 32;
  private static final int ROUNDS_WITHOUT_GAIN = 2;

  private final Routes given;
  private final Ties ties;
  private final Topology topology;
  private final UpDown upDown;
  private final Rerouter rerouter;
  private final Progress progress;

  TieSearch(Routes given, Ties ties, UpDown upDown, Rerouter rerouter, Progress progress) {
    this.given = given;
    this.ties = ties;
    this.upDown = upDown;
    this.rerouter = rerouter;
    this.progress = progress;
    topology = given.topology();
  }

  /** Shortest routes that climb and descend in so many classes, as in meshes and tori. */
  Optional<Assignment> upAndDown(int classes) {
    if (ties == Ties.KEEP_ENTRIES && stepsToReroute() > STEPS) {
      return Optional.empty(); // large tables are all but sure to grow
    }
    PoolOrders orders = upDown.byDistance(upDown.outlier(), classes);
    RouteChooser trial = rerouter.chooser(orders);
    if (Arrays.stream(Destinations.atMost(topology, TRIAL_DESTINATIONS))
        .anyMatch(destination -> trial.shortest(destination) > 0)) {
      return Optional.empty();
    }
    return rerouter
        .withFittingTies(given, orders)
        .filter(this::isAllowed)
        .map(routes -> Assignment.of(routes, orders, progress).merged());
  }

  private long stepsToReroute() {
    return rerouter.stepsEach() * topology.endpoints().length;
  }

  /** By turns fits fewer orders to the routes and the routes to the orders. */
  Assignment improve(Assignment start, int fewestPossible) {
    Effort effort = new Effort(STEPS);

    Assignment best = start;
    Assignment latest = start;
    long leastOverflows = Long.MAX_VALUE;
    int idle = 0;
    while (best.classes() > fewestPossible && idle++ < ROUNDS_WITHOUT_GAIN) {
      effort.spend(stepsToReroute());
      if (!effort.remains()) {
        break;
      }
      RouteSet routes = new RouteSet(latest, upDown.regions(), Sample.of(latest));
      PoolOrders fewer = latest.orders().in(upDown.regions()).resized(best.classes() - 1);
      PoolOrders fitted = new OrderFit(routes, effort).fit(fewer).orders();
      latest = Assignment.of(rerouter.withOtherTies(latest.routes(), fitted), fitted, progress);
      if (!isAllowed(latest.routes())) {
        break;
      }
      Assignment merged = latest.merged();
      if (merged.classes() < best.classes()) {
        best = merged;
        leastOverflows = Long.MAX_VALUE;
        idle = 0;
      } else if (latest.overflows() < 0.7 * leastOverflows) {
        leastOverflows = latest.overflows();
        idle = 0;
      }
    }
    return best;
  }

  private boolean isAllowed(Routes routes) {
    return ties == Ties.FREE
        || (routes.entries() <= given.entries() && routes.maxEntries() <= given.maxEntries());
  }
}
