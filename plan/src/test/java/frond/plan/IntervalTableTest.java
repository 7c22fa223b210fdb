package frond.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.plan.IntervalTable.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntervalTableTest {
  @Test
  void agreesWithWalkingRoundTheCircle() {
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      int size = 1 + random.nextInt(7);
      List<Entry> entries = new ArrayList<>();
      for (int port = random.nextInt(4); port > 0; port--) {
        entries.add(new Entry(random.nextInt(size), random.nextInt(size), port));
      }
      check(size, entries);
    }
  }

  private static void check(int size, List<Entry> entries) {
    List<Integer> expected = new ArrayList<>(Collections.nCopies(size, IntervalTable.NO_PORT));
    for (Entry entry : entries) {
      int label = entry.from();
      do {
        if (expected.set(label, entry.port()) != IntervalTable.NO_PORT) {
          assertThatThrownBy(() -> IntervalTable.of(entries)).hasMessageContaining("two entries");
          return;
        }
        label = (label + 1) % size;
      } while (label != entry.to());
    }
    IntervalTable table = IntervalTable.of(entries);
    int[] expanded = new int[size];
    table.expandInto(expanded);
    for (int label = 0; label < size; label++) {
      assertThat(table.lookup(label)).isEqualTo(expected.get(label)).isEqualTo(expanded[label]);
    }
    assertThat(table.entries()).containsExactlyInAnyOrderElementsOf(entries);
    assertThat(table.entryCount()).isEqualTo(entries.size());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void everyWayToReadATableAgreesWithItsCuts(int seed) {
    Random random = new Random(seed * 7919L);
    int[] starts =
        IntStream.range(0, 40).filter(label -> seed % 2 == 0 || random.nextBoolean()).toArray();
    int[] ports =
        random.ints(starts.length, IntervalTable.NO_PORT, seed % 4 < 2 ? 5 : 500).toArray();
    IntervalTable table = IntervalTable.cutAt(starts, ports);
    int interval = 0;
    for (int label = 0; label < 45; label++) {
      int asked = label;
      int cutsSoFar = (int) IntStream.of(starts).filter(start -> start <= asked).count();
      int expected = ports[Math.floorMod(cutsSoFar - 1, ports.length)];
      interval = table.intervalOf(label, interval);

      assertThat(new int[] {table.lookup(label), table.hopOf(interval)}).containsOnly(expected);
    }
  }
}
