package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.emulator.engine.Listener;
import frond.emulator.engine.Packet;
import frond.emulator.failure.Failures;
import frond.emulator.failure.Incident;
import frond.emulator.hardware.Spread;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result;
import frond.emulator.traffic.Collective;
import frond.emulator.traffic.CollectiveTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.topologies.Topologies;
import frond.topologies.model.Link;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CollectiveTest {
  private static final long PACKET_TIME = 1200 * Time.NANOSECOND;
  private static final Plan STAR = Plans.shortest(TestTopologies.of("s-H1 s-H2 s-H3 s-H4 s-H5"));

  /** A message of n packets crosses two links in n + 1 packet times, and no two messages meet. */
  @ParameterizedTest
  @CsvSource({"SHIFT,15000,4", "ALL_REDUCE,75000,8"})
  void eachStepWaitsForTheLast(Collective collective, long bytes, int steps) {
    Result result = Emulator.run(STAR, Settings.DEFAULT, CollectiveTraffic.of(collective, bytes));
    assertThat(result.delivered()).isEqualTo(5L * steps * 10);
    assertThat(result.completionTime()).hasValue(11L * steps * PACKET_TIME);
  }

  @ParameterizedTest
  @EnumSource(Collective.class)
  void noRankSendsBeforeWhatItWaitsForHasArrived(Collective collective) {
    Plan plan = Plans.ecmp(Topologies.get("fattree:4,2"));
    int[] sent = new int[plan.topology().nodeCount()];
    int[] received = new int[sent.length];
    int[] hosts = plan.topology().endpoints();
    int each = collective == Collective.SHIFT ? 32 : 2;
    Listener checker =
        new Listener() {
          @Override
          public void injected(long time, Packet packet) {
            int step = sent[packet.source()]++ / each;
            int least =
                collective == Collective.SHIFT
                    ? Arrays.stream(hosts).map(host -> received[host]).min().orElseThrow()
                    : received[packet.source()];
            assertThat(least).isGreaterThanOrEqualTo(step * each);
          }

          @Override
          public void delivered(long time, Packet packet, int node) {
            received[node]++;
          }
        };
    Traffic traffic = CollectiveTraffic.of(collective, 48_000);
    Result result =
        Emulator.run(plan, Settings.DEFAULT.with(Spread.PACKET), traffic, checker, Progress.NONE);
    assertThat(result.delivered()).isEqualTo(16L * each * collective.steps(16));
    assertThat(result.completionTime()).hasValue(result.endTime());
  }

  @ParameterizedTest
  @CsvSource({"1003,true", "7,false"})
  void numberOfPacketsSizesTheMessages(long packets, boolean enough) {
    Traffic traffic =
        new CollectiveTraffic(
            Collective.SHIFT, OptionalLong.empty(), 1, OptionalDouble.empty(), packets);
    Result result = Emulator.run(STAR, Settings.DEFAULT, traffic);
    assertThat(result.delivered()).isEqualTo(packets);
    assertThat(result.completionTime().isPresent()).isEqualTo(enough);
  }

  @ParameterizedTest
  @EnumSource(Collective.class)
  void lostPacketEndsTheRunWithoutACompletionTime(Collective collective) {
    Incident cut = new Incident(15 * PACKET_TIME, Incident.Change.FAIL, Incident.Part.LINK, 0);
    Settings settings = Settings.DEFAULT.with(new Failures(List.of(cut), OptionalLong.empty()));
    Result result = Emulator.run(STAR, settings, CollectiveTraffic.of(collective, 75_000));
    assertThat(result.dropped()).isPositive();
    assertThat(result.inFlight()).isZero();
    assertThat(result.completionTime()).isEmpty();
  }

  @Test
  void networkInPiecesIsRefused() {
    Plan pieces = Plans.shortest(TestTopologies.of("a-b c-d"));
    assertThatThrownBy(
            () -> Emulator.run(pieces, Settings.DEFAULT, CollectiveTraffic.of(Collective.SHIFT, 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no way from 'a' to 'c'");
  }

  /**
   * Of 16 hosts in a ring, 8 send within their rack, 4 within their pod, and 4 through the core.
   */
  @Test
  void ranksFollowRacksAndPodsWhateverTheNamesAndTheOrder() {
    Topology tree = Topologies.get("fattree:4,2");
    Random random = new Random(3);
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, tree.nodeCount()).boxed().toList());
    Collections.shuffle(numbers, random);
    List<String> links = new ArrayList<>();
    for (Link link : tree.links()) {
      links.add(
          IntStream.of(link.a().node(), link.b().node())
              .mapToObj(node -> (tree.isHost(node) ? "H" : "s") + numbers.get(node))
              .collect(Collectors.joining("-")));
    }
    Set<Set<String>> rings = new HashSet<>();
    for (int round = 0; round < 3; round++) {
      Collections.shuffle(links, random);
      Topology shuffled = TestTopologies.of(String.join(" ", links));
      Set<String> ring = new HashSet<>();
      Listener follower =
          new Listener() {
            @Override
            public void injected(long time, Packet packet) {
              ring.add(
                  shuffled.nodeName(packet.source()) + shuffled.nodeName(packet.destination()));
            }
          };
      Traffic traffic = CollectiveTraffic.of(Collective.ALL_REDUCE, 1);
      Result result =
          Emulator.run(
              Plans.shortest(shuffled), Settings.DEFAULT, traffic, follower, Progress.NONE);
      assertThat(result.meanHops()).isEqualTo((8 * 2 + 4 * 4 + 4 * 6) / 16.0);
      rings.add(ring);
    }
    assertThat(rings).hasSize(1);
  }
}
