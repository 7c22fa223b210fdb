package frond.routing.distributed;

import frond.plan.Costs;
import frond.protocols.election.EchoElection;
import frond.protocols.paths.Lengths;
import frond.protocols.paths.Netchange;
import frond.protocols.paths.TableBuilder;
import frond.protocols.paths.Toueg;
import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Conditions;
import frond.protocols.runtime.Network;
import frond.protocols.runtime.SeededSchedule;
import frond.protocols.runtime.Simulation;
import frond.protocols.setup.Id;
import frond.protocols.setup.Part;
import frond.protocols.setup.Preorder;
import frond.protocols.termination.DijkstraScholten;
import frond.protocols.wave.DepthFirstSearch;
import frond.routing.distributed.DistributedRouter.TableShape;
import frond.routing.distributed.DistributedRoutes.Stage;
import frond.routing.path.ChandyMisraLengths;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The stages, in one connected part of a network. From one stage to the next this hands each node
 * only what that node has learned, and each stage ends with its root knowing so.
 */
final class Component {
  private static final long SEED = 1;

  private final Costs costs;
  private final Part part;
  private final Topology topology;
  private final Network network;
  private final Consumer<Stage> stages;

  Component(Costs costs, Part part, Consumer<Stage> stages) {
    this.costs = costs;
    this.part = part;
    this.stages = stages;
    topology = part.topology();
    network = Network.of(topology);
  }

  /** The largest name wins, but a host only where there is no switch. */
  int electRoot() {
    List<Id> ids = Id.of(network.names());
    List<EchoElection.Member> voters =
        atEachNode(
            node -> {
              int handicap = topology.isHost(node) ? ids.size() : 0;
              return new EchoElection.Member(
                  new Id(ids.get(node).rank() - handicap, network.name(node)));
            });
    run(Stage.ELECTION, voters);
    return topology.requireNode(voters.get(0).leader().orElseThrow().name());
  }

  /** Shortest routes can use any labels, so for them the search may take any link if it must. */
  List<DepthFirstSearch> handOutLabels(int root, TableShape shape) {
    IntPredicate forTrees = DepthFirstSearch.labellingChannels(topology, root);
    boolean spans = Preorder.from(root, topology, forTrees).size() == network.size();
    if (!spans && !shape.needsDistances()) {
      throw BadInputException.in(
          topology.name(),
          "tree and ils need a tree of two-way links that passes no host; use `scheme` compact");
    }
    IntPredicate usable = spans ? forTrees : channel -> true;
    List<DepthFirstSearch> places =
        atEachNode(node -> new DepthFirstSearch(topology, node, node == root, usable));
    run(Stage.LABELS, places);
    return places;
  }

  List<Census> takeCensus(String stage, List<DepthFirstSearch> places, IntPredicate raisesHand) {
    List<Census> census = atEachNode(node -> new Census(places.get(node), raisesHand.test(node)));
    run(stage, census);
    return census;
  }

  /** Each node's distances by label, from a run at each destination. They go on side by side. */
  List<long[]> byChandyMisra(
      List<DepthFirstSearch> places, ChandyMisraLengths search, Progress progress) {
    List<long[]> distances =
        atEachNode(
            node -> LongStream.generate(() -> Lengths.INFINITE).limit(places.size()).toArray());
    long[] lengths = new long[costs.topology().nodeCount()];
    for (int to = 0; to < places.size(); to++) {
      if (isEndpoint(to)) {
        long messages = search.towards(part.nodes().get(to), lengths);
        stages.accept(new Stage(Stage.DISTANCES, messages, search.rounds()));
        for (int node = 0; node < places.size(); node++) {
          long length = lengths[part.nodes().get(node)];
          distances.get(node)[places.get(to).label()] =
              length == Costs.UNREACHABLE ? Lengths.INFINITE : length;
        }
      }
      progress.report("finding distances", to + 1, places.size());
    }
    takeCensus(Stage.TERMINATION, places, node -> false);
    return distances;
  }

  List<long[]> byToueg(List<DepthFirstSearch> places, List<Census> census) {
    List<Toueg> nodes =
        atEachNode(
            node -> {
              int[] neighbours = ports(node).map(places.get(node)::neighbourLabel).toArray();
              return new Toueg(site(node, places, census), neighbours);
            });
    return runToDetectedEnd(nodes, places, Conditions.LOCKSTEP);
  }

  /**
   * In lockstep, weights can be laid so that each node doubles the updates. Random delays mix them.
   */
  List<long[]> byNetchange(List<DepthFirstSearch> places, List<Census> census) {
    List<Netchange> nodes =
        atEachNode(
            node -> {
              int labels = census.get(node).total().labels();
              return new Netchange(
                  site(node, places, census), length -> costs.hopsOf(length) >= labels);
            });
    boolean byHops = costs.metric() == Metric.HOPS;
    return runToDetectedEnd(
        nodes, places, byHops ? Conditions.LOCKSTEP : Conditions.reliable(true));
  }

  private TableBuilder.Site site(int node, List<DepthFirstSearch> places, List<Census> census) {
    int labels = census.get(node).total().labels();
    return new TableBuilder.Site(
        places.get(node).label(), labels, !topology.isHost(node), weights(node));
  }

  /** The root starts the computation, and Dijkstra–Scholten tells it of the end. */
  private <M> List<long[]> runToDetectedEnd(
      List<? extends TableBuilder<M>> nodes, List<DepthFirstSearch> places, Conditions conditions) {
    List<DijkstraScholten<M>> detectors =
        atEachNode(node -> new DijkstraScholten<>(nodes.get(node), places.get(node).label() == 0));
    Simulation<?> run = simulate(detectors, conditions);
    if (detectors.stream().noneMatch(DijkstraScholten::hasAnnounced)) {
      throw new IllegalStateException("the run fell silent before its root saw it end");
    }
    long basic = detectors.stream().mapToLong(DijkstraScholten::basicMessages).sum();
    stages.accept(new Stage(Stage.DISTANCES, basic, run.rounds()));
    stages.accept(new Stage(Stage.TERMINATION, run.messages() - basic, 0));
    return nodes.stream().map(TableBuilder::distances).toList();
  }

  List<ShortestTable> swapDistances(List<DepthFirstSearch> places, List<long[]> distances) {
    List<ShortestTable> tables =
        atEachNode(
            node -> {
              LongList row = LongList.of(distances.get(node));
              int label = places.get(node).label();
              return new ShortestTable(
                  new ShortestTable.Row(label, !topology.isHost(node), row), weights(node));
            });
    run(Stage.TABLES, tables);
    return tables;
  }

  TreeTable treeTable(int node, DepthFirstSearch place, Census census, boolean withFronds) {
    IntPredicate betweenSwitches =
        port -> !topology.isHost(node) && !topology.isHost(topology.neighbour(node, port));
    return new TreeTable(
        place,
        census.total().labels(),
        weights(node),
        withFronds ? betweenSwitches : port -> false);
  }

  boolean isEndpoint(int node) {
    return costs.topology().isEndpoint(part.nodes().get(node));
  }

  private long[] weights(int node) {
    Topology whole = costs.topology();
    return whole
        .workingChannels(part.nodes().get(node))
        .mapToLong(channel -> whole.carries(channel) ? costs.length(channel) : Lengths.INFINITE)
        .toArray();
  }

  private IntStream ports(int node) {
    return IntStream.range(0, topology.degree(node));
  }

  private <T> List<T> atEachNode(IntFunction<T> make) {
    return network.nodes().mapToObj(make).toList();
  }

  private <M> void run(String stage, List<? extends Actor<M>> actors) {
    Simulation<M> run = simulate(actors, Conditions.LOCKSTEP);
    stages.accept(new Stage(stage, run.messages(), run.rounds()));
  }

  private <M> Simulation<M> simulate(List<? extends Actor<M>> actors, Conditions conditions) {
    return new Simulation<M>(network, actors, new SeededSchedule(network, conditions, SEED)).run();
  }
}
