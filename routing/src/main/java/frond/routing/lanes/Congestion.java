package frond.routing.lanes;

import static frond.routing.lanes.SwitchGraph.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The routes on each arc, in all and in each shift, and what a change to them costs. The cost
 * stands for the logarithms of the busiest link, the worst shift and the total of hops, with a
 * p-norm for each maximum so that the runners-up count too.
 */
final class Congestion {
  private static final double WEIGHT_OF_HOPS = 0.3;

  /** Arcs times hosts. Past this, shifts are not looked at. */
  private static final long MOST_CELLS = 1 << 26;

  private final int hosts;
  private final int[] loads; // by arc
  private final char[] flows; // by arc and shift
  private final int[] cellsWith; // by number of flows
  private final double[] flowCosts; // of one flow more, by number of flows
  private int squarings;
  private double perRoute;
  private double loadWeight;
  private double hopCost;

  Congestion(Paths paths) {
    SwitchGraph graph = paths.graph;
    hosts = graph.hosts.length;
    loads = paths.loads();
    long cells = (long) hosts * loads.length;
    flows = new char[cells <= MOST_CELLS && hosts < Character.MAX_VALUE ? (int) cells : 0];
    cellsWith = new int[hosts + 1];
    flowCosts = new double[hosts + 1];
    for (int host = 0; host < hosts && flows.length > 0; host++) {
      int[] row = paths.next[host];
      for (int source = 0; source < hosts; source++) {
        for (int arc = row[graph.home[source]]; arc != NONE; arc = row[graph.head[arc]]) {
          flows[arc * hosts + shift(source, host)]++;
        }
      }
    }
    for (char count : flows) {
      cellsWith[count]++;
    }
  }

  int shift(int source, int host) {
    return host >= source ? host - source : host - source + hosts;
  }

  /** The worst shift is 1 where shifts are not looked at. */
  Spread spread() {
    int worst = hosts;
    while (worst > 1 && cellsWith[worst] == 0) {
      worst--;
    }
    return new Spread(Arrays.stream(loads).max().orElse(0), worst);
  }

  /**
   * Sets the costs for the loads as they are now, with p as 2 to the power of {@code sharpness}.
   */
  void weigh(int sharpness) {
    squarings = sharpness;
    int p = 1 << sharpness;
    perRoute = 1.0 / Math.max(1, spread().busiestLink());
    loadWeight = 1 / (p * Arrays.stream(loads).mapToDouble(load -> power(load * perRoute)).sum());
    hopCost = WEIGHT_OF_HOPS / Arrays.stream(loads).asLongStream().sum();
    double sum = 1;
    for (int count = 1; count <= hosts; count++) {
      sum += cellsWith[count] * power(count);
    }
    for (int count = 0; count <= hosts; count++) {
      flowCosts[count] = Spread.WEIGHT_OF_SHIFTS * (power(count + 1) - power(count)) / (p * sum);
    }
  }

  private double power(double base) {
    double result = base;
    for (int done = 0; done < squarings; done++) {
      result *= result;
    }
    return result;
  }

  /** The cost of putting a route of each of these shifts on an arc, or with -1 of taking it off. */
  double cost(int arc, IntArrayList shifts, int sign) {
    int change = sign * shifts.size();
    double cost = cost(arc, change);
    int[] each = shifts.elements();
    int row = arc * hosts;
    int lower = Math.min(0, sign);
    for (int at = flows.length == 0 ? 0 : shifts.size(); at-- > 0; ) {
      cost += sign * flowCosts[flows[row + each[at]] + lower];
    }
    return cost;
  }

  /** The cost of more routes on an arc, whatever their shifts. */
  double cost(int arc, int change) {
    return hopCost * change
        + loadWeight * (power((loads[arc] + change) * perRoute) - power(loads[arc] * perRoute));
  }

  void change(int arc, IntArrayList shifts, int sign) {
    loads[arc] += sign * shifts.size();
    for (int at = 0; at < shifts.size() && flows.length > 0; at++) {
      int cell = arc * hosts + shifts.getInt(at);
      cellsWith[flows[cell]]--;
      flows[cell] = (char) (flows[cell] + sign);
      cellsWith[flows[cell]]++;
    }
  }
}
