package frond.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.engine.Knot;
import frond.emulator.engine.Knot.StuckBuffer;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Hardware.Arbitration;
import frond.emulator.hardware.PacketSizes;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result;
import frond.emulator.result.Result.Outcome;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.Traffic;
import frond.plan.Buffer;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassScheme;
import frond.plan.verify.Verifier;
import frond.topologies.support.Progress;
import frond.topologies.testing.TestTopologies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class DeadlockTest {
  private static final Settings SMALLEST =
      Settings.DEFAULT.with(Hardware.DEFAULT.withBufferSizes(1));

  static IntStream seeds() {
    return IntStream.range(0, 80);
  }

  private static Plan ring(BufferModel buffers, ClassScheme scheme) {
    return Plans.withClasses(Plans.shortest("ring:9"), buffers, scheme);
  }

  @ParameterizedTest
  @EnumSource
  void oneClassDeadlocksTheRingUnderEverySeed(BufferModel buffers) {
    Plan plan = ring(buffers, ClassScheme.NONE);
    for (int seed = 0; seed < 100; seed++) {
      Result result =
          Emulator.run(plan, Settings.DEFAULT.withSeed(seed), Traffic.uniform(1, 10_000));
      assertThat(result.outcome()).isEqualTo(Outcome.DEADLOCKED);
      assertIsKnot(result);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theStructuredPoolDeliversAllOnTheRing(BufferModel buffers) {
    Plan plan = ring(buffers, ClassScheme.STRUCTURED);
    Result result = Emulator.run(plan, Settings.DEFAULT, Traffic.uniform(1, 100_000));
    assertThat(result.delivered()).isEqualTo(100_000);
    assertThat(result.outcome()).isEqualTo(Outcome.SATURATED);
  }

  @Test
  void twoNeighboursDeadlockDirectlyWithNodePoolsOnly() {
    Plan plan = Plans.shortest("line:2");
    Traffic both = Traffic.flows(List.of(Flow.of(0, 1, 5), Flow.of(1, 0, 5)));
    assertThat(Emulator.run(plan, SMALLEST, both).delivered()).isEqualTo(10);

    Plan pools = plan.withClasses(BufferModel.NODE, plan.classes());
    Knot knot = Emulator.run(pools, SMALLEST, both).knot().orElseThrow();
    assertThat(knot.kind()).isEqualTo(Knot.Kind.DIRECT);
    assertThat(knot.cycle()).extracting(Buffer::node).containsExactly(0, 1);
  }

  @Test
  void knotIsFoundWhileOtherTrafficStillMoves() {
    Plan plan = Plans.shortest(TestTopologies.of("a-b b-c c-d d-e e-a a-x x-y"));
    List<Flow> flows = new ArrayList<>(List.of(Flow.of(5, 6, 1_000_000_000_000L)));
    IntStream.range(0, 5).forEach(node -> flows.add(Flow.of(node, (node + 2) % 5, 10)));

    Result result = Emulator.run(plan, SMALLEST, Traffic.flows(flows));

    Knot knot = result.knot().orElseThrow();
    assertThat(knot.kind()).isEqualTo(Knot.Kind.INDIRECT);
    assertThat(knot.cycle()).extracting(Buffer::node).containsExactly(0, 1, 2, 3, 4);
    assertThat(knot.formedAt()).isEqualTo(1200 * Time.NANOSECOND);
    assertThat(knot.stuckPackets()).isEqualTo(50);
    assertThat(result.flows().get(0).delivered()).isGreaterThan(100);
  }

  /** A run that stands still without a knot throws, so this also shows that none is missed. */
  @ParameterizedTest
  @MethodSource("seeds")
  void whatIsProvedFreeNeverDeadlocks(int seed) {
    Random random = new Random(seed * 7919L);
    Plan routes =
        Plans.shortest(TestTopologies.connected(random, 4 + random.nextInt(14), random.nextInt(8)));
    Hardware hardware =
        Hardware.DEFAULT
            .withBufferSizes(1 + random.nextInt(3))
            .withDelay(random.nextInt(3) * Time.MICROSECOND)
            .with(random.nextBoolean() ? FlowControl.CREDITS : FlowControl.PFC)
            .with(random.nextBoolean() ? Arbitration.FIFO : Arbitration.ROUND_ROBIN)
            .with(random.nextBoolean() ? PacketSizes.DEFAULT : PacketSizes.IMIX);
    for (BufferModel buffers : BufferModel.values()) {
      for (ClassScheme scheme : ClassScheme.values()) {
        Plan plan = Plans.withClasses(routes, buffers, scheme);
        Result result =
            Emulator.run(plan, Settings.DEFAULT.with(hardware), Traffic.uniform(2, 1500));
        assertThat(result.dropped()).isZero();
        if (result.deadlocked()) {
          assertThat(Verifier.verify(plan, Progress.NONE).deadlockFree()).isFalse();
          assertIsKnot(result);
        } else {
          assertThat(result.delivered()).isEqualTo(1500);
        }
      }
    }
  }

  @Test
  void hundredsOfClassesDeliverAll() {
    Plan plan =
        Plans.withClasses(Plans.shortest("ring:300"), BufferModel.LINK, ClassScheme.DESTINATION);
    for (FlowControl control : List.of(FlowControl.CREDITS, FlowControl.PFC)) {
      Hardware hardware = SMALLEST.hardware().with(control).withDelay(Time.MICROSECOND);
      assertThat(Emulator.run(plan, SMALLEST.with(hardware), Traffic.uniform(1, 3000)).delivered())
          .isEqualTo(3000);
    }
  }

  private static void assertIsKnot(Result result) {
    Knot knot = result.knot().orElseThrow();
    List<Buffer> members = knot.buffers().stream().map(StuckBuffer::buffer).toList();
    for (StuckBuffer stuck : knot.buffers()) {
      assertThat(stuck.waitsFor()).isNotEmpty().isSubsetOf(members);
    }
    for (int at = 0; at < knot.cycle().size(); at++) {
      StuckBuffer waiter = knot.buffers().get(members.indexOf(knot.cycle().get(at)));
      assertThat(waiter.waitsFor()).contains(knot.cycle().get((at + 1) % knot.cycle().size()));
    }
    assertThat((long) knot.stuckPackets()).isBetween((long) members.size(), result.inFlight());
  }
}
