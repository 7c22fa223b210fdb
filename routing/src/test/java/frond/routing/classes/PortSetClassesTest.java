package frond.routing.classes;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.ClassRule;
import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.UsedMoves;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.testing.RandomPlans;
import frond.plan.verify.Changeover;
import frond.plan.verify.Verifier;
import frond.routing.judge.Judge;
import frond.routing.path.LeastLengths;
import frond.routing.path.LengthGraph;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Classes for tables whose entries have several ports. */
class PortSetClassesTest {
  private static final ClassRequest FEWEST = ClassRequest.DEFAULT;

  private static Plan bare(Routes routes) {
    return new Plan("sets", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single());
  }

  private static Plan proved(Routes routes, ClassRequest request) {
    Plan plan = Planner.reclassed(bare(routes), request, Progress.NONE);
    assertThat(Verifier.verify(plan, Progress.NONE).passed()).as("%s", request).isTrue();
    return plan;
  }

  private static Stream<Trace> paths(Plan plan) {
    int[] endpoints = plan.topology().endpoints();
    return IntStream.of(endpoints)
        .boxed()
        .flatMap(from -> IntStream.of(endpoints).boxed().flatMap(to -> Trace.every(plan, from, to)))
        .filter(Trace::delivered);
  }

  private static double busiest(Plan plan) {
    return Judge.judge(plan, Progress.NONE).load().busiest();
  }

  @ParameterizedTest
  @EnumSource(names = {"FEWEST", "STRUCTURED", "HOPS", "DESTINATION"})
  void everySchemeCoversEveryChoice(ClassScheme scheme) {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      Routes routes = RandomPlans.routes(RandomPlans.network(random), true, 0, random);
      BufferModel buffers = seed % 2 == 0 ? BufferModel.LINK : BufferModel.NODE;
      Plan plan = proved(routes, FEWEST.withScheme(scheme).withBuffers(buffers));

      assertThat(plan.routes()).isSameAs(routes);
      assertThat(hasCycleOfWaits(plan)).isFalse();
      if (scheme != ClassScheme.DESTINATION) {
        int highest = paths(plan).flatMap(path -> path.classes().stream()).reduce(0, Math::max);
        assertThat(plan.classes().count()).isEqualTo(highest + 1);
      }
    }
  }

  private static boolean hasCycleOfWaits(Plan plan) {
    Graph<List<Integer>, DefaultEdge> waits = new DefaultDirectedGraph<>(DefaultEdge.class);
    boolean byLink = plan.buffers() == BufferModel.LINK;
    for (Trace path : paths(plan).toList()) {
      List<List<Integer>> buffers =
          IntStream.range(byLink ? 1 : 0, path.path().size())
              .filter(at -> !plan.topology().isHost(path.path().get(at)))
              .mapToObj(
                  at ->
                      List.of(
                          byLink ? path.channels().get(at - 1) : path.path().get(at),
                          path.classes().get(at)))
              .toList();
      for (int at = 1; at < buffers.size(); at++) {
        Graphs.addEdgeWithVertices(waits, buffers.get(at - 1), buffers.get(at));
      }
    }
    return new CycleDetector<>(waits).detectCycles();
  }

  @Test
  void twoClassesSuitAnySets() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      Routes routes = RandomPlans.routes(RandomPlans.network(random), true, 0, random);
      Plan plan = proved(routes, FEWEST.withBuffers(BufferModel.NODE).withMaxClasses(2));
      assertThat(plan.classes().count()).isLessThanOrEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"fattree:6;3,1", "ring:16,2", "random-regular:64;4;1,3"})
  void allShortestPortsNeedFewClasses(String spec, int most) {
    Routes routes = shortest(Topologies.get(spec.replace(';', ',')), channels -> channels);
    assertThat(routes.groups()).isPositive();
    assertThat(proved(routes, FEWEST).classes().count()).isLessThanOrEqualTo(most);
  }

  @ParameterizedTest
  @CsvSource({"mesh:8x8,1", "torus:8x8,2"})
  void dimensionOrderNeedsNoMoreForSplittingItsTies(String spec, int classes) {
    Topology grid = Topologies.get(spec);
    Routes routes =
        shortest(
            grid,
            channels -> {
              List<Integer> inRow =
                  channels.stream()
                      .filter(channel -> grid.tail(channel) / 8 == grid.head(channel) / 8)
                      .toList();
              return inRow.isEmpty() ? channels : inRow;
            });
    assertThat(proved(routes, FEWEST).classes().count()).isEqualTo(classes);
  }

  @Test
  void oneClassLeavesADamagedFatTreeItsSpread() {
    Topology whole = Topologies.get("fattree:6,3");
    Random random = new Random(3);
    Topology damaged =
        whole.withLinksDown(
            link -> {
              var ends = whole.links().get(link);
              boolean inCore = !whole.isHost(ends.a().node()) && !whole.isHost(ends.b().node());
              return inCore && random.nextInt(6) == 0;
            });
    Routes routes = shortest(damaged, channels -> channels);
    Plan free = proved(routes, FEWEST);
    Plan one = proved(routes, FEWEST.withMaxClasses(1));

    assertThat(free.classes().count()).isGreaterThan(1);
    assertThat(one.classes().count()).isEqualTo(1);
    assertThat(busiest(one)).isLessThan(1.5 * busiest(free));
  }

  @Test
  void aRepairsClassesAreSafeBesideTheIntactPlans() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      Topology topology = RandomPlans.network(random);
      ClassRequest request =
          FEWEST.withBuffers(seed % 2 == 0 ? BufferModel.LINK : BufferModel.NODE);
      Plan intact = proved(RandomPlans.routes(topology, true, 0, random), request);
      Topology damaged =
          topology.withLinksDown(link -> topology.isDown(link) || random.nextInt(6) == 0);
      Routes routes = RandomPlans.routes(damaged, true, 0, random);

      Plan repaired =
          intact
              .withRoutes(routes)
              .withClasses(
                  request,
                  new RepairClasses(intact, new UsedMoves(intact, Progress.NONE))
                      .ruleFor(routes, Progress.NONE)
                      .orElseThrow());

      assertThat(Verifier.verify(repaired, Progress.NONE).passed()).isTrue();
      assertThat(Changeover.isSafe(List.of(repaired), intact, Progress.NONE))
          .as("seed %d", seed)
          .isTrue();
    }
  }

  /** Each entry has what {@code narrow} leaves of the channels that start a shortest route. */
  static Routes shortest(Topology topology, UnaryOperator<List<Integer>> narrow) {
    int nodes = topology.nodeCount();
    LengthGraph graph = LengthGraph.of(new Costs(topology, Metric.HOPS));
    List<List<IntervalTable.Entry>> entries =
        Stream.<List<IntervalTable.Entry>>generate(ArrayList::new).limit(nodes).toList();
    for (int destination : topology.endpoints()) {
      long[] lengths = new LeastLengths(graph).towards(destination);
      for (int node = 0; node < nodes; node++) {
        int at = node;
        List<Integer> channels =
            topology
                .workingChannels(node)
                .filter(channel -> graph.startsShortestRoute(at, channel, destination, lengths))
                .boxed()
                .toList();
        if (!channels.isEmpty()) {
          int[] ports = narrow.apply(channels).stream().mapToInt(topology::portOut).toArray();
          entries
              .get(node)
              .add(
                  new IntervalTable.Entry(
                      destination, (destination + 1) % nodes, PortSet.of(ports)));
        }
      }
    }
    return new Routes(
        topology,
        IntStream.range(0, nodes).toArray(),
        entries.stream().map(IntervalTable::of).toList());
  }
}
