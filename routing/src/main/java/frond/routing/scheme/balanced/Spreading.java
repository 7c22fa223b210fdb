package frond.routing.scheme.balanced;

import frond.plan.PortSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The ways in which a node can spread a run of racks over the ports that serve them all, and
 * exactly what each would add to the {@link Penalty} for load. One instance serves run after run.
 */
final class Spreading {
  /** The weight of a port with an average share. Finer shares would only make groups larger. */
  private static final int UNIT = 16;

  private static final int MOST_SHIFTS_PER_PORT = 4;

  private final Traffic traffic;
  private final Core core;
  private final Penalty penalty;

  private int node;
  private int[] ports = {};

  // The arcs that the run can load have slots.
  private final int[] slots; // by arc
  private final int[] arcs; // by slot
  private int used;
  private final double[] others; // by slot: the load without the run
  private final double[] trial; // by slot
  private final double[] slopes; // by slot
  private final List<double[]> added = new ArrayList<>(); // by place in ports, and slot
  private double present;
  private long steps;

  Spreading(Traffic traffic, Penalty penalty) {
    this.traffic = traffic;
    this.penalty = penalty;
    core = traffic.shortest().core();
    slots = new int[core.arcCount()];
    Arrays.fill(slots, Core.NONE);
    arcs = new int[slots.length];
    others = new double[slots.length];
    trial = new double[slots.length];
    slopes = new double[slots.length];
  }

  /** Takes up the racks in {@code [from, to)} of a list; {@code common} are ports, ascending. */
  void takeUp(int newNode, int[] racks, int from, int to, int[] common) {
    for (int slot = 0; slot < used; slot++) {
      slots[arcs[slot]] = Core.NONE;
    }
    for (int place = 0; place < ports.length; place++) {
      Arrays.fill(added.get(place), 0, used, 0);
    }
    used = 0;
    node = newNode;
    ports = common;
    while (added.size() < ports.length) {
      added.add(new double[added.isEmpty() ? 64 : added.get(0).length]);
    }
    for (int at = from; at < to; at++) {
      add(racks[at]);
    }
    present = 0;
    for (int slot = 0; slot < used; slot++) {
      present += penalty.of(arcs[slot], traffic.load(arcs[slot]));
    }
  }

  private void add(int rack) {
    double flow = traffic.flow(node, rack);
    if (flow <= 0) {
      return;
    }
    int length = traffic.trail(node, rack, traffic.choice(node, rack));
    for (int at = 0; at < length; at++) {
      others[slot(traffic.trailArc(at))] -= flow * traffic.trailShare(at);
    }
    for (int place = 0; place < ports.length; place++) {
      length = traffic.trail(node, rack, ports[place]);
      for (int at = 0; at < length; at++) {
        int slot = slot(traffic.trailArc(at));
        added.get(place)[slot] += flow * traffic.trailShare(at);
      }
    }
  }

  private int slot(int arc) {
    if (slots[arc] == Core.NONE) {
      if (used == added.get(0).length) {
        added.replaceAll(row -> Arrays.copyOf(row, 2 * row.length));
      }
      arcs[used] = arc;
      others[used] = traffic.load(arc);
      slots[arc] = used++;
    }
    return slots[arc];
  }

  /** No change is less than this, since the penalty is convex. */
  double bestCase() {
    double withoutRun = 0;
    for (int slot = 0; slot < used; slot++) {
      slopes[slot] = penalty.slope(arcs[slot]);
      withoutRun += slopes[slot] * (others[slot] - traffic.load(arcs[slot]));
    }
    double least = Double.POSITIVE_INFINITY;
    for (int place = 0; place < ports.length; place++) {
      least = Math.min(least, marginal(place));
    }
    return withoutRun + least;
  }

  /** The change in the penalty if the run took these ports; infinite if it must not. */
  double change(PortSet choice) {
    double sum = 0;
    int width = 0;
    for (int at = 0; at < choice.size(); at++) {
      if (Arrays.binarySearch(ports, choice.port(at)) < 0) {
        return Double.POSITIVE_INFINITY;
      }
      sum += choice.weight(at);
      width += core.width(core.graph().firstChannel(node) + choice.port(at));
    }
    if (width > core.paths()) {
      return Double.POSITIVE_INFINITY;
    }
    System.arraycopy(others, 0, trial, 0, used);
    for (int at = 0; at < choice.size(); at++) {
      put(Arrays.binarySearch(ports, choice.port(at)), choice.weight(at) / sum);
    }
    double total = 0;
    for (int slot = 0; slot < used; slot++) {
      if (!penalty.permits(arcs[slot], trial[slot])) {
        return Double.POSITIVE_INFINITY;
      }
      total += penalty.of(arcs[slot], trial[slot]);
    }
    return total - present;
  }

  private void put(int place, double share) {
    double[] loads = added.get(place);
    for (int slot = 0; slot < used; slot++) {
      trial[slot] += share * loads[slot];
    }
    steps += used / 4;
  }

  /** The best shares that are found among as many ports as an entry may have. */
  PortSet bestSet() {
    int[] weights = new int[ports.length];
    Arrays.fill(weights, UNIT);
    descend(weights);
    while (width(weights) > core.paths()) {
      int lightest = inUse(weights).reduce((a, b) -> weights[b] < weights[a] ? b : a).orElseThrow();
      weights[lightest] = Core.NONE;
      if (width(weights) <= core.paths()) {
        Arrays.setAll(weights, place -> weights[place] > 0 ? UNIT : Core.NONE);
        descend(weights);
      }
    }
    return PortSet.weighted(
        inUse(weights).map(place -> ports[place]).toArray(),
        inUse(weights).map(place -> Math.min(PortSet.MOST_WEIGHT, weights[place])).toArray());
  }

  private static IntStream inUse(int[] weights) {
    return IntStream.range(0, weights.length).filter(place -> weights[place] > 0);
  }

  private int width(int[] weights) {
    return inUse(weights).map(p -> core.width(core.graph().firstChannel(node) + ports[p])).sum();
  }

  /** Shifts weight from the dearest port to the cheapest, in ever smaller amounts. */
  private void descend(int[] weights) {
    double total = inUse(weights).map(place -> weights[place]).sum();
    System.arraycopy(others, 0, trial, 0, used);
    inUse(weights).forEach(place -> put(place, weights[place] / total));
    for (int shifts = MOST_SHIFTS_PER_PORT * ports.length; shifts > 0; shifts--) {
      double before = 0;
      for (int slot = 0; slot < used; slot++) {
        double cost = penalty.of(arcs[slot], trial[slot]);
        slopes[slot] = trial[slot] > 0 ? cost / trial[slot] : 0;
        before += cost;
      }
      int dearest = Core.NONE;
      int cheapest = Core.NONE;
      double[] costs = new double[ports.length];
      for (int place = 0; place < ports.length; place++) {
        if (weights[place] != Core.NONE) {
          costs[place] = marginal(place);
          cheapest = cheapest == Core.NONE || costs[place] < costs[cheapest] ? place : cheapest;
          boolean dearer = dearest == Core.NONE || costs[place] > costs[dearest];
          dearest = weights[place] > 0 && dearer ? place : dearest;
        }
      }
      int amount =
          cheapest == dearest ? 0 : bestShift(dearest, cheapest, weights[dearest], total, before);
      if (amount == 0) {
        return;
      }
      weights[dearest] -= amount;
      weights[cheapest] += amount;
      put(dearest, -amount / total);
      put(cheapest, amount / total);
    }
  }

  private double marginal(int place) {
    double[] loads = added.get(place);
    double sum = 0;
    for (int slot = 0; slot < used; slot++) {
      sum += slopes[slot] * loads[slot];
    }
    steps += used / 4;
    return sum;
  }

  /** The penalty is convex, so the amount doubles for as long as that pays. */
  private int bestShift(int from, int to, int most, double total, double before) {
    double[] lost = added.get(from);
    double[] gained = added.get(to);
    int best = 0;
    double least = before * (1 - 1e-9);
    for (int amount = 1; best < most; amount = Math.min(most, 2 * amount)) {
      double sum = 0;
      for (int slot = 0; slot < used; slot++) {
        sum += penalty.of(arcs[slot], trial[slot] + amount / total * (gained[slot] - lost[slot]));
      }
      steps += used;
      if (sum >= least) {
        break;
      }
      least = sum;
      best = amount;
    }
    return best;
  }

  long steps() {
    return steps;
  }
}
