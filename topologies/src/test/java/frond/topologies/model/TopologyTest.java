package frond.topologies.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.support.BadInputException;
import frond.topologies.testing.TestTopologies;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopologyTest {
  @Test
  void everyChannelLeadsBackOverItsOwnLink() {
    Topology topology = TestTopologies.connected(new Random(1), 12, 40);
    for (int channel = 0; channel < topology.channelCount(); channel++) {
      int back = topology.channel(topology.head(channel), topology.portIn(channel));
      assertThat(back).isEqualTo(topology.reverse(channel));
      assertThat(topology.linkOf(back)).isEqualTo(topology.linkOf(channel));
      assertThat(topology.channel(topology.head(back), topology.portOut(channel)))
          .isEqualTo(channel);
    }
  }

  @Test
  void hostsAndOneWayLinksLimitReach() {
    Topology topology = TestTopologies.of("a-H1 H1-b b>c");
    Reachability reach = new Reachability(topology);
    assertThat(new Components(topology).count()).isEqualTo(1);
    assertThat(IntStream.range(0, 4).filter(reach.from(0))).containsExactly(0, 1);
    assertThat(IntStream.range(0, 4).filter(reach.towards(3))).containsExactly(1, 2, 3);
    assertThat(IntStream.range(0, 4).filter(reach.from(3))).containsExactly(3);
  }

  @Test
  void namesMatchButForCaseOnlyWhereThatIsClear() {
    Topology topology = TestTopologies.of("Oslo-ab ab-AB");
    assertThat(topology.requireNode("oslo")).isZero();
    assertThat(topology.requireNode("AB")).isEqualTo(2);
    assertThatThrownBy(() -> topology.requireNode("Ab")).isInstanceOf(BadInputException.class);
  }
}
