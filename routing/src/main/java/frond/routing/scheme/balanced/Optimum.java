package frond.routing.scheme.balanced;

import frond.plan.request.Search;
import frond.routing.path.Batches;
import frond.routing.path.LengthGraph;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How little shortest routes can put on the busiest arc, if traffic may be split at will. That is a
 * linear program, here solved roughly by multiplicative weights.
 *
 * <p>Each round puts a price on each arc and sends all traffic the cheapest ways. What that costs,
 * over the sum of the prices, is a lower bound, whatever the prices. The rounds' mean load is an
 * upper bound. Prices rise where load is high, until the bounds meet or the steps run out.
 */
final class Optimum {
  private static final double GAP = 1.01;
  private static final double STEPS = 1e8;
  private static final int MOST_ROUNDS = 800;
  private static final int LEAST_ROUNDS = 1;
  private static final int ROUNDS_BETWEEN_GUESSES = 8;
  private static final int ROUNDS_TO_TRUST = 48;
  private static final double FIRST_RATE = 0.5;
  private static final double MOST_RATE = 50;
  private static final double MOST_MOVE = 0.5;
  private static final double LEAST_LOG = -14;

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Round(double cost, double[] loads) {
    Round plus(Round other) {
      Arrays.setAll(loads, arc -> loads[arc] + other.loads[arc]);
      return new Round(cost + other.cost, loads);
    }
  }

  private final Traffic traffic;
  private final ShortestArcs shortest;
  private final Core core;
  private final double[] capacities;
  private double lower;

  // By arc. Its weight is what it costs to fill, and is kept as a logarithm.
  private final double[] logs;
  private final double[] rates;
  private final double[] excesses;
  private final double[] meanLoads;
  private final double[] meanWeights;

  private Optimum(Traffic traffic, double[] capacities) {
    this.traffic = traffic;
    this.capacities = capacities;
    shortest = traffic.shortest();
    core = shortest.core();
    logs = new double[capacities.length];
    rates = byArc(arc -> FIRST_RATE);
    excesses = new double[logs.length];
    meanLoads = new double[logs.length];
    meanWeights = new double[logs.length];
  }

  /**
   * The least load over capacity of the busiest arc, from just below, under routes that keep the
   * traffic's fixed choices. Arcs of infinite capacity do not count. The search ends early if the
   * traffic's present routes are close enough to the bound.
   */
  static double estimate(Traffic traffic, double[] capacities, Search search) {
    return new Optimum(traffic, capacities).solve(search);
  }

  private double solve(Search search) {
    double[] present = byArc(arc -> traffic.load(arc) / capacities[arc]);
    double atFirst = most(present);
    if (atFirst == 0) {
      return 0;
    }
    double enough = atFirst / BalancedScheme.SLACK;
    route(byArc(arc -> present[arc] * GAP >= atFirst ? 1 : 0), 0);
    long rounds = Math.min(MOST_ROUNDS, Math.max(LEAST_ROUNDS, search.steps(STEPS) / stepsEach()));
    double upper = atFirst;
    for (int round = 1; round <= rounds && lower < enough && lower * GAP < upper; round++) {
      upper = Math.min(upper, play(round));
    }
    // After many rounds, the upper bound is the closer of the two.
    return rounds < ROUNDS_TO_TRUST ? lower : Math.max(lower, Math.min(enough, upper / GAP / GAP));
  }

  /** Routes at the present prices and moves them. It gives the mean load of the busiest arc. */
  private double play(int round) {
    double[] weights = byArc(a -> Double.isFinite(capacities[a]) ? StrictMath.exp(logs[a]) : 0);
    double[] loads = route(weights, 1 / Math.sqrt(round));
    Arrays.setAll(loads, arc -> loads[arc] / capacities[arc]);
    double sum = Arrays.stream(weights).sum();
    double level = Arrays.stream(byArc(arc -> weights[arc] * loads[arc])).sum() / sum;
    double part = 4.0 / (round + 3); // later rounds count for more
    for (int arc = 0; arc < loads.length; arc++) {
      meanLoads[arc] += part * (loads[arc] - meanLoads[arc]);
      meanWeights[arc] += part * (weights[arc] / sum - meanWeights[arc]);
      double excess = loads[arc] / level - 1;
      // A price that overshot slows down, and one that keeps its direction speeds up.
      rates[arc] = Math.min(MOST_RATE, rates[arc] * (excess * excesses[arc] < 0 ? 0.6 : 1.2));
      excesses[arc] = excess;
      logs[arc] += Math.max(-MOST_MOVE, Math.min(MOST_MOVE, rates[arc] * excess));
    }
    double top = most(logs);
    Arrays.setAll(logs, arc -> Math.max(LEAST_LOG, logs[arc] - top));
    double busiest = most(meanLoads);
    if (round % ROUNDS_BETWEEN_GUESSES == 0) {
      // At the optimum, only the busiest arcs have a price.
      double share = round % (2 * ROUNDS_BETWEEN_GUESSES) == 0 ? 0.97 : 0.9;
      route(byArc(arc -> meanLoads[arc] >= share * busiest ? meanWeights[arc] : 0), 0);
    }
    return busiest;
  }

  private long stepsEach() {
    return (long) shortest.racks().count() * (core.size() + core.arcCount());
  }

  private double[] byArc(IntToDoubleFunction value) {
    return IntStream.range(0, capacities.length).mapToDouble(value).toArray();
  }

  private static double most(double[] values) {
    return Arrays.stream(values).max().orElse(0);
  }

  /**
   * The loads of the cheapest routes when a full arc costs its weight, which raise the bound. Ways
   * that cost less than the share {@code blur} more get some traffic too, which steadies prices.
   */
  private double[] route(double[] weights, double blur) {
    double[] prices = byArc(arc -> weights[arc] / capacities[arc]);
    double sum = Arrays.stream(byArc(arc -> prices[arc] > 0 ? weights[arc] : 0)).sum();
    int racks = shortest.racks().count();
    Round round =
        new Batches("bounding the load", racks, stepsEach() / racks / 8, Progress.NONE)
            .map((from, to) -> route(prices, blur, from, to)).stream()
                .reduce(Round::plus)
                .orElseThrow();
    lower = sum > 0 ? Math.max(lower, round.cost() / sum) : lower;
    return round.loads();
  }

  private Round route(double[] prices, double blur, int firstRack, int endRack) {
    LengthGraph graph = core.graph();
    double[] loads = new double[prices.length];
    double[] shares = new double[prices.length];
    double[] costs = new double[core.size()];
    double[] sent = new double[core.size()];
    double total = 0;
    for (int rack = firstRack; rack < endRack; rack++) {
      int[] arcs = shortest.nearestFirst(rack);
      shortest.sent(rack, sent);
      costs[shortest.racks().home(rack)] = 0;
      for (int first = 0, end; first < arcs.length; first = end) {
        int node = core.tail(arcs[first]);
        for (end = first; end < arcs.length && core.tail(arcs[end]) == node; end++) {
          shares[end] = prices[arcs[end]] + costs[graph.head(arcs[end])];
        }
        costs[node] =
            end - first > 1 && traffic.isFixed(node, rack)
                ? shareAsFixed(rack, arcs, first, end, shares)
                : shareCheapest(blur, first, end, shares);
        total += sent[node] * costs[node];
      }
      for (int at = arcs.length - 1; at >= 0; at--) {
        double amount = sent[core.tail(arcs[at])] * shares[at];
        loads[arcs[at]] += amount;
        sent[graph.head(arcs[at])] += amount;
      }
    }
    return new Round(total, loads);
  }

  /** Turns one node's costs by each arc into its shares, and gives the node's own cost. */
  private static double shareCheapest(double blur, int first, int end, double[] values) {
    double least = values[first];
    for (int at = first + 1; at < end; at++) {
      least = Math.min(least, values[at]);
    }
    double sum = 0;
    for (int at = first; at < end; at++) {
      values[at] = values[at] == least ? 1 : Math.max(0, 1 - (values[at] - least) / (blur * least));
      sum += values[at];
    }
    for (int at = first; at < end; at++) {
      values[at] /= sum;
    }
    return least;
  }

  private double shareAsFixed(int rack, int[] arcs, int first, int end, double[] values) {
    int node = core.tail(arcs[first]);
    double cost = 0;
    for (int at = first; at < end; at++) {
      int port = arcs[at] - core.graph().firstChannel(node);
      double share = traffic.share(node, traffic.choice(node, rack), port);
      cost += share * values[at];
      values[at] = share;
    }
    return cost;
  }
}
