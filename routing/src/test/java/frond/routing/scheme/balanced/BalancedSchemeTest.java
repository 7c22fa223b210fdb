package frond.routing.scheme.balanced;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.ClassRequest;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.judge.Judge;
import frond.routing.judge.Judgement;
import frond.routing.path.CoreLinks;
import frond.routing.path.Distances;
import frond.routing.planner.Planner;
import frond.routing.planner.Replanner;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Router;
import frond.routing.scheme.compact.CompactScheme;
import frond.topologies.Topologies;
import frond.topologies.model.Arc;
import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Link;
import frond.topologies.model.LinkProperties;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.SharedData;
import frond.topologies.testing.TestTopologies;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BalancedSchemeTest {
  private static final RoutingRequest BALANCED = RoutingRequest.of(Scheme.BALANCED);

  private static final RoutingRequest COMPACT = RoutingRequest.of(Scheme.COMPACT);

  private static Routes route(Topology topology, RoutingRequest request) {
    return Router.route(topology, request, Progress.NONE);
  }

  /** The load of routes that are asserted to be shortest. */
  private static Judgement.Load load(Routes routes, RoutingRequest request) {
    Metric metric = request.metricFor(routes.topology());
    Judgement judgement = Judge.judge(routes, metric, request.demands(), Progress.NONE);
    assertThat(judgement.optimal()).isTrue();
    return judgement.load();
  }

  private static double busiest(Topology topology, RoutingRequest request) {
    return load(route(topology, request), request).busiest();
  }

  private static double optimum(Topology topology, RoutingRequest request, IntPredicate counts) {
    return LinearProgram.optimum(
        new Costs(topology, request.metricFor(topology)),
        request.demands() == null ? LinearProgram.uniform(topology) : request.demands(),
        counts);
  }

  private static void assertNearOptimum(Routes routes, RoutingRequest request) {
    Topology topology = routes.topology();
    double least = optimum(topology, request, CoreLinks.channels(topology));
    assertThat(load(routes, request).busiest()).isBetween(least * 0.999, least * 1.05);
  }

  private static int widestEntry(Routes routes) {
    return IntStream.range(0, routes.topology().nodeCount())
        .mapToObj(routes::table)
        .flatMap(table -> table.groups().stream())
        .mapToInt(PortSet::size)
        .max()
        .orElse(1);
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "fattree:4,2 0 1 1",
        "fattree:4,5 0 1 1",
        "leafspine:6,4,3 0 1 1",
        "mesh:3x5 0 1 1",
        "mesh:2x2x4 0 1 1",
        "ring:6 0 1.6 2",
        "ring:10 0 1.6 2",
        "torus:3x6 0 1.6 2",
        "torus:5x3 0 1.6 2",
        "torus:8x3 0 1.6 2",
        "fattree:4,2 1 2.5 2",
        "fattree:4,2 4 2.5 2",
        "fattree:6,3 4 2.5 2",
        "leafspine:8,4,4 3 2.5 2",
        "random-regular:16,3,1 0 1.5 2",
        "random-regular:24,4,2 0 1.5 2",
        "torus:4x5 2 1.5 2",
        "geant2001 0 1.5 2"
      })
  void isNearTheOptimumWithFewEntriesAndClasses(
      String network, int missing, double growth, int classes) {
    Topology topology = Fabrics.of(network, missing, 1);
    Router router = new Router(topology, BALANCED, Progress.NONE);
    Routes routes = router.routes(Scheme.BALANCED);
    assertNearOptimum(routes, BALANCED);
    assertThat((double) routes.entries())
        .isLessThanOrEqualTo(growth * router.routes(Scheme.COMPACT).entries());
    Plan plan = Planner.plan(routes, BALANCED, ClassRequest.DEFAULT, Progress.NONE);
    assertThat(plan.classes().count()).isLessThanOrEqualTo(classes);
    assertThat(Verifier.verify(plan, Progress.NONE).passed()).isTrue();
  }

  /** The optimum is the traffic across the narrowest cut, over the links that cross it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "fattree:8,4 124 576",
        "leafspine:16,8,8 120 400",
        "torus:8x8 64 304",
        "torus:6x6 27 192"
      })
  void knownShapesReachTheOptimum(String network, double busiest, long entries) {
    Routes routes = route(Fabrics.of(network, 0, 2), BALANCED);
    assertThat(load(routes, BALANCED).busiest()).isEqualTo(busiest);
    assertThat(routes.entries()).isEqualTo(entries);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fattree:6,2", "leafspine:5,3,4", "torus:6x8", "random-regular:20,4,1"})
  void centralSolverAndShapeGiveWhatChandyMisraGives(String network) {
    Costs costs = new Costs(Fabrics.of(network, 0, 3), Metric.HOPS);
    for (RoutingRequest request : List.of(BALANCED, BALANCED.withPaths(1))) {
      Distances distributed = Distances.of(costs, Progress.NONE);
      List<List<IntervalTable>> tables = new ArrayList<>();
      for (Distances distances : List.of(distributed, Distances.central(costs, Progress.NONE))) {
        CompactScheme.Result compact =
            CompactScheme.route(distances, request.search(), Progress.NONE);
        Routes routes =
            new BalancedScheme(distances, request, Progress.NONE)
                .route(() -> compact, compact::routes);
        tables.add(
            IntStream.range(0, costs.topology().nodeCount()).mapToObj(routes::table).toList());
      }
      assertThat(tables.get(0)).isEqualTo(tables.get(1));
    }
  }

  /** Parallel and one-way links, weights, speeds, hosts with several links, and demands. */
  @ParameterizedTest
  @MethodSource("seeds")
  void awkwardNetworksComeNearTheOptimumOfAllLinksThatHaveAChoice(int seed) {
    Random random = new Random(seed);
    Topology topology =
        withSpeeds(seed % 3 == 0 ? Networks.broken(seed) : Networks.untidy(seed), random);
    Demands demands =
        new Demands(
            LinearProgram.uniform(topology).pairs().stream()
                .map(
                    pair ->
                        new Demand(
                            pair.source(),
                            pair.destination(),
                            1 + random.nextInt(seed % 2 == 0 ? 1 : 50)))
                .toList());
    RoutingRequest request = BALANCED.withDemands(demands);
    List<Double> loads = load(route(topology, request), request).byChannel();
    double[] bandwidths = LinkProperties.bandwidths(topology);
    IntPredicate counts =
        channel ->
            topology.carries(channel)
                && IntStream.of(topology.tail(channel), topology.head(channel))
                    .noneMatch(node -> topology.isHost(node) && topology.degree(node) == 1);
    int[] counted = IntStream.range(0, loads.size()).filter(counts).toArray();
    double fastest = Arrays.stream(counted).mapToDouble(c -> bandwidths[c]).max().orElse(1);
    assertThat(
            Arrays.stream(counted)
                .mapToDouble(c -> loads.get(c) * fastest / bandwidths[c])
                .max()
                .orElse(0))
        .isLessThanOrEqualTo(1.05 * optimum(topology, request, counts) + 1e-9);
    for (int paths = 1; paths <= 2; paths++) {
      Routes capped = route(topology, request.withPaths(paths).withEffort(0));
      load(capped, request);
      assertThat(widestEntry(capped)).isLessThanOrEqualTo(paths);
    }
  }

  private static Topology withSpeeds(Topology topology, Random random) {
    List<Link> links = new ArrayList<>();
    for (Link link : topology.links()) {
      double speed = random.nextInt(4) == 0 ? 4e10 : 1e10;
      Arc back = link.backward() == null ? null : new Arc(link.backward().weight(), null, speed);
      links.add(new Link(link.a(), link.b(), new Arc(link.forward().weight(), null, speed), back));
    }
    return new Topology(topology.name(), topology.nodes(), links);
  }

  @Test
  void parallelLinksShareAtNoCostInEntries() {
    Topology trunk = TestTopologies.of("a-b a-b a-b a-b a-H1 a-H2 b-H3 b-H4");
    Routes routes = route(trunk, BALANCED);
    assertThat(load(routes, BALANCED).busiest()).isEqualTo(1);
    assertThat(routes.entries()).isEqualTo(route(trunk, COMPACT).entries());
  }

  @Test
  void networkTooLargeToSearchStillUsesItsParallelLinks() {
    Topology line = Topologies.get("line:9000");
    List<Link> links = new ArrayList<>(line.links());
    links.addAll(line.links());
    Routes routes = route(new Topology("doubled", line.nodes(), links), BALANCED);
    assertThat(routes.entries()).isEqualTo(2 * 8_999).isEqualTo(routes.groups());
  }

  /** By symmetry, nothing does better there than even shares. */
  @Test
  void fatTreeWithoutHostsIsNearTheLoadOfAllPortsEvenWithoutASearch() {
    Topology topology = Fabrics.of("fattree:12", 0, 1);
    assertThat(busiest(topology, BALANCED.withEffort(0)))
        .isLessThanOrEqualTo(1.05 * busiest(topology, RoutingRequest.of(Scheme.ECMP)));
  }

  @Test
  void hostsWithTwoLinksUseBothAndTheSpinesStayEven() {
    StringBuilder links = new StringBuilder();
    for (int host = 0; host < 8; host++) {
      links.append("H%d-a%d H%d-b%d ".formatted(host, host / 4, host, host / 4));
    }
    List.of("a0", "b0", "a1", "b1")
        .forEach(leaf -> links.append("%s-x %s-y %s-z ".formatted(leaf, leaf, leaf)));
    Judgement.Load load = load(route(TestTopologies.of(links.toString()), BALANCED), BALANCED);
    assertThat(Collections.max(load.byChannel())).isLessThanOrEqualTo(1.05 * 7 / 2);
    assertThat(load.busiest()).isLessThanOrEqualTo(1.05 * 16 / 6);
  }

  @Test
  void setsAreLeftOutWhereTheySaveNothing() {
    assertThat(route(Topologies.get("mesh:4x4"), BALANCED).groups()).isZero();
    assertThat(route(Topologies.get("torus:8x8"), BALANCED).groups()).isZero();
    assertThat(route(Topologies.get("abilene"), BALANCED).groups()).isZero();
  }

  @Test
  void cappedSetsStillComeNearTheOptimum() {
    RoutingRequest request = BALANCED.withPaths(2);
    Routes routes = route(Fabrics.of("leafspine:5,6,4", 0, 1), request);
    assertNearOptimum(routes, request);
    assertThat(widestEntry(routes)).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"fattree:4,2", "fattree:8,4", "fattree:6,2", "leafspine:7,4,4", "leafspine:5,4,3"})
  void singlePathsKeepTheFlowsOfEveryShiftApart(String network) {
    Topology inOrder = Topologies.get(network);
    assertThat(Shifts.worst(route(inOrder, BALANCED.withPaths(1)), inOrder.endpoints())).isOne();
    Topology shuffled = Fabrics.of(network, 0, 4);
    Routes routes = route(shuffled, BALANCED.withPaths(1));
    int[] byLabel =
        IntStream.range(0, shuffled.nodeCount())
            .map(routes::nodeWithLabel)
            .filter(shuffled::isHost)
            .toArray();
    assertThat(Shifts.worst(routes, byLabel)).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fattree8", "leafspine8x4x16x4"})
  void rackOrderOfADiscoveredFabricIsThatOfItsNames(String cluster) {
    Topology topology = Topologies.get(SharedData.path("clusters/" + cluster + ".txt").toString());
    int[] hosts = IntStream.range(0, 128).map(host -> topology.requireNode("H" + host)).toArray();
    assertThat(Shifts.worst(route(topology, BALANCED.withPaths(1)), hosts)).isOne();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {"fattree:4,2 2", "fattree:6,3 1", "fattree:6,3 4", "leafspine:8,4,4 3"})
  void repairedFatTreeStaysNearTheOptimum(String network, int failures) {
    Topology topology = Fabrics.of(network, 0, 5);
    Plan intact = Planner.plan(topology, BALANCED, ClassRequest.DEFAULT, Progress.NONE);
    IntPredicate down = Fabrics.someLinks(topology, failures, new Random(failures));
    assertNearOptimum(
        new Replanner(intact).replan(List.of(intact), down, Progress.NONE).plan().routes(),
        BALANCED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ring8",
        "ring16",
        "mesh4x4",
        "torus4x4",
        "torus8x8",
        "hypercube6",
        "random32",
        "random32-s7",
        "random64"
      })
  void singlePathsMatchOpenSmsBestShortestPathEngine(String fabric) throws IOException {
    int best =
        Files.readAllLines(SharedData.path("fabrics/opensm.tsv")).stream()
            .map(line -> line.split("\t", -1))
            .filter(cells -> cells[0].equals(fabric) && cells[5].equals("1.0000"))
            .mapToInt(cells -> Integer.parseInt(cells[6]))
            .min()
            .orElseThrow();
    Topology topology = Topologies.get(SharedData.path("fabrics/" + fabric + ".edges").toString());
    assertThat(busiest(topology, BALANCED.withPaths(1))).isLessThanOrEqualTo(best);
  }

  @Test
  void spreadsHostsOverAllSpines() {
    Topology fabric = TestTopologies.of("a-x a-y a-z b-x b-y b-z a-H1 a-H2 a-H3 b-H4 b-H5 b-H6");
    assertThat(busiest(fabric, COMPACT)).isEqualTo(9);
    assertThat(busiest(fabric, BALANCED)).isEqualTo(3);
  }

  @Test
  void steersRoundALinkThatTheDemandsFill() {
    Topology square = TestTopologies.of("a-b b-c c-d d-a");
    for (int neighbour : new int[] {1, 3}) {
      Demands demands = new Demands(List.of(new Demand(0, neighbour, 10), new Demand(0, 2, 7.5)));
      assertThat(busiest(square, BALANCED.withDemands(demands))).isEqualTo(10);
    }
  }
}
