package frond.plan;

import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.Topologies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HopLookupTest {
  /** Entries with gaps between them, some of which wrap round or lead to several ports. */
  private static IntervalTable table(Random random, int labels, int mostEntries, int ports) {
    int[] cuts =
        random.ints(random.nextInt(mostEntries + 1), 0, labels).distinct().sorted().toArray();
    List<IntervalTable.Entry> entries = new ArrayList<>();
    for (int at = 0; at < cuts.length; at++) {
      int port = random.nextInt(ports);
      PortSet set = random.nextBoolean() ? PortSet.of(port) : PortSet.of(port, port + 1);
      if (random.nextInt(5) > 0) {
        entries.add(new IntervalTable.Entry(cuts[at], cuts[(at + 1) % cuts.length], set));
      }
    }
    return IntervalTable.of(entries);
  }

  @ParameterizedTest
  @CsvSource({
    "40, 7, 4, AllPairs",
    "200, 7, 127, OneLine",
    "200, 12, 4, AllPairs",
    "200, 7, 100000, AllPairs"
  })
  void everyLayoutAnswersAsTheTablesDo(int nodes, int mostEntries, int ports, String layout) {
    Random random = new Random(1);
    Routes routes =
        new Routes(
            Topologies.get("line:" + nodes),
            IntStream.range(0, nodes).toArray(),
            IntStream.range(0, nodes)
                .mapToObj(n -> table(random, nodes, mostEntries, ports))
                .toList());
    HopLookup lookup = HopLookup.cached(routes);
    assertThat(lookup.getClass().getSimpleName()).isEqualTo(layout);
    for (int asked = 0; asked < 2 * nodes; asked++) {
      int node = asked % nodes;
      assertThat(IntStream.range(0, nodes).map(label -> lookup.hop(node, label)).toArray())
          .isEqualTo(IntStream.range(0, nodes).map(routes.table(node)::lookup).toArray());
    }
  }
}
