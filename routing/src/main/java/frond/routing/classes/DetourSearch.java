package frond.routing.classes;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.routing.path.Batches;
import frond.routing.path.Destinations;
import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Finds orders for a given number of classes, under which routes, all made to fit, stretch least.
 */
final class DetourSearch {
  private static final long STEPS = 300_000_000;
  private static final long STEPS_PER_TRIAL = 8_000_000;
  private static final int MOST_ROOTS = 24;
  private static final int MOVES_PER_SWITCH = 12;
  private static final double UNFIT = Double.POSITIVE_INFINITY;

  /** A node that gives up all its ports to a destination counts as so much excess stretch. */
  private static final double LOSS_OF_PORTS = 0.01;

  private final Assignment unlimited;
  private final int classes;
  private final UpDown upDown;
  private final Rerouter rerouter;
  private final Costs costs;
  private final Topology topology;
  private final Progress progress;
  private final int[] switches;
  private final int[] destinations;
  private final long[][] leastLengths; // by place in destinations, and by source
  private final Effort effort = new Effort(STEPS);
  private final Random random = new Random(1);

  /**
   * Orders, and the summed excess stretch and loss of ports on the way to the trial destinations.
   */
  private record Trial(PoolOrders orders, double excess) {}

  DetourSearch(
      Assignment unlimited, int classes, UpDown upDown, Rerouter rerouter, Progress progress) {
    this.unlimited = unlimited;
    this.classes = classes;
    this.upDown = upDown;
    this.rerouter = rerouter;
    this.progress = progress;
    costs = rerouter.costs();
    topology = costs.topology();
    switches =
        IntArrays.shuffle(
            IntStream.range(0, topology.nodeCount()).filter(n -> !topology.isHost(n)).toArray(),
            random);
    if (rerouter.keepsSpread() && topology.hasHosts()) {
      // A fat tree keeps its paths under a root at its edge, and few under one in its core.
      IntArrays.mergeSort(switches, (a, b) -> Boolean.compare(hasHost(b), hasHost(a)));
    }
    destinations = Destinations.atMost(topology, 4 + STEPS_PER_TRIAL / rerouter.stepsEach());
    LeastLengths solver = new LeastLengths(LengthGraph.of(costs));
    leastLengths =
        Arrays.stream(destinations).mapToObj(d -> solver.towards(d).clone()).toArray(long[][]::new);
  }

  private boolean hasHost(int node) {
    return topology.workingChannels(node).map(topology::head).anyMatch(topology::isHost);
  }

  /** New routes within the limit, in place of the ones that need more; empty if none is found. */
  Optional<Assignment> run() {
    List<Trial> trials = new ArrayList<>();
    Trial upAndDown = bestUpAndDown();
    trials.add(upAndDown);
    Routes routes = unlimited.routes();
    if (upAndDown.excess() > 0) {
      RouteSet sample = new RouteSet(unlimited, upDown.regions(), Sample.of(unlimited));
      PoolOrders first = unlimited.orders().in(upDown.regions()).resized(classes);
      PoolOrders fitted = new OrderFit(sample, new Effort(STEPS / 4)).fit(first).orders();
      trials.add(trial(fitted));
    }
    trials.sort(Comparator.comparingDouble(Trial::excess));
    trials.add(trial(upDown.byDistance(switches[0], classes)));
    for (Trial trial : trials) {
      Optional<Routes> detoured =
          trial.excess() == UNFIT ? Optional.empty() : rerouter.withDetours(routes, trial.orders());
      if (detoured.isPresent()) {
        return Optional.of(Assignment.of(detoured.get(), trial.orders(), progress).merged());
      }
    }
    return Optional.empty();
  }

  /**
   * Tries orders of the switches from several roots, and then moves single switches in the best.
   */
  private Trial bestUpAndDown() {
    int[] bestRanks = upDown.ranks(switches[0], UpDown.Growth.INWARD);
    Trial best = trial(upDown.orders(bestRanks, bestRanks, classes));
    int roots = Math.min(MOST_ROOTS, switches.length);
    int attempts = roots + MOVES_PER_SWITCH * switches.length;
    for (int at = 0; at < attempts && best.excess() > 0 && (at == 0 || effort.remains()); at++) {
      int[] ranks = at < roots ? upDown.ranks(switches[at], UpDown.Growth.DENSE) : moved(bestRanks);
      Trial tried = trial(upDown.orders(ranks, ranks, classes));
      if (tried.excess() <= best.excess()) {
        best = tried;
        bestRanks = ranks;
      }
      progress.report("shortening detours", at, attempts);
    }
    return best;
  }

  /** The order with a random switch moved just past one of its neighbours. */
  private int[] moved(int[] ranks) {
    int node = switches[random.nextInt(switches.length)];
    int[] neighbours = topology.workingChannels(node).map(topology::head).toArray();
    if (neighbours.length == 0) {
      return ranks;
    }
    int neighbour = neighbours[random.nextInt(neighbours.length)];
    IntArrayList order = IntArrayList.wrap(PoolOrders.ranksOf(ranks));
    order.add(ranks[neighbour], order.removeInt(ranks[node]));
    return PoolOrders.ranksOf(order.toIntArray());
  }

  private Trial trial(PoolOrders orders) {
    effort.spend((rerouter.keepsSpread() ? 2L : 1L) * destinations.length * rerouter.stepsEach());
    int[] sources = topology.endpoints();
    Batches.Job<Double> job =
        (from, to) -> {
          RouteChooser chooser = rerouter.chooser(orders);
          double excess = 0;
          for (int at = from; at < to; at++) {
            if (!chooser.fitting(destinations[at])) {
              return UNFIT;
            }
            for (int source : sources) {
              excess += excess(chooser.length(source), leastLengths[at][source]);
            }
            if (rerouter.keepsSpread()) {
              excess +=
                  LOSS_OF_PORTS * rerouter.portsLost(unlimited.routes(), chooser, destinations[at]);
            }
          }
          return excess;
        };
    Batches batches = new Batches("", destinations.length, rerouter.stepsEach(), Progress.NONE);
    return new Trial(orders, batches.map(job).stream().reduce(0.0, Double::sum));
  }

  private double excess(long length, long least) {
    long extra = costs.costOf(length) - costs.costOf(least);
    return extra == 0 ? 0 : extra / (double) Math.max(1, costs.costOf(least));
  }
}
