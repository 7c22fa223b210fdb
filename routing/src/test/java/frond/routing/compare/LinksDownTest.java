package frond.routing.compare;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Costs;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.request.Bounds;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Goal;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verification;
import frond.plan.verify.Verifier;
import frond.routing.distributed.DistributedRouter;
import frond.routing.distributed.DistributedRouter.TableAlgorithm;
import frond.routing.distributed.DistributedRouter.TableShape;
import frond.routing.distributed.DistributedRoutes;
import frond.routing.judge.Judgement;
import frond.routing.planner.Planner;
import frond.routing.scheme.Networks;
import frond.routing.scheme.Oracle;
import frond.routing.scheme.Router;
import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A network with links down is routed just as one that was built without them. */
class LinksDownTest {
  private static final RoutingRequest QUICK =
      RoutingRequest.DEFAULT.withEffort(0.1).withMetric(Metric.COST);
  private static final List<String> SHAPES =
      List.of("ring:7", "torus:4x4", "mesh:3x4", "hypercube:4", "fattree:4", "geant2001");

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  private static Topology masked(int seed) {
    Random random = new Random(seed * 31L + 7);
    Topology whole =
        switch (seed % 5) {
          case 0 -> Topologies.get(SHAPES.get(seed / 5 % SHAPES.size()));
          case 1, 2 -> Networks.broken(seed);
          default -> Networks.untidy(seed);
        };
    int oneIn = 3 + random.nextInt(8);
    return whole.withLinksDown(link -> random.nextInt(oneIn) == 0);
  }

  private static Topology rebuilt(Topology masked) {
    return masked.withoutLinks(masked::isDown);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everySchemeGivesTheSameTables(int seed) {
    Topology masked = masked(seed);
    for (RoutingRequest request :
        List.of(
            QUICK,
            QUICK.withGoal(Goal.RULES),
            QUICK.withBounds(Bounds.NONE.withMaxEntries(1 + seed % 3)))) {
      Router down = new Router(masked, request, Progress.NONE);
      Router without = new Router(rebuilt(masked), request, Progress.NONE);
      for (Scheme scheme : Scheme.values()) {
        assertThat(outcome(() -> tables(down.routes(scheme))))
            .as("%s", scheme)
            .isEqualTo(outcome(() -> tables(without.routes(scheme))));
      }
      assertThat(down.lowerBound()).isEqualTo(without.lowerBound());
      assertThat(down.distances().work()).isEqualTo(without.distances().work());
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theNodesMakeTheSameTablesWithTheSameMessages(int seed) {
    TableAlgorithm algorithm = List.of(TableAlgorithm.values()).get(seed % 3);
    for (TableShape shape : TableShape.values()) {
      assertSame(
          masked(seed),
          topology -> {
            DistributedRoutes made =
                DistributedRouter.route(
                    new Costs(topology, Metric.COST),
                    algorithm,
                    shape,
                    OptionalInt.empty(),
                    Progress.NONE);
            return List.of(tables(made.routes()), made.stages(), made.roots());
          });
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aComparisonHasTheSameFigures(int seed) {
    assertSame(
        masked(seed),
        topology -> {
          Router router = new Router(topology, QUICK, Progress.NONE);
          return Comparison.of(router, Optional.empty(), EnumSet.allOf(Scheme.class), Progress.NONE)
              .rows()
              .stream()
              .map(
                  row ->
                      List.of(row.scheme(), row.rules(), row.messages(), figures(row.judgement())))
              .toList();
        });
  }

  /**
   * The search spreads its random places over all pools, idle ones too, so the rules may differ.
   */
  @ParameterizedTest
  @MethodSource("seeds")
  void classesAreProvedAndAsFew(int seed) {
    Topology masked = masked(seed);
    RoutingRequest routing = QUICK.withScheme(seed % 2 == 0 ? Scheme.SHORTEST : Scheme.COMPACT);
    for (BufferModel buffers : BufferModel.values()) {
      ClassRequest fewest = ClassRequest.DEFAULT.withBuffers(buffers);
      for (ClassRequest classes :
          List.of(fewest, fewest.withMaxClasses(2), fewest.withScheme(ClassScheme.HOPS))) {
        Plan down = Planner.plan(masked, routing, classes, Progress.NONE);
        Plan without = Planner.plan(rebuilt(masked), routing, classes, Progress.NONE);
        Verification proof = Verifier.verify(down, Progress.NONE);
        assertThat(proof.passed()).isTrue();
        assertThat(Oracle.journeys(down.routes())).hasSameSizeAs(Oracle.journeys(without.routes()));

        assertThat(down.classes().count()).isEqualTo(without.classes().count());
      }
    }
  }

  private static void assertSame(Topology masked, Function<Topology, Object> job) {
    assertThat(outcome(() -> job.apply(masked)))
        .isEqualTo(outcome(() -> job.apply(rebuilt(masked))));
  }

  private static Object outcome(Supplier<Object> job) {
    try {
      return job.get();
    } catch (BadInputException refusal) {
      return refusal.getMessage();
    }
  }

  private static List<Object> figures(Judgement judgement) {
    Judgement.Load load = judgement.load();
    return List.of(
        judgement.stretch(),
        judgement.valid(),
        judgement.optimal(),
        judgement.neighbourly(),
        judgement.linear(),
        load.busiest(),
        load.evenness(),
        load.meanDisturbed(),
        load.maxDisturbed());
  }

  /** Each node's label and entries, with ports counted among those that are up, as all must be. */
  private static List<String> tables(Routes routes) {
    Topology topology = routes.topology();
    List<String> tables = new ArrayList<>();
    for (int node = 0; node < topology.nodeCount(); node++) {
      List<Integer> up = topology.workingChannels(node).mapToObj(topology::portOut).toList();
      StringBuilder table = new StringBuilder().append(routes.label(node));
      for (IntervalTable.Entry entry : routes.table(node).entries()) {
        List<Integer> ports = entry.ports().ports().map(up::indexOf).boxed().toList();
        assertThat(ports).doesNotContain(-1);
        table.append(" [%d,%d):%s".formatted(entry.from(), entry.to(), ports));
      }
      tables.add(table.toString());
    }
    return tables;
  }
}
