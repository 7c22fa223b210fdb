package frond.routing.classes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.Turns;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.judge.Judge;
import frond.routing.planner.Planner;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.SharedData;
import frond.topologies.testing.TestTopologies;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassesTest {
  private static final ClassRequest FEWEST = ClassRequest.DEFAULT;

  static IntStream seeds() {
    return IntStream.range(0, 15);
  }

  private static Plan proved(Topology topology, Scheme scheme, ClassRequest request) {
    Plan plan = Planner.plan(topology, quick(scheme), request, Progress.NONE);
    assertThat(Verifier.verify(plan, Progress.NONE).passed()).isTrue();
    return plan;
  }

  private static RoutingRequest quick(Scheme scheme) {
    return RoutingRequest.of(scheme).withEffort(0.02);
  }

  private static double stretch(Plan plan) {
    return Judge.judge(plan, Progress.NONE).stretch().mean();
  }

  @ParameterizedTest
  @CsvSource({
    "mesh:7x9,1",
    "hypercube:6,1",
    "ring:4,1",
    "ring:9,2",
    "ring:16,2",
    "torus:8x8,2",
    "torus:9x13,2",
    "random-regular:256;4;1,3"
  })
  void shuffledNetworksNeedTheKnownNumberOfClasses(String spec, int classes) {
    Topology topology = Networks.shuffled(Topologies.get(spec.replace(';', ',')), new Random(1));
    for (Scheme scheme : List.of(Scheme.SHORTEST, Scheme.COMPACT)) {
      Plan plan = proved(topology, scheme, FEWEST);
      assertThat(plan.classes().count()).as("%s", scheme).isEqualTo(classes);
      assertThat(stretch(plan)).isEqualTo(1);
    }
  }

  @Test
  void aRingHasOneRuleForEachDirection() {
    Plan plan = proved(Topologies.get("ring:31"), Scheme.COMPACT, FEWEST);
    assertThat(((Turns) plan.classes()).turns()).hasSize(2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everySchemeButNoneIsSafeAndKeepsRoutesShortest(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < 5; round++) {
      Topology topology =
          random.nextBoolean()
              ? Networks.untidy(random.nextInt())
              : Networks.broken(random.nextInt());
      Scheme scheme = random.nextBoolean() ? Scheme.SHORTEST : Scheme.COMPACT;
      Routes given = Router.route(topology, quick(scheme), Progress.NONE);
      for (ClassRequest request : safeRequests()) {
        Plan plan = Planner.plan(given, quick(scheme), request, Progress.NONE);
        assertThat(Verifier.verify(plan, Progress.NONE).passed()).as("%s", request).isTrue();
        assertThat(stretch(plan)).isEqualTo(1);
        assertThat(plan.routes().entries()).isLessThanOrEqualTo(given.entries());
        assertThat(plan.routes().maxEntries()).isLessThanOrEqualTo(given.maxEntries());
        if (scheme == Scheme.SHORTEST) {
          assertThat(plan.routes().entries()).isEqualTo(given.entries());
        }
      }
    }
  }

  private static List<ClassRequest> safeRequests() {
    return List.of(
            ClassScheme.FEWEST, ClassScheme.STRUCTURED, ClassScheme.HOPS, ClassScheme.DESTINATION)
        .stream()
        .map(FEWEST::withScheme)
        .flatMap(link -> Stream.of(link, link.withBuffers(BufferModel.NODE)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void fixedRoutesStayAndEveryClassIsUsed(int seed) {
    Random random = new Random(seed);
    Topology topology = TestTopologies.connected(random, 30, 25);
    Routes given = Router.route(topology, quick(Scheme.ILS), Progress.NONE);
    for (ClassRequest request : safeRequests()) {
      Plan plan = Planner.plan(given, quick(Scheme.ILS), request, Progress.NONE);
      assertThat(plan.routes()).isSameAs(given);
      assertThat(Verifier.verify(plan, Progress.NONE).passed()).isTrue();
      int highest =
          IntStream.range(0, 30 * 30)
              .mapToObj(pair -> Trace.of(plan, pair / 30, pair % 30))
              .flatMap(trace -> trace.classes().stream())
              .reduce(0, Math::max);
      assertThat(plan.classes().count()).isEqualTo(highest + 1);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void twoClassesSuitAnyNetworkAndOneSuitsTwoWayLinkQueues(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < 6; round++) {
      Topology topology =
          random.nextBoolean()
              ? Networks.untidy(random.nextInt())
              : Networks.broken(random.nextInt());
      boolean twoWay = IntStream.range(0, topology.channelCount()).allMatch(topology::carries);
      for (ClassRequest request :
          List.of(
              FEWEST.withMaxClasses(twoWay ? 1 : 2),
              FEWEST.withBuffers(BufferModel.NODE).withMaxClasses(2),
              FEWEST.withBuffers(BufferModel.NODE).withMaxClasses(3))) {
        Plan plan =
            proved(topology, random.nextBoolean() ? Scheme.SHORTEST : Scheme.COMPACT, request);
        assertThat(plan.classes().count()).isLessThanOrEqualTo(request.maxClasses());
      }
    }
  }

  @Test
  void aChainOfOneWayRingsSharesTwoClasses() {
    Topology chain =
        TestTopologies.of(
            "a>b b>c c>d d>a a>e e>f f>g g>h h>e h>i i>j j>k k>l l>i l>m m>n n>o o>m");
    for (BufferModel buffers : BufferModel.values()) {
      Plan plan = proved(chain, Scheme.SHORTEST, FEWEST.withBuffers(buffers).withMaxClasses(2));
      assertThat(plan.classes().count()).isEqualTo(2);
    }
  }

  @Test
  void oneClassIsRefusedWhereItCannotWork() {
    ClassRequest one = FEWEST.withMaxClasses(1);
    assertThatThrownBy(() -> proved(TestTopologies.of("a>b b>c c>a"), Scheme.SHORTEST, one))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("one-way links", "`maxClasses` 2");
    assertThatThrownBy(
            () ->
                proved(
                    TestTopologies.of("a-b"), Scheme.SHORTEST, one.withBuffers(BufferModel.NODE)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("`buffers` link");
  }

  @Test
  void aCountingSchemeCannotKeepALimit() {
    ClassRequest request = FEWEST.withScheme(ClassScheme.HOPS).withMaxClasses(4);
    assertThatThrownBy(() -> proved(Topologies.get("ring:9"), Scheme.SHORTEST, request))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("`classes` hops needs 5 classes");
  }

  @Test
  void oneClassCutsARingAtOneSwitchAndKeepsItsTablesSmall() {
    Plan plan = proved(Topologies.get("ring:8"), Scheme.COMPACT, FEWEST.withMaxClasses(1));
    // Two pairs go 6 hops for 2, and four go 5 for 3.
    assertThat(stretch(plan)).isCloseTo(1 + (2 * 2.0 + 4 * 2.0 / 3) / 56, within(1e-12));
    assertThat(plan.routes().entries()).isEqualTo(16);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ring16", "torus4x4", "torus8x8", "random32", "random32-s7", "random64"})
  void oneClassStretchesNoMoreThanOpenSm(String fabric) throws IOException {
    double best =
        Files.readAllLines(SharedData.path("fabrics/opensm.tsv")).stream()
            .map(line -> line.split("\t", -1))
            .filter(row -> row[0].equals(fabric) && row[7].equals("0") && row[8].equals("no"))
            .mapToDouble(row -> Double.parseDouble(row[5]))
            .min()
            .orElseThrow();
    Topology topology = Topologies.get(SharedData.path("fabrics/" + fabric + ".edges").toString());
    double roundingInTheTable = 0.00005;
    assertThat(stretch(proved(topology, Scheme.COMPACT, FEWEST.withMaxClasses(1))))
        .isLessThan(best + roundingInTheTable);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, ClassRequest.NO_LIMIT})
  void theResultDoesNotDependOnThreads(int limit) {
    Topology topology = Topologies.get("random-regular:260,3,2");
    List<Plan> plans =
        IntStream.of(1, 4)
            .mapToObj(
                threads -> {
                  ForkJoinPool pool = new ForkJoinPool(threads);
                  try {
                    return pool.submit(
                            () -> proved(topology, Scheme.SHORTEST, FEWEST.withMaxClasses(limit)))
                        .join();
                  } finally {
                    pool.shutdown();
                  }
                })
            .toList();
    assertThat(plans.get(0).classes()).isEqualTo(plans.get(1).classes());
    for (int node = 0; node < topology.nodeCount(); node++) {
      assertThat(plans.get(0).routes().table(node)).isEqualTo(plans.get(1).routes().table(node));
    }
  }
}
