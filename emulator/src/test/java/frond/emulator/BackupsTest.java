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
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Protection;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.routing.planner.Planner;
import frond.topologies.Topologies;
import frond.topologies.model.Bridges;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Switches that mend a failure by themselves. */
class BackupsTest {
  private static final ClassRequest PROTECTED =
      ClassRequest.DEFAULT.withProtection(Protection.LINKS);
  private static final long FAILS_AT = 60 * Time.MICROSECOND;

  private static Plan plan(Topology topology, Scheme scheme, ClassRequest classes) {
    return Planner.plan(topology, RoutingRequest.of(scheme).withEffort(0), classes, Progress.NONE);
  }

  private static Incident cut(int link) {
    return new Incident(FAILS_AT, Change.FAIL, Part.LINK, link);
  }

  private static Settings pfc(OptionalLong rerouteAfter, Incident... incidents) {
    return Settings.DEFAULT
        .with(Hardware.DEFAULT.withDelay(Time.MICROSECOND).with(FlowControl.PFC))
        .with(new Failures(List.of(incidents), rerouteAfter));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "fattree:4,2 ECMP LINK FEWEST",
        "fattree:4,2 BALANCED LINK FEWEST",
        "fattree:4,2 COMPACT NODE FEWEST",
        "torus:5x5 COMPACT LINK FEWEST",
        "torus:4x4 BALANCED LINK STRUCTURED"
      })
  void fullLoadLosesOnlyWhatWasOnOrQueuedForTheLink(
      String network, Scheme scheme, BufferModel buffers, ClassScheme classes) {
    Plan plan =
        plan(Topologies.get(network), scheme, PROTECTED.withBuffers(buffers).withScheme(classes));
    Topology topology = plan.topology();
    long dropped = 0;
    for (int link = 0; link < topology.linkCount(); link += 3) {
      if (Bridges.of(topology).get(link)) {
        continue;
      }
      List<Integer> ends =
          List.of(topology.links().get(link).a().node(), topology.links().get(link).b().node());
      Listener watch =
          new Listener() {
            @Override
            public void dropped(long time, Packet packet, int node, DropCause cause) {
              assertThat(cause).isEqualTo(DropCause.LINK_DOWN);
              assertThat(node).isIn(ends);
              // One that was on the wire counts as lost when it would have arrived.
              assertThat(time).isBetween(FAILS_AT, FAILS_AT + 3 * Time.MICROSECOND);
            }
          };
      OptionalLong reroute = link % 2 == 0 ? OptionalLong.empty() : OptionalLong.of(FAILS_AT);

      Result result =
          Emulator.run(
              plan, pfc(reroute, cut(link)), Traffic.uniform(1, 4000), watch, Progress.NONE);

      assertThat(result.delivered() + result.dropped()).isEqualTo(4000);
      assertThat(result.endTime()).isGreaterThan(3 * FAILS_AT);
      dropped += result.dropped();
    }
    assertThat(dropped).isPositive();
  }

  /** Past 2 hops the packets turn back and take 6 more, which is more than the ring has nodes. */
  @Test
  void backupsServeAtOnceAndNewTablesLater() {
    Plan ring = plan(Topologies.get("ring:7"), Scheme.COMPACT, PROTECTED);
    Traffic paced = Traffic.flows(List.of(Flow.of(0, 3, 100).withLoad(0.1))); // one every 12 us
    Incident cut = new Incident(0, Change.FAIL, Part.LINK, 2);
    Failures failure = new Failures(List.of(cut), OptionalLong.of(114 * Time.MICROSECOND));

    Result result = Emulator.run(ring, Settings.DEFAULT.with(failure), paced);

    assertThat(result.delivered()).isEqualTo(100);
    assertThat(result.packetHops()).isEqualTo(10 * 8 + 90 * 4);
  }

  @Test
  void packetsForACutOffDestinationAreDropped() {
    Plan plan = plan(TestTopologies.of("a-b b-c c-a c-d"), Scheme.COMPACT, PROTECTED);
    Incident cut = new Incident(0, Change.FAIL, Part.LINK, 3);

    Result result =
        Emulator.run(
            plan, pfc(OptionalLong.empty(), cut), Traffic.flows(List.of(Flow.of(0, 3, 50))));

    assertThat(result.drops()).isEqualTo(Map.of(DropCause.LINK_DOWN, 50L));
  }

  @Test
  void flappingLinkCausesNoDeadlockInTheSmallestBuffers() {
    Random random = new Random(1);
    for (int run = 0; run < 30; run++) {
      Topology topology =
          TestTopologies.connected(random, 5 + random.nextInt(10), 1 + random.nextInt(8));
      int link = random.nextInt(topology.linkCount());
      List<Incident> flaps = new ArrayList<>();
      for (int flap = 0; flap < 6; flap++) {
        long time = (40L * flap + random.nextInt(40)) * Time.MICROSECOND;
        flaps.add(new Incident(time, flap % 2 == 0 ? Change.FAIL : Change.REPAIR, Part.LINK, link));
      }
      OptionalLong reroute =
          run % 2 == 0 ? OptionalLong.empty() : OptionalLong.of(10 * Time.MICROSECOND);
      Settings settings =
          Settings.DEFAULT
              .with(Hardware.DEFAULT.withBufferSizes(1))
              .with(new Failures(flaps, reroute));

      Result result =
          Emulator.run(
              plan(topology, Scheme.COMPACT, PROTECTED), settings, Traffic.uniform(1, 2000));

      assertThat(result.delivered() + result.dropped()).isEqualTo(2000);
      assertThat(result.drops()).doesNotContainKey(DropCause.LOOP);
    }
  }
}
