package frond.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import frond.topologies.Topologies;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import frond.topologies.testing.TestTopologies;
import frond.topologies.text.Source;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostsTest {
  @Test
  void decimalsAddExactlyAndHopsBreakTheTie() {
    Topology topology = TestTopologies.of("a-b:0.1 b-c:0.2 a-c:0.3");
    Costs costs = new Costs(topology, Metric.COST);
    long round = costs.length(topology.channel(0, 0)) + costs.length(topology.channel(1, 1));
    long direct = costs.length(topology.channel(0, 1));
    assertThat(costs.valueOf(round)).isEqualTo(0.3).isEqualTo(costs.valueOf(direct));
    assertThat(costs.hopsOf(round)).isEqualTo(2);
    assertThat(direct).isLessThan(round);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.141592653589793", "1e300", "0.000000000000000000000123", "1e15"})
  void extremeWeightsKeepTheirValueAndDoNotOverflow(String weight) {
    Topology topology = TestTopologies.of("a-b:W b-c:W c-d:W".replace("W", weight));
    Costs costs = new Costs(topology, Metric.COST);
    long length = 3 * costs.length(0);
    assertThat(length).isBetween(1L, Costs.UNREACHABLE);
    assertThat(costs.valueOf(length))
        .isCloseTo(3 * Double.parseDouble(weight), withinPercentage(1e-9));
  }

  @Test
  void delayNeedsDelays() {
    assertThatThrownBy(() -> new Costs(TestTopologies.of("a-b"), Metric.DELAY))
        .hasMessageContaining("needs link delays or node coordinates");
  }

  @Test
  void slowLinkCostsMoreThanAFastDetour() {
    Topology topology =
        Topologies.read(
                Source.of("t.csv", "source,target,bandwidth\na,b,1Mbps\na,c,100Mbps\nc,b,40Mbps\n"),
                ReadOptions.DEFAULT)
            .topology();
    Costs costs = new Costs(topology, Metric.BANDWIDTH);
    assertThat(IntStream.range(0, 6).mapToDouble(channel -> costs.valueOf(costs.length(channel))))
        .containsExactly(100.0, 1.0, 100.0, 2.5, 1.0, 2.5);
    assertThatThrownBy(() -> new Costs(Topologies.get("ring:4"), Metric.BANDWIDTH))
        .hasMessageContaining("needs link bandwidths");
  }
}
