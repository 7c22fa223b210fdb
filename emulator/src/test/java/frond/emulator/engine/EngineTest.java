package frond.emulator.engine;

import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.Plans;
import frond.emulator.engine.Packet.Sender;
import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Spread;
import frond.emulator.hardware.Time;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.topologies.Topologies;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EngineTest {
  private static Dimensions dimensions(String spec) {
    return new Dimensions(Topologies.get(spec), Hardware.DEFAULT);
  }

  @Test
  void runsInStepsUnderForwardingOfItsCallersOwn() {
    Forwarding threeHopsOnward =
        (node, portIn, packet) -> packet.hops() == 3 ? Forwarding.DELIVER : portIn == 0 ? 1 : 0;
    List<String> received = new ArrayList<>();
    Sender receiver =
        new Sender() {
          @Override
          public void delivered(Packet packet, int node) {
            received.add(packet.bytes() + " bytes at " + node);
          }
        };
    Engine engine =
        new Engine(
            dimensions("line:5"),
            BufferModel.LINK,
            new ClassRule.Single(),
            threeHopsOnward,
            Listener.NONE);

    engine.setTimer(
        engine.newTimer(() -> engine.inject(0, 0, 1250, engine.now(), receiver)), Time.MICROSECOND);
    engine.advance(4 * Time.MICROSECOND - 1, Integer.MAX_VALUE);
    assertThat(received).isEmpty();
    engine.advance(4 * Time.MICROSECOND, Integer.MAX_VALUE);

    assertThat(received).containsExactly("1250 bytes at 3");
    assertThat(engine.nextEventTime()).isEqualTo(Time.NEVER);
  }

  @Test
  void lookingAheadInALargeNetworkChangesNoArrival() {
    Plan plan = Plans.mesh(40);
    Dimensions dimensions = dimensions("mesh:40x40");
    Engine engine =
        new Engine(
            dimensions,
            plan.buffers(),
            plan.classes(),
            new PlanForwarding(plan, Spread.FLOW),
            Listener.NONE);
    assertThat(Prefetcher.paysOn(engine.fabric)).isTrue();
    List<Long> arrivals = new ArrayList<>();
    Sender receiver =
        new Sender() {
          @Override
          public void delivered(Packet packet, int node) {
            arrivals.add(engine.now());
          }
        };

    for (int first = 0; first < 40 * 40; first += 40) {
      engine.inject(first, first + 39, 1250, 0, receiver);
      engine.inject(first + 39, first, 1250, 0, receiver);
    }
    engine.advance(Time.SECOND, Integer.MAX_VALUE);

    assertThat(arrivals).hasSize(80).containsOnly(39 * Time.MICROSECOND);
  }

  @Test
  void packetsAreUsedAgain() {
    Plan plan = Plans.shortest("line:3");
    Engine engine =
        new Engine(
            dimensions("line:3"),
            plan.buffers(),
            plan.classes(),
            new PlanForwarding(plan, Spread.FLOW),
            Listener.NONE);
    for (int step = 1; step <= 1000; step++) {
      engine.setTimer(
          engine.newTimer(() -> engine.inject(0, 2, 1500, engine.now(), Sender.NONE)),
          2L * (step - 1) * Time.MICROSECOND);
      engine.advance(2L * step * Time.MICROSECOND - 1, Integer.MAX_VALUE);
    }
    assertThat(engine.packets().delivered()).isEqualTo(999);
    assertThat(engine.packets().allocated()).hasSize(2);
  }

  @Test
  void eventQueueKeepsTheOrderOfPriorityQueue() {
    Random random = new Random(1);
    Channel channel =
        new Fabric(dimensions("line:2"), BufferModel.LINK, new ClassRule.Single()).channels[1];
    EventQueue events = new EventQueue();
    PriorityQueue<Long> oracle = new PriorityQueue<>();
    for (int step = 0; step < 100_000; step++) {
      if (oracle.isEmpty() || random.nextInt(100) < (step < 50_000 ? 55 : 45)) {
        long time = events.now() + (random.nextBoolean() ? 1000 : random.nextInt(1000));
        oracle.add(time);
        if (random.nextBoolean()) {
          events.addSent(channel, time);
        } else {
          events.addTimer((int) time, time);
        }
      } else {
        long event = events.take(Time.LIMIT);
        assertThat(events.now()).isEqualTo(oracle.remove());
        assertThat((long) EventQueue.subject(event))
            .isEqualTo(EventQueue.kind(event) == EventQueue.SENT ? 1 : events.now());
      }
    }
  }
}
