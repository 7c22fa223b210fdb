package frond.routing.scheme.bounded;

import frond.plan.IntervalTable;
import frond.routing.path.LengthGraph;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The best table for one node while all others keep theirs. Each label's ports have prices in
 * stretch that do not depend on the other labels, so with a price on each entry too the table is a
 * cheapest path round the circle, which Viterbi's algorithm finds.
 */
final class TableChooser {
  /** A price at which saving one entry outweighs any stretch. */
  static final double FEWEST_ENTRIES = 1e12;

  private static final int HALVINGS = 9;
  private static final int MOST_OPENINGS = 3;

  /** A port for each asked label, by its index among the options. */
  private static final class Choice {
    final int[] options;
    int entries;
    double price;

    Choice(int[] options) {
      this.options = options;
    }

    double total(double entryPrice) {
      return price + entryPrice * entries;
    }
  }

  private final LiveRoutes routes;
  private final LengthGraph graph;

  // Asked label i has the options firstOption[i] up to firstOption[i + 1]; the first is its port
  // now.
  private final IntArrayList labels = new IntArrayList();
  private final IntArrayList firstOption = new IntArrayList();
  private final IntArrayList ports = new IntArrayList();
  private final DoubleArrayList prices = new DoubleArrayList();
  private int opening; // the asked label with the fewest options, where the circle is opened

  private final int[] optionOfPort;
  private double[] totals = {};
  private int[] previous = {};

  TableChooser(LiveRoutes routes, LengthGraph graph) {
    this.routes = routes;
    this.graph = graph;
    optionOfPort = new int[graph.mostPorts()];
  }

  /**
   * Gives a node the table that is cheapest at this price for an entry. If that has over {@code
   * limit} entries, the price rises until it has not, or no price helps. Tells whether it changed.
   */
  boolean improve(int node, double entryPrice, int limit) {
    listOptions(node);
    if (ports.size() == labels.size()) {
      return false;
    }
    Choice current = measured(Arrays.copyOf(firstOption.elements(), labels.size()));
    Choice best = cheapest(entryPrice);
    if (best.entries > limit) {
      best = within(limit, entryPrice);
    }
    int overBefore = Math.max(0, current.entries - limit);
    int overAfter = Math.max(0, best.entries - limit);
    if (overAfter > overBefore
        || (overAfter == overBefore && best.total(entryPrice) >= current.total(entryPrice))) {
      return false;
    }
    for (int at = 0; at < labels.size(); at++) {
      if (best.options[at] != current.options[at]) {
        routes.take(node, ports.getInt(best.options[at]), labels.getInt(at));
      }
    }
    return true;
  }

  private void listOptions(int node) {
    labels.clear();
    firstOption.clear();
    ports.clear();
    prices.clear();
    int fewest = Integer.MAX_VALUE;
    for (int label = 0; label < graph.nodeCount(); label++) {
      int now = routes.ports().port(node, label);
      if (now == IntervalTable.NO_PORT) {
        continue;
      }
      firstOption.add(ports.size());
      ports.add(now);
      prices.add(0);
      for (int port = 0; port < graph.degree(node); port++) {
        double price = port == now ? LiveRoutes.FORBIDDEN : routes.price(node, port, label);
        if (price != LiveRoutes.FORBIDDEN) {
          ports.add(port);
          prices.add(price);
        }
      }
      if (ports.size() - firstOption.topInt() < fewest) {
        fewest = ports.size() - firstOption.topInt();
        opening = labels.size();
      }
      labels.add(label);
    }
    firstOption.add(ports.size());
    if (totals.length < ports.size()) {
      totals = new double[ports.size()];
      previous = new int[ports.size()];
    }
  }

  private Choice within(int limit, double tooLow) {
    double high = 1 + prices.doubleStream().map(Math::abs).sum();
    double low = tooLow;
    Choice best = cheapest(high);
    for (int step = 0; step < HALVINGS && best.entries <= limit; step++) {
      double middle = Math.sqrt(low * high);
      Choice choice = cheapest(middle);
      if (choice.entries > limit) {
        low = middle;
      } else {
        high = middle;
        best = choice.price < best.price ? choice : best;
        if (choice.entries == limit) {
          break;
        }
      }
    }
    return best;
  }

  private Choice cheapest(double entryPrice) {
    int first = firstOption.getInt(opening);
    int end = Math.min(firstOption.getInt(opening + 1), first + MOST_OPENINGS);
    Choice best = cheapestFrom(first, entryPrice);
    for (int option = first + 1; option < end; option++) {
      Choice choice = cheapestFrom(option, entryPrice);
      best = choice.total(entryPrice) < best.total(entryPrice) ? choice : best;
    }
    return best;
  }

  /** Viterbi's algorithm, from one option of the opening label round to that option again. */
  private Choice cheapestFrom(int pinned, double entryPrice) {
    int count = labels.size();
    int[] first = firstOption.elements();
    int[] port = ports.elements();
    double[] price = prices.elements();
    Arrays.fill(optionOfPort, -1);
    optionOfPort[port[pinned]] = pinned;
    totals[pinned] = 0;
    int leader = pinned;
    int before = opening;
    for (int step = 1; step < count; step++) {
      int at = before + 1 == count ? 0 : before + 1;
      double afterCut = totals[leader] + entryPrice;
      int newLeader = first[at];
      for (int option = first[at]; option < first[at + 1]; option++) {
        int same = optionOfPort[port[option]];
        boolean goesOn =
            same >= first[before] && same < first[before + 1] && totals[same] <= afterCut;
        previous[option] = goesOn ? same : leader;
        totals[option] = price[option] + (goesOn ? totals[same] : afterCut);
        optionOfPort[port[option]] = option;
        newLeader = totals[option] < totals[newLeader] ? option : newLeader;
      }
      leader = newLeader;
      before = at;
    }
    int same = optionOfPort[port[pinned]];
    boolean joins =
        same >= first[before]
            && same < first[before + 1]
            && totals[same] <= totals[leader] + entryPrice;
    int[] options = new int[count];
    int option = joins ? same : leader;
    for (int at = before; at != opening; at = at == 0 ? count - 1 : at - 1) {
      options[at] = option;
      option = previous[option];
    }
    options[opening] = pinned;
    return measured(options);
  }

  private Choice measured(int[] options) {
    Choice choice = new Choice(options);
    int last = ports.getInt(options[options.length - 1]);
    for (int option : options) {
      choice.price += prices.getDouble(option);
      choice.entries += ports.getInt(option) == last ? 0 : 1;
      last = ports.getInt(option);
    }
    choice.entries = Math.max(1, choice.entries);
    return choice;
  }
}
