package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.engine.DropCause;
import frond.emulator.failure.Failures;
import frond.emulator.failure.Incident;
import frond.emulator.failure.Incident.Change;
import frond.emulator.failure.Incident.Part;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Traffic;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.routing.planner.Planner;
import frond.routing.planner.Repair;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Packets lost to bad tables and to failures. */
class LossTest {
  /** One packet every 12 us, for 12 ms. */
  private static final Traffic PACED = Traffic.flows(List.of(Flow.of(0, 2, 1000).withLoad(0.1)));

  private static final long FAILS_AT = 1206 * Time.MICROSECOND;

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @Test
  void badTablesEndAsCountedDrops() {
    Topology star = TestTopologies.of("Ha-s Hb-s Hc-s");
    Traffic flow = Traffic.flows(List.of(Flow.of(0, 3, 50)));
    assertThat(
            Emulator.run(
                    Plans.byPorts(star, (node, to) -> node == 1 ? IntervalTable.NO_PORT : 0),
                    Settings.DEFAULT,
                    flow)
                .drops())
        .isEqualTo(Map.of(DropCause.NO_ROUTE, 50L));
    assertThat(
            Emulator.run(
                    Plans.byPorts(star, (node, to) -> node == 1 ? 1 : 0), Settings.DEFAULT, flow)
                .drops())
        .isEqualTo(Map.of(DropCause.WRONG_HOST, 50L));
  }

  @ParameterizedTest
  @EnumSource
  void loopThatFillsItsBuffersStillEndsAsDrops(BufferModel buffers) {
    Plan bouncing = Plans.byPorts(Topologies.get("line:40"), (node, to) -> 0);
    Plan plan = bouncing.withClasses(buffers, bouncing.classes());
    Result result =
        Emulator.run(plan, Settings.DEFAULT, Traffic.flows(List.of(Flow.of(5, 9, 2000))));
    assertThat(result.drops()).isEqualTo(Map.of(DropCause.LOOP, 2000L));
  }

  private static Result run(
      Plan plan, Optional<Long> rerouteAfter, Traffic traffic, Incident... incidents) {
    Failures failures =
        new Failures(
            List.of(incidents),
            rerouteAfter.map(
                delay ->
                    new Failures.Rerouting(
                        delay,
                        down ->
                            Plans.withClasses(
                                Plans.shortest(plan.topology().withoutLinks(down)),
                                BufferModel.LINK,
                                ClassScheme.HOPS))));
    return Emulator.run(plan, Settings.DEFAULT.with(failures), traffic);
  }

  @Test
  void failedLinkLosesPacketsUntilRepairOrRerouting() {
    Plan ring = Plans.withClasses(Plans.shortest("ring:8"), BufferModel.LINK, ClassScheme.HOPS);
    Incident cut = new Incident(FAILS_AT, Change.FAIL, Part.LINK, 1);
    Incident mended = new Incident(FAILS_AT + 240 * Time.MICROSECOND, Change.REPAIR, Part.LINK, 1);

    assertThat(run(ring, Optional.empty(), PACED, cut).delivered()).isEqualTo(101);
    assertThat(run(ring, Optional.empty(), PACED, cut, mended).drops())
        .isEqualTo(Map.of(DropCause.LINK_DOWN, 20L));

    Result rerouted = run(ring, Optional.of(120 * Time.MICROSECOND), PACED, cut);
    assertThat(rerouted.drops()).isEqualTo(Map.of(DropCause.LINK_DOWN, 10L));
    assertThat(rerouted.packetHops()).isEqualTo(101 * 2 + 10 + 889 * 6);
  }

  @Test
  void packetsForDeadSwitchHaveNoRouteAfterRerouting() {
    Incident crash = new Incident(FAILS_AT, Change.FAIL, Part.SWITCH, 2);
    assertThat(
            run(Plans.shortest("ring:8"), Optional.of(120 * Time.MICROSECOND), PACED, crash)
                .drops())
        .isEqualTo(Map.of(DropCause.SWITCH_DOWN, 10L, DropCause.NO_ROUTE, 889L));
  }

  @Test
  void knotIsReportedThoughLaterFailureWouldUndoIt() {
    Incident late = new Incident(Time.SECOND, Change.FAIL, Part.SWITCH, 0);
    assertThat(
            run(Plans.shortest("ring:9"), Optional.empty(), Traffic.uniform(1, 10_000), late)
                .deadlocked())
        .isTrue();
  }

  /** A credit that a failure lost for good would leave packets standing, which throws. */
  @ParameterizedTest
  @MethodSource("seeds")
  void failuresLoseNoBufferAndCauseNoDeadlock(int seed) {
    Random random = new Random(seed * 7907L);
    Topology topology =
        TestTopologies.connected(random, 5 + random.nextInt(12), random.nextInt(10));
    ClassRequest classes =
        ClassRequest.DEFAULT.withBuffers(
            random.nextBoolean() ? BufferModel.LINK : BufferModel.NODE);
    Plan plan =
        Planner.plan(topology, RoutingRequest.DEFAULT.withEffort(0), classes, Progress.NONE);
    int link = random.nextInt(topology.linkCount());
    List<Incident> incidents = new ArrayList<>();
    for (int flap = 0; flap < 6; flap++) {
      long time = (40L * flap + random.nextInt(40)) * Time.MICROSECOND;
      incidents.add(
          new Incident(time, flap % 2 == 0 ? Change.FAIL : Change.REPAIR, Part.LINK, link));
    }
    Failures.Rerouting rerouting =
        new Failures.Rerouting(
            5 * Time.MICROSECOND,
            down -> Repair.of(plan, down, RoutingRequest.DEFAULT, classes, Progress.NONE));
    Hardware hardware =
        Hardware.DEFAULT
            .withBufferSizes(1)
            .withDelay(random.nextInt(3) * Time.MICROSECOND)
            .with(random.nextBoolean() ? FlowControl.CREDITS : FlowControl.PFC);

    Failures flapping = new Failures(incidents, Optional.empty());
    Failures rerouted = new Failures(incidents, Optional.of(rerouting));

    for (Failures failures : List.of(flapping, rerouted)) {
      Result result =
          Emulator.run(
              plan, Settings.DEFAULT.with(hardware).with(failures), Traffic.uniform(1, 2000));
      assertThat(result.delivered() + result.dropped()).isEqualTo(2000);
      assertThat(result.drops().keySet()).isSubsetOf(DropCause.LINK_DOWN, DropCause.NO_ROUTE);
    }
  }
}
