package frond.protocols.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeQueueTest {
  private record Item(long time, int serial) {}

  @ParameterizedTest
  @ValueSource(longs = {1, 3, 100, 1L << 45})
  void agreesWithAStablePriorityQueue(long spread) {
    Random random = new Random(spread);
    Events events = new Events();
    TimeQueue queue = new TimeQueue(events);
    PriorityQueue<Item> oracle =
        new PriorityQueue<>(Comparator.comparingLong(Item::time).thenComparingInt(Item::serial));
    for (int serial = 0; serial < 20_000 || !oracle.isEmpty(); serial++) {
      if (serial < 20_000 && (oracle.isEmpty() || random.nextInt(100) < 55)) {
        Item item = new Item(queue.now() + random.nextLong(spread), serial);
        oracle.add(item);
        queue.add(events.add(Kind.RECEIVE, 0, 0, item, 0), item.time());
      } else {
        int slot = queue.poll();
        assertThat(events.payload(slot)).isEqualTo(oracle.remove());
        events.free(slot);
      }
    }
    assertThat(queue.poll()).isEqualTo(Events.NONE);
  }
}
