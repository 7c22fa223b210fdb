package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Listener;
import frond.emulator.engine.Packet;
import frond.emulator.hardware.Hardware;
import frond.emulator.result.Result;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Traffic;
import frond.plan.ClassRule;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.PortSet;
import frond.plan.Routes;
import frond.plan.request.ClassScheme;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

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
