package frond.routing.scheme.balanced;

import frond.plan.Costs;
import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;

/** The least load on the busiest link that shortest routes allow, by ojAlgo's simplex method. */
public final class LinearProgram {
  static {
    System.setProperty("shut.up.ojAlgo", "true");
  }

  private LinearProgram() {}

  /**
   * In the unit of {@link frond.routing.judge.Judgement.Load#busiest}, over the channels that
   * count. Hosts with one link to the same switch are one destination.
   */
  public static double optimum(Costs costs, Demands demands, IntPredicate counts) {
    Topology topology = costs.topology();
    ExpressionsBasedModel model = new ExpressionsBasedModel();
    Variable busiest = model.addVariable().lower(0).weight(1);
    double[] bandwidths = LinkProperties.bandwidths(topology);
    int[] counted = IntStream.range(0, bandwidths.length).filter(counts).toArray();
    double fastest = Arrays.stream(counted).mapToDouble(c -> bandwidths[c]).max().orElse(1);
    Map<Integer, Expression> limits = new HashMap<>();
    double[] forced = new double[bandwidths.length];
    for (int channel : counted) {
      limits.put(channel, model.addExpression().set(busiest, -bandwidths[channel] / fastest));
    }
    Map<Integer, double[]> sent = new TreeMap<>();
    for (Demand demand : demands.pairs()) {
      int target = switchOf(topology, demand.destination(), counts);
      sent.computeIfAbsent(target, unused -> new double[topology.nodeCount()])[
              switchOf(topology, demand.source(), counts)] +=
          demand.amount();
    }
    sent.forEach((target, amounts) -> addFlow(model, costs, target, amounts, limits, forced));
    limits.forEach((channel, limit) -> limit.upper(-forced[channel]));
    Optimisation.Result result = model.minimise();
    if (!result.getState().isOptimal()) {
      throw new IllegalStateException("the solver ended as " + result.getState());
    }
    return result.getValue();
  }

  /** One unit between all endpoints. */
  public static Demands uniform(Topology topology) {
    List<Demand> pairs = new ArrayList<>();
    for (int source : topology.endpoints()) {
      Arrays.stream(topology.endpoints())
          .filter(destination -> destination != source)
          .forEach(destination -> pairs.add(new Demand(source, destination, 1)));
    }
    return new Demands(pairs);
  }

  private static int switchOf(Topology topology, int node, IntPredicate counts) {
    if (!topology.isHost(node) || topology.degree(node) != 1) {
      return node;
    }
    int up = topology.channel(node, 0);
    boolean plain = topology.carries(up) && topology.carries(topology.reverse(up));
    return plain && !counts.test(up) && !topology.isHost(topology.head(up))
        ? topology.head(up)
        : node;
  }

  /** Flow that has had no choice yet is a constant, which keeps the program small. */
  private static void addFlow(
      ExpressionsBasedModel model,
      Costs costs,
      int target,
      double[] amounts,
      Map<Integer, Expression> limits,
      double[] forced) {
    Topology topology = costs.topology();
    Graph<Integer, Integer> reversed = new DirectedWeightedPseudograph<>(null, null);
    IntStream.range(0, amounts.length).forEach(reversed::addVertex);
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int head = topology.head(channel);
      if (topology.carries(channel) && (head == target || !topology.isHost(head))) {
        reversed.addEdge(head, topology.tail(channel), channel);
        reversed.setEdgeWeight(channel, (double) costs.length(channel));
      }
    }
    var paths = new DijkstraShortestPath<>(reversed).getPaths(target);
    double[] lengths = IntStream.range(0, amounts.length).mapToDouble(paths::getWeight).toArray();
    Map<Integer, List<Variable>> arriving = new HashMap<>();
    for (int node :
        IntStream.range(0, amounts.length)
            .filter(node -> node != target && Double.isFinite(lengths[node]))
            .boxed()
            .sorted(Comparator.comparingDouble(node -> -lengths[node]))
            .toList()) {
      List<Integer> channels =
          reversed.incomingEdgesOf(node).stream()
              .filter(c -> lengths[topology.head(c)] + reversed.getEdgeWeight(c) == lengths[node])
              .toList();
      List<Variable> free = arriving.getOrDefault(node, List.of());
      if (channels.size() > 1 && (amounts[node] > 0 || !free.isEmpty())) {
        Expression balance = model.addExpression().level(amounts[node]);
        free.forEach(flow -> balance.set(flow, -1));
        for (int channel : channels) {
          Variable flow = model.addVariable().lower(0);
          balance.set(flow, 1);
          send(List.of(flow), limits.get(channel), arriving, topology.head(channel));
        }
      } else if (channels.size() == 1) {
        int channel = channels.get(0);
        forced[channel] += amounts[node];
        amounts[topology.head(channel)] += amounts[node];
        send(free, limits.get(channel), arriving, topology.head(channel));
      }
    }
  }

  private static void send(
      List<Variable> flows, Expression limit, Map<Integer, List<Variable>> arriving, int next) {
    arriving.computeIfAbsent(next, unused -> new ArrayList<>()).addAll(flows);
    if (limit != null) {
      flows.forEach(flow -> limit.set(flow, 1));
    }
  }
}
