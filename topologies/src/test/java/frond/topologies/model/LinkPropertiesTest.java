package frond.topologies.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import frond.topologies.model.Coordinates.Geographic;
import frond.topologies.testing.TestTopologies;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LinkPropertiesTest {
  @Test
  void delayIsStatedOrFromDistanceOrTheMedian() {
    List<Node> nodes =
        List.of(
            new Node("equator", Node.Role.SWITCH, new Geographic(0, 10), Map.of()),
            new Node("pole", Node.Role.SWITCH, new Geographic(90, 0), Map.of()),
            Node.ofSwitch("nowhere"));
    Arc stated = new Arc(null, 0.001, null);
    Topology topology =
        new Topology(
            "t", nodes, List.of(Link.between(0, 1), Link.between(1, 2, stated, Arc.PLAIN)));
    double[] delays = LinkProperties.delays(topology);
    // A quarter of the Earth's circumference is 10,000 km: 50 ms in fibre.
    assertThat(delays[topology.channel(0, 0)]).isCloseTo(0.05, within(1e-4));
    assertThat(delays[topology.channel(1, 1)]).isEqualTo(0.001);
    assertThat(delays[topology.channel(2, 0)]).isEqualTo(delays[topology.channel(0, 0)]);
  }

  @Test
  void plainLinksGetTheDefaults() {
    Topology topology = TestTopologies.of("a-b");
    assertThat(LinkProperties.hasDelays(topology)).isFalse();
    assertThat(LinkProperties.hasWeights(topology)).isFalse();
    assertThat(LinkProperties.weights(topology)).containsExactly(1, 1);
    assertThat(LinkProperties.delays(topology)).containsExactly(0, 0);
    assertThat(LinkProperties.bandwidths(topology)).containsExactly(10e9, 10e9);
  }
}
