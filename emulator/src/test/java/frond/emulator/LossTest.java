package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Listener;
import frond.emulator.engine.Packet;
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
import frond.plan.request.Scheme;
import frond.routing.planner.FailureCheck;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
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
      Plan plan, OptionalLong rerouteAfter, Traffic traffic, Incident... incidents) {
    return Emulator.run(
        plan, Settings.DEFAULT.with(new Failures(List.of(incidents), rerouteAfter)), traffic);
  }

  @Test
  void failedLinkLosesPacketsUntilRepairOrRerouting() {
    Plan ring = Plans.withClasses(Plans.shortest("ring:8"), BufferModel.LINK, ClassScheme.HOPS);
    Incident cut = new Incident(FAILS_AT, Change.FAIL, Part.LINK, 1);
    Incident mended = new Incident(FAILS_AT + 240 * Time.MICROSECOND, Change.REPAIR, Part.LINK, 1);

    assertThat(run(ring, OptionalLong.empty(), PACED, cut).delivered()).isEqualTo(101);
    assertThat(run(ring, OptionalLong.empty(), PACED, cut, mended).drops())
        .isEqualTo(Map.of(DropCause.LINK_DOWN, 20L));

    Result rerouted = run(ring, OptionalLong.of(120 * Time.MICROSECOND), PACED, cut);
    assertThat(rerouted.drops()).isEqualTo(Map.of(DropCause.LINK_DOWN, 10L));
    assertThat(rerouted.packetHops()).isEqualTo(101 * 2 + 10 + 889 * 6);
  }

  @Test
  void packetsForDeadSwitchHaveNoRouteAfterRerouting() {
    Incident crash = new Incident(FAILS_AT, Change.FAIL, Part.SWITCH, 2);
    assertThat(
            run(Plans.shortest("ring:8"), OptionalLong.of(120 * Time.MICROSECOND), PACED, crash)
                .drops())
        .isEqualTo(Map.of(DropCause.SWITCH_DOWN, 10L, DropCause.NO_ROUTE, 889L));
  }

  @Test
  void knotIsReportedThoughLaterFailureWouldUndoIt() {
    Incident late = new Incident(Time.SECOND, Change.FAIL, Part.SWITCH, 0);
    assertThat(
            run(Plans.shortest("ring:9"), OptionalLong.empty(), Traffic.uniform(1, 10_000), late)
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
        seed % 2 == 0
            ? ClassRequest.DEFAULT.withMaxClasses(1)
            : ClassRequest.DEFAULT.withBuffers(
                random.nextBoolean() ? BufferModel.LINK : BufferModel.NODE);
    Plan plan =
        Planner.plan(topology, RoutingRequest.DEFAULT.withEffort(0), classes, Progress.NONE);
    int[] links = random.ints(3, 0, topology.linkCount()).toArray();
    List<Incident> incidents = new ArrayList<>();
    for (int flap = 0; flap < 6; flap++) {
      long time = (40L * flap + random.nextInt(40)) * Time.MICROSECOND;
      incidents.add(
          new Incident(time, flap < 3 ? Change.FAIL : Change.REPAIR, Part.LINK, links[flap % 3]));
    }
    Hardware hardware =
        Hardware.DEFAULT
            .withBufferSizes(1)
            .withDelay(random.nextInt(3) * Time.MICROSECOND)
            .with(random.nextBoolean() ? FlowControl.CREDITS : FlowControl.PFC);

    Failures flapping = new Failures(incidents, OptionalLong.empty());
    Failures rerouted = new Failures(incidents, OptionalLong.of(5 * Time.MICROSECOND));

    for (Failures failures : List.of(flapping, rerouted)) {
      Result result =
          Emulator.run(
              plan, Settings.DEFAULT.with(hardware).with(failures), Traffic.uniform(1, 2000));
      assertThat(result.delivered() + result.dropped()).isEqualTo(2000);
      assertThat(result.drops().keySet()).isSubsetOf(DropCause.LINK_DOWN, DropCause.NO_ROUTE);
    }
  }

  @Test
  void oldPacketsDrainFirstWhereTheyCouldDeadlockBesideTheNew() {
    Plan plan =
        Planner.plan(
            Topologies.get("random-regular:16,3,1"),
            RoutingRequest.of(Scheme.COMPACT),
            ClassRequest.DEFAULT.withMaxClasses(1),
            Progress.NONE);
    int link =
        FailureCheck.ofEachLink(plan, Progress.NONE).stream()
            .filter(outcome -> !outcome.passed())
            .findFirst()
            .orElseThrow()
            .number();
    Failures failure =
        new Failures(
            List.of(new Incident(FAILS_AT, Change.FAIL, Part.LINK, link)), OptionalLong.of(1));
    long[] lastOldDelivery = {0};
    long[] firstNewSending = {Time.NEVER};
    Set<Long> fresh = new HashSet<>();
    Listener watch =
        new Listener() {
          @Override
          public void injected(long time, Packet packet) {
            if (time > FAILS_AT) {
              fresh.add(packet.id());
            }
          }

          @Override
          public void sending(long time, Packet packet, int channel, long arrival) {
            if (fresh.contains(packet.id())) {
              firstNewSending[0] = Math.min(firstNewSending[0], time);
            }
          }

          @Override
          public void delivered(long time, Packet packet, int node) {
            if (!fresh.contains(packet.id())) {
              lastOldDelivery[0] = time;
            }
          }
        };
    Result result =
        Emulator.run(
            plan, Settings.DEFAULT.with(failure), Traffic.uniform(1, 40_000), watch, Progress.NONE);
    assertThat(result.delivered() + result.dropped()).isEqualTo(40_000);
    assertThat(lastOldDelivery[0]).isBetween(FAILS_AT + 1, firstNewSending[0]);
  }
}
