package frond.routing.scheme.order;

import frond.plan.request.Search;
import frond.routing.path.PortChoices;
import frond.routing.scheme.order.Annealer.Found;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Orders a graph's nodes round the circle so that its tables need few intervals. Several strands
 * anneal side by side, and each round starts again from the best order so far.
 *
 * <p>It starts from the best depth-first order or from a chain of similar destinations, and stops
 * early at the {@link LowerBound}. A block of over 16,000 destinations keeps its starting order.
 */
public final class OrderSearch {
  /** Past this, the destinations' pairs take too much memory, and the first start is the answer. */
  private static final int MOST_DESTINATIONS = 16_000;

  private static final double MOVES_PER_PAIR = 80;
  private static final double MOST_WORD_MOVES = 1e8;
  private static final double LIKENESS_STEPS = 3e9;

  // Temperatures, as shares of the cuts between two neighbouring labels.
  private static final double HOT = 0.6;
  private static final double COLD = 0.1;

  private static final double MOVES_FOR_FULL_HEAT = 100; // for each destination, in one stage
  private static final int ROUNDS = 2;
  private static final int STAGES = 12;
  private static final int MOST_STRANDS = 32;

  private final PortChoices choices;
  private final IntPredicate isDestination;
  private final IntPredicate leadsOut;
  private final int[] fewestEntries;

  /** No interval may span a node that {@code leadsOut} accepts. */
  public OrderSearch(PortChoices choices, IntPredicate isDestination, IntPredicate leadsOut) {
    this.choices = choices;
    this.isDestination = isDestination;
    this.leadsOut = leadsOut;
    fewestEntries = LowerBound.byNode(choices);
  }

  /** A number of entries that no order can go below. */
  public long lowerBound() {
    return Arrays.stream(fewestEntries).asLongStream().sum();
  }

  /** An order of all nodes that is no worse than any of {@code starts}. */
  public int[] improve(List<int[]> starts, Search search, Progress progress) {
    int nodes = choices.graph().nodeCount();
    int[] destinations = IntStream.range(0, nodes).filter(isDestination).toArray();
    if (destinations.length <= 3 || destinations.length > MOST_DESTINATIONS) {
      return starts.get(0);
    }
    PortFields fields = new PortFields(choices, destinations, leadsOut);
    List<int[]> orders = new ArrayList<>();
    for (int[] start : starts) {
      orders.add(
          Arrays.stream(start)
              .map(node -> Arrays.binarySearch(destinations, node))
              .filter(row -> row >= 0)
              .toArray());
    }
    Found best = bestOf(fields, orders);
    if (best.cuts > fewestCuts() && search.effort() > 0) {
      Likeness likeness = new Likeness(fields, search.steps(LIKENESS_STEPS), progress);
      best = bestOf(fields, List.of(best.order, likeness.chainFrom(best.order[0])));
      best = anneal(fields, likeness, best, search, progress);
    }
    return IntStream.concat(
            Arrays.stream(best.order).map(row -> destinations[row]),
            IntStream.range(0, nodes).filter(isDestination.negate()))
        .toArray();
  }

  private static Found bestOf(PortFields fields, List<int[]> orders) {
    Circle circle = new Circle(fields);
    List<Found> found = new ArrayList<>();
    for (int[] order : orders) {
      circle.load(order, 0);
      found.add(new Found(order, circle.cuts()));
    }
    return found.stream().min(Comparator.comparingInt(each -> each.cuts)).orElseThrow();
  }

  /** The lower bound as {@link Circle} counts: a lone interval has no cut, and a gap has one. */
  private int fewestCuts() {
    int cuts = 0;
    for (int node = 0; node < fewestEntries.length; node++) {
      int entries = fewestEntries[node];
      cuts += leadsOut.test(node) ? Math.max(1, entries) + 1 : entries > 1 ? entries : 0;
    }
    return cuts;
  }

  private Found anneal(
      PortFields fields, Likeness likeness, Found start, Search search, Progress progress) {
    int size = fields.rows();
    double wanted = MOVES_PER_PAIR * size * size;
    double affordable = Math.min(wanted, MOST_WORD_MOVES / fields.words());
    int strands = (int) Math.min(MOST_STRANDS, 2 * Math.ceil(Math.sqrt(search.effort())));
    long moves = search.steps(affordable) / strands / ROUNDS / STAGES;
    int fewestCuts = fewestCuts();
    // With few moves for each destination, heat would undo more than they can mend.
    double scale = Math.min(1, moves / (MOVES_FOR_FULL_HEAT * size));
    Found best = start;
    for (int round = 0; round < ROUNDS && best.cuts > fewestCuts; round++) {
      double heat = scale * best.cuts / size;
      List<Annealer> annealers = new ArrayList<>();
      for (int strand = 0; strand < strands; strand++) {
        annealers.add(
            new Annealer(
                fields,
                likeness,
                best,
                fewestCuts,
                search.random((long) round * strands + strand)));
      }
      for (int stage = 0; stage < STAGES; stage++) {
        double temperature = heat * HOT * StrictMath.pow(COLD / HOT, stage / (STAGES - 1.0));
        annealers.parallelStream().forEach(annealer -> annealer.run(moves, temperature));
        progress.report(
            "searching for labels", round * STAGES + stage + 1L, (long) ROUNDS * STAGES);
      }
      best =
          annealers.stream()
              .map(Annealer::best)
              .min(Comparator.comparingInt(each -> each.cuts))
              .orElseThrow();
    }
    return best;
  }
}
