package frond.emulator.provoke;

import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.Emulator;
import frond.emulator.Plans;
import frond.emulator.Settings;
import frond.emulator.engine.Knot;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Spread;
import frond.emulator.provoke.Provocation.Deadlock;
import frond.emulator.provoke.Provocation.NoCycle;
import frond.emulator.provoke.Provocation.NotClosed;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.verify.Verifier;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.SharedData;
import frond.topologies.testing.TestTopologies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ProvokerIT {
  private static final Hardware SMALL = Hardware.DEFAULT.withBufferSizes(2);

  private static Plan oneClass(Topology topology, BufferModel buffers) {
    ClassRequest none = ClassRequest.DEFAULT.withScheme(ClassScheme.NONE).withBuffers(buffers);
    return Planner.plan(topology, RoutingRequest.DEFAULT.withEffort(0), none, Progress.NONE);
  }

  private static Provocation provoke(Plan plan, Hardware hardware) {
    return Provoker.provoke(plan, Settings.DEFAULT.with(hardware), Progress.NONE);
  }

  /** Asserts that the flows deadlock an empty network when they are run again. */
  private static Deadlock replayed(Provocation provocation, Plan plan, Hardware hardware) {
    assertThat(provocation).as(plan.topology().name()).isInstanceOf(Deadlock.class);
    Deadlock found = (Deadlock) provocation;
    assertThat(found.flows())
        .allMatch(flow -> plan.topology().isEndpoint(flow.source()))
        .allMatch(flow -> plan.topology().isEndpoint(flow.destination()));
    assertThat(
            Emulator.run(plan, Settings.DEFAULT.with(hardware), Traffic.flows(found.flows()))
                .knot())
        .isPresent()
        .isEqualTo(found.result().knot());
    return found;
  }

  @ParameterizedTest
  @CsvSource({
    "line:2,NODE,DIRECT",
    "ring:9,NODE,DIRECT",
    "ring:9,LINK,INDIRECT",
    "torus:6x6,LINK,INDIRECT"
  })
  void closesTheTextbookCyclesWithAFewFlows(String spec, BufferModel buffers, Knot.Kind kind) {
    Plan plan = oneClass(Topologies.get(spec), buffers);
    for (Hardware hardware :
        List.of(Hardware.DEFAULT, SMALL, Hardware.DEFAULT.with(FlowControl.PFC))) {
      Deadlock found = replayed(provoke(plan, hardware), plan, hardware);
      assertThat(found.result().knot().orElseThrow().kind()).isEqualTo(kind);
      assertThat(found.flows()).hasSizeLessThanOrEqualTo(9);
    }
  }

  @ParameterizedTest
  @EnumSource(BufferModel.class)
  void injectsAtHostsWhereThereAreHosts(BufferModel buffers) {
    Topology ring =
        TestTopologies.of("a-b b-c c-d d-e e-f f-g g-a H1-a H2-b H3-c H4-d H5-e H6-f H7-g");
    Plan plan = oneClass(ring, buffers);
    replayed(provoke(plan, Hardware.DEFAULT), plan, Hardware.DEFAULT);
  }

  @ParameterizedTest
  @EnumSource(Spread.class)
  void closesACycleThatOnlySomeChoicesMake(Spread spread) {
    Settings settings = Settings.DEFAULT.with(spread).with(SMALL);
    for (Plan plan : List.of(Plans.ecmp(Topologies.get("mesh:3x3")), Plans.wheel(1))) {
      Provocation found = Provoker.provoke(plan, settings, Progress.NONE);
      assertThat(found).isInstanceOf(Deadlock.class);
      Traffic flows = Traffic.flows(((Deadlock) found).flows());
      assertThat(Emulator.run(plan, settings.withSeed(99), flows).deadlocked()).isTrue();
    }
  }

  @Test
  void aSafePlanHasNoCycle() {
    assertThat(provoke(Planner.plan(Topologies.get("ring:9")), SMALL)).isInstanceOf(NoCycle.class);
  }

  @Test
  void claimsNoDeadlockWhereFairArbitrationKeepsACycleOpen() {
    Plan plan = oneClass(Topologies.get("ring:5"), BufferModel.LINK);
    NotClosed open = (NotClosed) provoke(plan, Hardware.DEFAULT);
    replayed(open.withSmallestBuffers().orElseThrow(), plan, Hardware.DEFAULT.withBufferSizes(1));
  }

  @Test
  void aLossyNetworkCannotBeDeadlocked() {
    Plan plan = oneClass(Topologies.get("ring:9"), BufferModel.LINK);
    NotClosed open = (NotClosed) provoke(plan, SMALL.with(FlowControl.LOSSY));
    assertThat(open.withSmallestBuffers()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(BufferModel.class)
  void closesACycleOfEachZooNetworkThatHasOne(BufferModel buffers) throws IOException {
    try (Stream<Path> files = Files.list(SharedData.path("topologies/zoo-gml"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".gml")).sorted().toList()) {
        Plan plan = oneClass(Topologies.get(file.toString()), buffers);
        if (!Verifier.verify(plan, Progress.NONE).deadlockFree()) {
          replayed(provoke(plan, SMALL), plan, SMALL);
        }
      }
    }
  }
}
