package frond.emulator.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import frond.emulator.Emulator;
import frond.emulator.Plans;
import frond.emulator.Settings;
import frond.emulator.engine.Listener;
import frond.emulator.engine.Packet;
import frond.emulator.result.Result;
import frond.topologies.Topologies;
import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TrafficTest {
  /** How many packets each "source>destination" injects at a light load. */
  private static Map<String, Double> pairs(Topology topology, Pattern pattern, long packets) {
    Map<String, Double> counts = new TreeMap<>();
    Listener counter =
        new Listener() {
          @Override
          public void injected(long time, Packet packet) {
            String pair =
                topology.nodeName(packet.source()) + ">" + topology.nodeName(packet.destination());
            counts.merge(pair, 1.0, Double::sum);
          }
        };
    Traffic traffic = new SteadyTraffic(pattern, new Arrivals.Poisson(), 0.01, packets);
    Result result =
        Emulator.run(Plans.shortest(topology), Settings.DEFAULT, traffic, counter, Progress.NONE);
    assertThat(result.delivered()).isEqualTo(packets);
    return counts;
  }

  private static Map<String, Double> pairs(String spec, Pattern pattern) {
    return pairs(Topologies.get(spec), pattern, 20_000);
  }

  @Test
  void permutationsGiveEachNodeItsPartner() {
    assertThat(pairs("mesh:3x3", Permutations.transpose()))
        .containsOnlyKeys("1>3", "3>1", "2>6", "6>2", "5>7", "7>5");
    assertThat(pairs("hypercube:2", Permutations.bitComplement()))
        .containsOnlyKeys("0>3", "3>0", "1>2", "2>1");
    assertThat(pairs("ring:9", Permutations.tornado())).hasSize(9).containsKeys("0>4", "7>2");
    assertThat(pairs("torus:4x8", Permutations.tornado())).hasSize(32).containsKeys("0>11", "31>2");
  }

  @Test
  void randomPermutationStaysWithinComponents() {
    Map<String, Double> pairs =
        pairs(TestTopologies.of("a-b c-d b-e e-f lone"), Permutations.random(), 1000);
    assertThat(pairs).hasSize(6).containsKeys("c>d", "d>c");
    assertThat(pairs.keySet().stream().map(pair -> pair.substring(2))).doesNotHaveDuplicates();
  }

  @Test
  void uniformTrafficIsEvenAmongConnectedEndpoints() {
    Map<String, Double> pairs =
        pairs(TestTopologies.of("a-b b>c x-y lone"), Patterns.uniform(), 40_000);
    assertThat(pairs).containsOnlyKeys("a>b", "a>c", "b>a", "b>c", "x>y", "y>x");
    assertThat(pairs.get("a>c")).isCloseTo(5000, withinPercentage(5));
    assertThat(pairs(TestTopologies.of("Ha-s Hb-s Hb-t Hc-t"), Patterns.uniform(), 500))
        .containsOnlyKeys("Ha>Hb", "Hb>Ha", "Hb>Hc", "Hc>Hb");
  }

  @Test
  void allToAllSendsEachPairOnePacketEachRound() {
    Topology mesh = Topologies.get("mesh:3x3");
    assertThat(Patterns.pairs(mesh)).isEqualTo(72);
    assertThat(pairs(mesh, Patterns.allToAll(), 3 * 72).values()).hasSize(72).containsOnly(3.0);
  }

  @Test
  void hotspotAndIncastFavourTheirTarget() {
    Map<String, Double> hot = pairs("ring:5", Patterns.hotspot(2, 0.5));
    assertThat(hot.get("0>2")).isCloseTo(4000 * (0.5 + 0.5 / 4), withinPercentage(8));
    assertThat(pairs("ring:9", Patterns.incast(2, OptionalInt.of(3))).keySet())
        .hasSize(3)
        .allMatch(pair -> pair.endsWith(">2"));
  }

  @Test
  void demandsSetEachPairsShare() {
    Demands demands =
        new Demands(List.of(new Demand(0, 1, 1), new Demand(0, 2, 6), new Demand(3, 1, 3)));
    Map<String, Double> pairs = pairs("ring:5", Patterns.demands(demands));
    assertThat(pairs).hasSize(3);
    assertThat(pairs.get("0>2")).isCloseTo(12_000, withinPercentage(3));
    assertThat(pairs.get("3>1")).isCloseTo(6000, withinPercentage(4));
  }

  static Stream<Arrivals> arrivals() {
    return Stream.of(
        new Arrivals.Poisson(),
        new Arrivals.Bernoulli(),
        new Arrivals.Periodic(),
        new Arrivals.Bursts(16));
  }

  @ParameterizedTest
  @MethodSource("arrivals")
  void everyKindOfArrivalOffersItsLoad(Arrivals arrivals) {
    Traffic traffic = new SteadyTraffic(Patterns.uniform(), arrivals, 0.4, 200_000);
    Result result = Emulator.run(Plans.shortest("line:2"), Settings.DEFAULT, traffic);
    assertThat(result.measured().acceptedLoad()).isCloseTo(0.4, withinPercentage(3));
    // Only Poisson packets can come closer together than a link sends them.
    assertThat((double) result.measured().latency().max() > result.packetTime())
        .isEqualTo(arrivals instanceof Arrivals.Poisson);
  }

  @Test
  void sameSeedGivesSameRun() {
    Result first = Emulator.run(Plans.mesh(4), Settings.DEFAULT, Traffic.uniform(0.7, 5000));
    assertThat(Emulator.run(Plans.mesh(4), Settings.DEFAULT, Traffic.uniform(0.7, 5000)))
        .isEqualTo(first);
    assertThat(
            Emulator.run(Plans.mesh(4), Settings.DEFAULT.withSeed(2), Traffic.uniform(0.7, 5000)))
        .isNotEqualTo(first);
  }

  @Test
  void singleNodeSendsNothing() {
    Result result =
        Emulator.run(
            Plans.shortest(TestTopologies.of("a")), Settings.DEFAULT, Traffic.uniform(1, 100));
    assertThat(result.injected()).isZero();
    assertThat(result.measured().acceptedLoad()).isZero();
  }

  @Test
  void impossibleTrafficIsRefused() {
    Traffic across = Traffic.flows(List.of(Flow.of(0, 2, 1)));
    assertThatThrownBy(
            () ->
                Emulator.run(
                    Plans.shortest(TestTopologies.of("a-b c-d")), Settings.DEFAULT, across))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no way from 'a' to 'c'");
    assertThatThrownBy(() -> pairs("ring:7", Permutations.transpose()))
        .hasMessageContaining("none of its 7 endpoints");
    assertThatThrownBy(
            () -> Emulator.run(Plans.mesh(2), Settings.DEFAULT, Traffic.uniform(1e-12, 1000)))
        .hasMessageContaining("26 days");
  }
}
