package frond.emulator.provoke;

import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.Emulator;
import frond.emulator.Settings;
import frond.emulator.engine.Knot;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Hardware.Arbitration;
import frond.emulator.result.Result;
import frond.emulator.traffic.Traffic;
import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The verifier, the emulator and an exhaustive search must tell the same story. */
class SafetyTest {
  private static final Hardware SMALLEST = Hardware.DEFAULT.withBufferSizes(1);
  private static final List<Scheme> SCHEMES = List.of(Scheme.SHORTEST, Scheme.COMPACT, Scheme.ILS);

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aPlanProvedFreeNeverDeadlocks(int seed) {
    Random random = new Random(seed);
    Topology topology =
        TestTopologies.connected(random, 6 + random.nextInt(20), 3 + random.nextInt(20));
    RoutingRequest routing = RoutingRequest.of(SCHEMES.get(seed % SCHEMES.size())).withEffort(0);
    Hardware hardware =
        SMALLEST
            .with(random.nextInt(4) == 0 ? FlowControl.PFC : FlowControl.CREDITS)
            .with(List.of(Arbitration.values()).get(random.nextInt(Arbitration.values().length)))
            .withDelay(random.nextBoolean() ? 0 : 3_000_000);
    Settings settings = Settings.DEFAULT.withSeed(seed).with(hardware);
    for (BufferModel buffers : BufferModel.values()) {
      ClassRequest fewest = ClassRequest.DEFAULT.withBuffers(buffers);
      Traffic hostile = hostileTraffic(topology, routing, fewest, settings);
      for (ClassRequest request :
          List.of(
              fewest,
              fewest.withMaxClasses(buffers == BufferModel.LINK ? 1 : 2),
              fewest.withScheme(ClassScheme.STRUCTURED),
              fewest.withScheme(ClassScheme.HOPS),
              fewest.withScheme(ClassScheme.DESTINATION))) {
        Plan plan = Planner.plan(topology, routing, request, Progress.NONE);
        assertThat(Verifier.verify(plan, Progress.NONE).passed()).isTrue();
        for (Traffic traffic : List.of(Traffic.uniform(4, 4000), hostile)) {
          assertThat(Emulator.run(plan, settings, traffic).deliveredAll())
              .as("%s", request)
              .isTrue();
        }
      }
    }
  }

  /** What deadlocks the network without classes, if anything does. */
  private static Traffic hostileTraffic(
      Topology topology, RoutingRequest routing, ClassRequest classes, Settings settings) {
    Plan bare =
        Planner.plan(topology, routing, classes.withScheme(ClassScheme.NONE), Progress.NONE);
    return Provoker.provoke(bare, settings, Progress.NONE) instanceof Provocation.Deadlock found
        ? Traffic.flows(found.flows())
        : Traffic.uniform(1, 1000);
  }

  @ParameterizedTest
  @CsvSource({
    "a-b, NODE, 2",
    "a-b b-c, NODE, 2",
    "a-b b-c c-a, NODE, 2",
    "a>b b>c c>a, NODE, 2",
    "a-b b-c c-d d-a, NODE, 1",
    "a-b b-c c-d, LINK, 2",
    "a>b b>c c>a, LINK, 2",
    "a>b b>c c>d d>a, LINK, 2",
    "a-b b-c c-d d-a, LINK, 1",
    "a-b b-c c-d d-e e-a, LINK, 1",
    "a-b b-c c-d d-a a-c, LINK, 1",
    "a-b b>c c>a c-d, LINK, 1"
  })
  void anExhaustiveSearchAgrees(String links, BufferModel buffers, int mostLevels) {
    ClassRequest request = ClassRequest.DEFAULT.withBuffers(buffers);
    RoutingRequest routing = RoutingRequest.of(Scheme.SHORTEST);
    Plan safe = Planner.plan(TestTopologies.of(links), routing, request, Progress.NONE);
    List<ClassRule> rules = new ArrayList<>(List.of(safe.classes()));
    for (int levels = 1; levels <= mostLevels; levels++) {
      rules.addAll(List.of(new ClassRule.Hops(levels), new ClassRule.Structured(levels)));
    }
    for (ClassRule rule : rules) {
      Plan plan = safe.withClasses(buffers, rule);
      Set<Set<Buffer>> stuckSets = new StateSpace(plan).stuckSets();
      boolean free = Verifier.verify(plan, Progress.NONE).deadlockFree();
      List<Knot> knots = knotsOf(plan);

      assertThat(stuckSets.isEmpty()).as("the search, under %s", rule).isEqualTo(free);
      assertThat(knots.isEmpty()).as("the emulator, under %s", rule).isEqualTo(free);
      for (Knot knot : knots) {
        Set<Buffer> knotted = new HashSet<>();
        knot.buffers().forEach(stuck -> knotted.add(stuck.buffer()));
        assertThat(stuckSets).contains(knotted);
      }
    }
  }

  private static List<Knot> knotsOf(Plan plan) {
    Settings settings = Settings.DEFAULT.with(SMALLEST);
    List<Result> runs = new ArrayList<>();
    for (int seed = 0; seed < 5; seed++) {
      runs.add(Emulator.run(plan, settings.withSeed(seed), Traffic.uniform(1, 3000)));
    }
    if (Provoker.provoke(plan, settings, Progress.NONE) instanceof Provocation.Deadlock found) {
      runs.add(found.result());
    }
    return runs.stream().map(Result::knot).flatMap(Optional::stream).toList();
  }
}
