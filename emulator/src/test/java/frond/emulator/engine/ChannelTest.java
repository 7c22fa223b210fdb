package frond.emulator.engine;

import static org.assertj.core.api.Assertions.assertThat;

import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Hardware;
import frond.plan.ClassRule;
import frond.plan.request.BufferModel;
import frond.topologies.Topologies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the linked queues and their kept counts against plain lists. */
class ChannelTest {
  private static final int CLASSES = 12;

  private final Channel channel =
      new Fabric(
              new Dimensions(Topologies.get("line:2"), Hardware.DEFAULT),
              BufferModel.LINK,
              new ClassRule.Hops(3))
          .channels[0];
  private final List<LaneBuffer> buffers = IntStream.range(0, 3).mapToObj(channel::buffer).toList();
  private final Map<Long, List<Packet>> expected = new LinkedHashMap<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 16})
  void queuesKeepTheirOrderAndTheirCounts(int keys) {
    Random random = new Random(keys);
    for (int step = 0; step < 400; step++) {
      for (int added = random.nextInt(8); added > 0; added--) {
        enqueue(random.nextInt(keys), random.nextInt(buffers.size() + 1));
      }
      dequeue();
      int most = random.nextInt(100) == 0 ? Integer.MAX_VALUE : random.nextInt(3);
      withdraw(buffers.get(random.nextInt(buffers.size())), most);
      expected.values().removeIf(List::isEmpty);
      check();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void indexServesTheFirstOpenQueueAndRetriesNoShutOne(int seed) {
    Random random = new Random(seed);
    RefusedQueues index = new RefusedQueues(channel);
    boolean[] open = new boolean[CLASSES];
    Set<Packet> refused = new HashSet<>();
    for (int step = 0; step < 400; step++) {
      enqueue(random.nextInt(2 * CLASSES), 0);
      int opened = random.nextInt(CLASSES);
      open[opened] = true;
      index.opened(opened);
      refused.removeIf(head -> head.nextLane == opened);
      Optional<Packet> due =
          expected.values().stream()
              .map(queue -> queue.get(0))
              .filter(head -> open[head.nextLane])
              .findFirst();

      boolean served =
          index.serve(
              head -> {
                assertThat(refused.contains(head)).isFalse();
                if (!open[head.nextLane]) {
                  refused.add(head);
                }
                return open[head.nextLane];
              });

      assertThat(served).isEqualTo(due.isPresent());
      due.ifPresent(this::expectDequeued);
      Arrays.fill(open, 0, random.nextInt(CLASSES + 1), false);
      expected.values().removeIf(List::isEmpty);
      check();
    }
  }

  private void enqueue(long key, int buffer) {
    Packet packet = new Packet();
    packet.queueKey = key;
    packet.nextLane = (int) key % CLASSES;
    packet.buffer = buffer < buffers.size() ? buffers.get(buffer) : null;
    channel.enqueue(packet);
    expected.computeIfAbsent(key, first -> new ArrayList<>()).add(packet);
  }

  private void dequeue() {
    Packet head = channel.firstQueue;
    if (head != null) {
      channel.dequeue(null, head);
      expectDequeued(head);
    }
  }

  private void expectDequeued(Packet head) {
    List<Packet> queue = expected.remove(head.queueKey);
    queue.remove(0);
    expected.put(head.queueKey, queue);
  }

  private void withdraw(LaneBuffer buffer, int most) {
    List<Packet> due =
        expected.values().stream()
            .flatMap(List::stream)
            .filter(packet -> packet.buffer == buffer)
            .limit(most)
            .toList();
    expected.values().forEach(queue -> queue.removeAll(due));

    assertThat(channel.withdraw(queue -> true, packet -> packet.buffer == buffer, most))
        .isEqualTo(due);
  }

  private void check() {
    Packet head = channel.firstQueue;
    for (List<Packet> queue : expected.values()) {
      assertThat(Stream.iterate(head, packet -> packet != null, packet -> packet.next).toList())
          .isEqualTo(queue);
      for (LaneBuffer buffer : buffers) {
        assertThat(QueueOccupancy.of(head).packetsIn(buffer))
            .isEqualTo(queue.stream().filter(packet -> packet.buffer == buffer).count());
      }
      head = head.nextQueue;
    }
    assertThat(head).isNull();
  }
}
