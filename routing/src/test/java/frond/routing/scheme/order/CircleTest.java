package frond.routing.scheme.order;

import static org.assertj.core.api.Assertions.assertThat;

import frond.plan.Costs;
import frond.routing.path.Distances;
import frond.routing.path.LengthGraph;
import frond.routing.path.PortChoices;
import frond.routing.path.ShortestPorts;
import frond.routing.scheme.order.Circle.Move;
import frond.topologies.model.Metric;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CircleTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void theRunningCountEqualsOneMadeAfresh(int seed) {
    Random random = new Random(seed * 7919L);
    int nodes = 8 + 5 * seed;
    Costs costs = new Costs(TestTopologies.connected(random, nodes, nodes), Metric.HOPS);
    ShortestPorts shortest = Distances.of(costs, Progress.NONE).ports();
    int[] order = IntStream.range(0, nodes).toArray();
    PortChoices opened = new WithoutTiesFor(order[0], shortest);
    PortFields fields = new PortFields(opened, order, node -> node % 4 == 0);
    Circle circle = new Circle(fields);
    circle.load(order, 0);
    for (int step = 0; step < 300; step++) {
      int[] bounds = random.ints(1, nodes + 1).distinct().limit(3).sorted().toArray();
      int middle = random.nextInt(4) == 0 ? bounds[0] : bounds[1];
      Move move =
          new Move(bounds[0], middle, bounds[2], random.nextBoolean(), random.nextBoolean());
      circle.make(move, circle.change(move, 0, fields.words()));
      circle.copyInto(order);
      assertThat(circle.cuts())
          .isEqualTo(IntStream.range(0, nodes).map(node -> cuts(opened, node, order)).sum());
    }
  }

  private static int cuts(PortChoices choices, int node, int[] order) {
    int cuts = 0;
    BitSet live = allowed(choices, node, order[0]);
    for (int place = 1; place <= order.length; place++) {
      BitSet allowed = allowed(choices, node, order[place % order.length]);
      if (live.intersects(allowed)) {
        live.and(allowed);
      } else {
        cuts++;
        live = allowed;
      }
    }
    return cuts;
  }

  private static BitSet allowed(PortChoices choices, int node, int destination) {
    BitSet ports = new BitSet();
    IntStream.range(0, choices.graph().degree(node))
        .filter(
            port -> node == destination ? node % 4 != 0 : choices.allows(node, port, destination))
        .forEach(ports::set);
    return ports;
  }

  /** Leaves one destination only its first port, so that there is just one way to pin it. */
  private record WithoutTiesFor(int pinned, PortChoices all) implements PortChoices {
    @Override
    public LengthGraph graph() {
      return all.graph();
    }

    @Override
    public boolean allows(int node, int port, int destination) {
      return all.allows(node, port, destination)
          && (destination != pinned
              || IntStream.range(0, port).noneMatch(lower -> all.allows(node, lower, pinned)));
    }

    @Override
    public int list(int node, int destination, int[] portsOut) {
      int count = all.list(node, destination, portsOut);
      return destination == pinned ? Math.min(1, count) : count;
    }
  }
}
