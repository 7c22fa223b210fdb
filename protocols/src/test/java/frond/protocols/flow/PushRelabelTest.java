package frond.protocols.flow;

import static frond.protocols.testing.Checks.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.protocols.testing.Checks;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import frond.topologies.testing.TestTopologies;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PushRelabelTest {
  @Test
  void findsTheCapacityOfTheLeastCut() {
    for (int seed = 0; seed < 60; seed++) {
      Topology topology = Checks.randomNetwork(seed);
      Number value = (Number) field(Checks.of("push-relabel", topology).passes(seed), "value");

      assertThat(value.doubleValue()).isEqualTo(leastCut(topology));
    }
  }

  /** Tries every set of nodes that holds the first and not the last. */
  private static double leastCut(Topology topology) {
    return IntStream.range(0, 1 << (topology.nodeCount() - 1))
        .filter(side -> (side & 1) == 1)
        .mapToDouble(
            side ->
                IntStream.range(0, topology.channelCount())
                    .filter(ch -> (side >> topology.tail(ch) & 1) > (side >> topology.head(ch) & 1))
                    .mapToDouble(ch -> topology.arc(ch).weight())
                    .sum())
        .min()
        .orElseThrow();
  }

  @Test
  void sendsNothingThroughAHost() {
    Topology topology = TestTopologies.of("H1-a:9 a-b:2 a-H2:9 H2-b:9 b-H3:9");

    assertThat(field(Checks.of("push-relabel", topology).passes(1), "value")).hasToString("2");
  }

  @Test
  void refusesASourceThatIsTheSink() {
    assertThatThrownBy(
            () ->
                Checks.of("push-relabel", "ring:3").with("--source", 1).with("--sink", 1).checker())
        .isInstanceOf(BadInputException.class);
  }
}
