package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Listener;
import frond.emulator.engine.Packet;
import frond.emulator.failure.Failures;
import frond.emulator.failure.Incident;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.PacketSizes;
import frond.emulator.hardware.Spread;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result;
import frond.emulator.traffic.Arrivals;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Pattern;
import frond.emulator.traffic.Patterns;
import frond.emulator.traffic.Permutations;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.ClassScheme;
import frond.plan.testing.RandomPlans;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine follows the plan's answer: its choices, their weights, and tags apart from lanes. */
class ChoicesTest {
  /** Ports 0 and 1 of a lead to b, and ports 2 and 3 of b lead to c. */
  private static final Topology PAIRED = TestTopologies.of("a-b a-b b-c b-c");

  private static Plan sendingAllBy(Topology topology, PortSet... sets) {
    List<IntervalTable> tables = new ArrayList<>();
    for (PortSet set : sets) {
      tables.add(IntervalTable.of(List.of(new IntervalTable.Entry(0, 0, set))));
    }
    Routes routes = new Routes(topology, IntStream.range(0, sets.length).toArray(), tables);
    return Plans.of(routes);
  }

  /** The channels that each packet took. */
  private static List<List<Integer>> paths(Plan plan, long seed, List<Flow> flows) {
    List<List<Integer>> paths = new ArrayList<>();
    Listener follower =
        new Listener() {
          @Override
          public void injected(long time, Packet packet) {
            paths.add(new ArrayList<>());
          }

          @Override
          public void sending(long time, Packet packet, int channel, long arrival) {
            paths.get((int) packet.id()).add(channel);
          }
        };
    Emulator.run(
        plan, Settings.DEFAULT.withSeed(seed), Traffic.flows(flows), follower, Progress.NONE);
    return paths;
  }

  private static final Plan WEIGHTED =
      sendingAllBy(
          PAIRED,
          PortSet.weighted(new int[] {0, 1}, new int[] {3, 1}),
          PortSet.of(2, 3),
          PortSet.of(0));

  @Test
  void flowsSplitByWeightAndEachNodeChoosesApart() {
    List<List<Integer>> paths = paths(WEIGHTED, 1, Collections.nCopies(4000, Flow.of(0, 2, 1)));
    for (int first = 0; first < 2; first++) {
      for (int second = 2; second < 4; second++) {
        List<Integer> path = List.of(PAIRED.channel(0, first), PAIRED.channel(1, second));
        assertThat(Collections.frequency(paths, path) / 4000.0)
            .isCloseTo(first == 0 ? 0.375 : 0.125, within(0.03));
      }
    }
  }

  @Test
  void flowKeepsToOnePathThatTheSeedPicks() {
    List<List<List<Integer>>> bySeed =
        IntStream.range(0, 40)
            .mapToObj(seed -> paths(WEIGHTED, seed, List.of(Flow.of(0, 2, 20))))
            .map(paths -> paths.stream().distinct().toList())
            .toList();
    assertThat(bySeed).allMatch(paths -> paths.size() == 1);
    assertThat(bySeed.stream().distinct()).hasSize(4);
  }

  @Test
  void onlyTheFlowsWhoseChoiceLoopsAreDropped() {
    Plan plan =
        sendingAllBy(TestTopologies.of("a-b b-c"), PortSet.of(0), PortSet.of(0, 1), PortSet.of(0));
    Result result =
        Emulator.run(
            plan,
            Settings.DEFAULT.with(Hardware.DEFAULT.withBufferSizes(1)),
            Traffic.flows(Collections.nCopies(40, Flow.of(0, 2, 10))));
    assertThat(result.deadlocked()).isFalse();
    assertThat(result.drops()).containsOnlyKeys(DropCause.LOOP);
    assertThat(result.flows().stream().map(Result.FlowResult::delivered).distinct())
        .containsExactlyInAnyOrder(0L, 10L);
  }

  @ParameterizedTest
  @EnumSource(names = {"PACKET", "ADAPTIVE"})
  void spreadPacketsOfOneFlowSplitByWeight(Spread spread) {
    Result result =
        Emulator.run(
            WEIGHTED, Settings.DEFAULT.with(spread), Traffic.flows(List.of(Flow.of(0, 2, 400))));
    assertThat(sent(result, PAIRED.channel(0, 0))).isBetween(298L, 302L);
    assertThat(sent(result, PAIRED.channel(1, 2))).isBetween(198L, 202L);
  }

  private static long sent(Result result, int channel) {
    return result.measured().links().get(channel).packets();
  }

  @Test
  void adaptivePacketsAvoidACrowdedPort() {
    // From a to d by b or by c, while b floods its own link to d.
    Plan square = Plans.ecmp(TestTopologies.of("a-b a-c b-d c-d"));
    Traffic crowded =
        Traffic.flows(List.of(Flow.of(0, 3, 2000).withLoad(1.4), Flow.of(1, 3, 4000)));
    Settings adaptive = Settings.DEFAULT.with(Spread.ADAPTIVE);
    int byC = square.topology().channel(0, 1);
    assertThat(sent(Emulator.run(square, adaptive, crowded), byC)).isGreaterThan(1200);
    assertThat(sent(Emulator.run(square, adaptive.with(Spread.PACKET), crowded), byC))
        .isBetween(998L, 1002L);
  }

  @ParameterizedTest
  @EnumSource(Spread.class)
  void deadPortsShareGoesEvenlyToTheRest(Spread spread) {
    Plan three = Plans.ecmp(TestTopologies.of("a-b a-b a-b"));
    Incident cut = new Incident(0, Incident.Change.FAIL, Incident.Part.LINK, 0);
    Settings failing =
        Settings.DEFAULT.with(spread).with(new Failures(List.of(cut), OptionalLong.empty()));
    Result result =
        Emulator.run(three, failing, Traffic.flows(Collections.nCopies(2000, Flow.of(0, 1, 1))));
    assertThat(result.delivered()).isEqualTo(2000);
    assertThat(sent(result, 1)).isBetween(920L, 1080L);
  }

  @Test
  void fatTreeCarriesNearlyAllThatItsHostsCanSend() {
    Plan tree = Plans.ecmp(Topologies.get("fattree:8,4"));
    Pattern permutation = Permutations.random();
    assertThat(accepted(tree, Spread.FLOW, Patterns.uniform())).isGreaterThan(0.8);
    assertThat(accepted(tree, Spread.PACKET, permutation)).isGreaterThan(0.9);
    assertThat(accepted(tree, Spread.ADAPTIVE, permutation)).isGreaterThan(0.9);
    assertThat(accepted(tree, Spread.FLOW, permutation)).isLessThan(0.6);
    assertThat(accepted(tree, Spread.FLOW, permutation.withFlowsPerPair(256))).isGreaterThan(0.8);
  }

  private static double accepted(Plan plan, Spread spread, Pattern pattern) {
    Traffic traffic = new SteadyTraffic(pattern, new Arrivals.Poisson(), 1, 40_000);
    return Emulator.run(plan, Settings.DEFAULT.with(spread), traffic).measured().acceptedLoad();
  }

  /** This also holds the runs that skip the count to their claim that nothing can overtake. */
  @ParameterizedTest
  @EnumSource(Spread.class)
  void reorderingAgreesWithTheOrderOfDeliveries(Spread spread) {
    Random random = new Random(5);
    long total = 0;
    for (int round = 0; round < 60; round++) {
      Map<Long, Long> latest = new HashMap<>();
      long[] late = {0};
      Listener receiver =
          new Listener() {
            @Override
            public void delivered(long time, Packet packet, int node) {
              late[0] += latest.merge(packet.flow(), packet.id(), Math::max) > packet.id() ? 1 : 0;
            }
          };
      Hardware hardware =
          Hardware.DEFAULT
              .with(PacketSizes.IMIX)
              .with(List.of(FlowControl.CREDITS, FlowControl.PFC, FlowControl.LOSSY).get(round % 3))
              .withDelay(round % 2 * Time.MICROSECOND);
      Plan plan = RandomPlans.any(RandomPlans.network(random), random);
      Settings settings = Settings.DEFAULT.with(spread).with(hardware);
      Result result =
          Emulator.run(plan, settings, Traffic.uniform(2, 1500), receiver, Progress.NONE);
      assertThat(result.reordered()).isEqualTo(late[0]);
      total += late[0];
    }
    assertThat(total == 0).isEqualTo(spread == Spread.FLOW);
  }

  @ParameterizedTest
  @EnumSource(names = {"PACKET", "ADAPTIVE"})
  void spreadPacketsAreDroppedAsLoopingOnlyIfNoChoiceLeadsOut(Spread spread) {
    // All choices circle between a and b, so the knot that they make is no deadlock.
    Plan closed = sendingAllBy(PAIRED, PortSet.of(0, 1), PortSet.of(0, 1), PortSet.of(0));
    Settings settings = Settings.DEFAULT.with(spread).with(Hardware.DEFAULT.withBufferSizes(1));
    Result looped = Emulator.run(closed, settings, Traffic.flows(List.of(Flow.of(0, 2, 50))));
    assertThat(looped.drops()).isEqualTo(Map.of(DropCause.LOOP, 50L));

    // On the wheel every packet has a way out, but it is bound to the port that it was given.
    Result knotted = Emulator.run(Plans.wheel(1), settings, Traffic.uniform(4, 100_000));
    assertThat(knotted.deadlocked()).isTrue();
    assertThat(knotted.dropped()).isZero();
  }

  @Test
  void packetKeepsItsTagWhileItsLaneChanges() {
    ClassRule byNode =
        new ClassRule() {
          @Override
          public ClassScheme scheme() {
            return ClassScheme.NONE;
          }

          @Override
          public int count() {
            return 2;
          }

          @Override
          public int firstTag(int source, int label) {
            return 7;
          }

          @Override
          public int lane(int node, int portIn, int portOut, int tag) {
            return (tag + node) % 2;
          }
        };
    List<String> stored = new ArrayList<>();
    Listener follower =
        new Listener() {
          @Override
          public void stored(long time, Packet packet, int held) {
            stored.add(packet.tag() + " in " + packet.buffer().orElseThrow().lane());
          }
        };
    Plan line = Plans.shortest("line:4");
    Traffic one = Traffic.flows(List.of(Flow.of(0, 3, 1)));
    Emulator.run(
        line.withClasses(line.buffers(), byNode), Settings.DEFAULT, one, follower, Progress.NONE);
    assertThat(stored).containsExactly("7 in 1", "7 in 0", "7 in 1");
  }
}
