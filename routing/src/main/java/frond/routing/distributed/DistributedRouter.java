package frond.routing.distributed;

import frond.plan.ChannelRule;
import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Routes;
import frond.protocols.setup.Part;
import frond.protocols.wave.DepthFirstSearch;
import frond.routing.distributed.DistributedRoutes.Stage;
import frond.routing.path.AllPairs;
import frond.routing.path.ChandyMisraLengths;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Routes with no central step: an election picks the root, a depth-first token hands out the
 * labels, the nodes find their distances, the end is detected, and each node makes its own table.
 *
 * <p>Components cannot hear of each other, so each numbers itself from 0 and is then shifted past
 * the ones before it. They count as running side by side.
 */
public final class DistributedRouter {

  private static final int BYTES_PER_DISTANCE = 32;
  private static final int BYTES_PER_UPDATE = 100;

  private final Costs costs;
  private final Topology topology;
  private final TableAlgorithm algorithm;
  private final TableShape shape;
  private final Progress progress;
  private final ChandyMisraLengths search;
  private final Map<String, Stage> stages = new LinkedHashMap<>();
  private final List<String> roots = new ArrayList<>();
  private final int[] labels;
  private final IntervalTable[] tables;
  private final @Nullable ChannelRule[] rules;
  private int offset;

  private DistributedRouter(
      Costs costs, TableAlgorithm algorithm, TableShape shape, Progress progress) {
    this.costs = costs;
    this.algorithm = algorithm;
    this.shape = shape;
    this.progress = progress;
    topology = costs.topology();
    search = new ChandyMisraLengths(costs);
    labels = new int[topology.nodeCount()];
    tables = new IntervalTable[labels.length];
    rules = new ChannelRule[shape.needsDistances() ? 0 : topology.channelCount()];
  }

  /** Small tables with shortest routes, under an elected root. */
  public static DistributedRoutes route(Costs costs, TableAlgorithm algorithm, Progress progress) {
    return route(costs, algorithm, TableShape.INTERVALS, OptionalInt.empty(), progress);
  }

  /**
   * Has the nodes make their tables.
   *
   * @param root a node whose component then needs no election
   */
  public static DistributedRoutes route(
      Costs costs,
      TableAlgorithm algorithm,
      TableShape shape,
      OptionalInt root,
      Progress progress) {
    return new DistributedRouter(costs, algorithm, shape, progress).routeAll(root);
  }

  private DistributedRoutes routeAll(OptionalInt root) {
    if (shape.needsDistances()) {
      double updates =
          algorithm == TableAlgorithm.NETCHANGE
              ? topology.channelCount() / Math.max(1.0, labels.length)
              : 0;
      AllPairs.requireRoom(
          topology,
          "distributed " + algorithm,
          labels.length,
          BYTES_PER_DISTANCE + BYTES_PER_UPDATE * updates);
    }
    List<Part> parts = new ArrayList<>(Part.all(topology));
    int named = root.orElse(-1);
    parts.sort(Comparator.comparing(part -> !part.nodes().contains(named)));
    for (Part part : parts) {
      routePart(part, part.nodes().indexOf(named));
      offset += part.nodes().size();
    }
    Routes routes = new Routes(topology, labels, Arrays.asList(tables), rules);
    List<Stage> inOrder = stages.values().stream().sorted(Stage.IN_ORDER).toList();
    return new DistributedRoutes(routes, List.copyOf(roots), inOrder);
  }

  private void routePart(Part part, int namedRoot) {
    Component component =
        new Component(costs, part, stage -> stages.merge(stage.name(), stage, Stage::beside));
    int root = namedRoot >= 0 ? namedRoot : component.electRoot();
    roots.add(part.topology().nodeName(root));
    List<DepthFirstSearch> places = component.handOutLabels(root, shape);
    List<Census> census =
        component.takeCensus(
            Stage.CENSUS, places, node -> shape.needsDistances() && component.isEndpoint(node));
    for (int node = 0; node < places.size(); node++) {
      labels[part.nodes().get(node)] = offset + places.get(node).label();
    }
    if (shape.needsDistances()) {
      takeShortestTables(part, component, places, census);
    } else {
      takeTreeTables(part, component, places, census);
    }
  }

  private void takeShortestTables(
      Part part, Component component, List<DepthFirstSearch> places, List<Census> census) {
    List<long[]> distances =
        switch (algorithm) {
          case CHANDY_MISRA -> component.byChandyMisra(places, search, progress);
          case TOUEG -> component.byToueg(places, census);
          case NETCHANGE -> component.byNetchange(places, census);
        };
    List<ShortestTable> nodes = component.swapDistances(places, distances);
    for (int node = 0; node < nodes.size(); node++) {
      BitSet endpoints = census.get(node).total().hands();
      take(
          part.nodes().get(node),
          shape == TableShape.INTERVALS
              ? nodes.get(node).intervals(endpoints, offset)
              : nodes.get(node).perDestination(endpoints, offset, labels.length));
    }
  }

  private void takeTreeTables(
      Part part, Component component, List<DepthFirstSearch> places, List<Census> census) {
    for (int node = 0; node < places.size(); node++) {
      int inWhole = part.nodes().get(node);
      TreeTable table =
          component.treeTable(
              node, places.get(node), census.get(node), shape == TableShape.TREE_WITH_FRONDS);
      take(inWhole, table.table(offset));
      int[] channels = topology.workingChannels(inWhole).toArray();
      table.ruleByPort().forEach((port, rule) -> rules[channels[port]] = rule);
    }
  }

  /** A node in a run sees only its ports that are up, and numbers those from 0. */
  private void take(int node, IntervalTable table) {
    int[] ports = topology.workingChannels(node).map(topology::portOut).toArray();
    tables[node] =
        IntervalTable.of(
            table.entries().stream()
                .map(
                    entry -> new IntervalTable.Entry(entry.from(), entry.to(), ports[entry.port()]))
                .toList());
  }

  /** How the nodes find their distances. */
  public enum TableAlgorithm {
    CHANDY_MISRA,
    TOUEG,
    NETCHANGE;

    /** The name as users type it. */
    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  /** The table that each node makes of what it has learned. */
  public enum TableShape {
    /** Shortest routes, with an entry for each destination. */
    PER_DESTINATION,
    /** Shortest routes, with ties broken for long intervals. */
    INTERVALS,
    /** Along the depth-first tree. Needs no distances, like the next. */
    TREE,
    /** The same tree, with its fronds. */
    TREE_WITH_FRONDS;

    boolean needsDistances() {
      return this == PER_DESTINATION || this == INTERVALS;
    }
  }
}
