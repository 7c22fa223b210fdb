package frond.topologies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.model.Components;
import frond.topologies.model.Topology;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.testing.Reading;
import frond.topologies.testing.SharedData;
import frond.topologies.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jgrapht.GraphMetrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicFilesTest {
  @Test
  void everyFileHasItsExpectedCountsWhateverItsName() throws IOException {
    Path root = SharedData.path("topologies");
    List<String> rows = Files.readAllLines(root.resolve("expected.tsv"));
    assertThat(rows).hasSizeGreaterThan(552);
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      Loaded loaded = read(Files.readAllBytes(root.resolve(cells[0])));
      Topology topology = loaded.topology();
      assertThat(
              List.of(topology.nodeCount(), topology.linkCount(), new Components(topology).count()))
          .as(cells[0])
          .map(String::valueOf)
          .containsExactly(cells[1], cells[2], cells[4]);
      int loops = Integer.parseInt(cells[3]);
      if (loops > 0) {
        assertThat(loaded.notes())
            .contains(
                String.format(Locale.ROOT, "links from a node to itself, left out: %,d", loops));
      }
      if (topology.nodeCount() <= 30 && cells[4].equals("1")) {
        assertThat(GraphMetrics.getDiameter(GraphView.undirected(topology)))
            .as(cells[0])
            .isEqualTo(Double.parseDouble(cells[5]));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Geant2012", "Arpanet19728", "Cogentco"})
  void bothZooFormatsGiveOneNetwork(String name) {
    Topology gml =
        Topologies.get(SharedData.path("topologies/zoo-gml/" + name + ".gml").toString());
    Topology xml =
        Topologies.get(SharedData.path("topologies/zoo-graphml/" + name + ".graphml").toString());
    assertThat(gml.nodes()).containsExactlyInAnyOrderElementsOf(xml.nodes());
    assertThat(Reading.hosts(gml)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zoo-gml/Abilene.gml",
        "zoo-graphml/Abilene.graphml",
        "topohub/topozoo-Abilene.json",
        "miniedit/intercloud-topo.mn",
        "dot/yates-b4.dot",
        "repetita/synth50.graph",
        "ibnetdiscover/X5.topofile"
      })
  void aCutOffFileIsRefusedWithALine(String file) throws IOException {
    byte[] whole = Files.readAllBytes(SharedData.path("topologies/" + file));
    Random random = new Random(1);
    for (int cut = 0; cut < 25; cut++) {
      byte[] part = Arrays.copyOf(whole, 300 + random.nextInt(whole.length - 700));
      assertThatThrownBy(() -> read(part))
          .as("%d bytes", part.length)
          .isInstanceOf(BadInputException.class)
          .hasMessageMatching("(?s)f: line \\d+: .*");
    }
  }

  private static Loaded read(byte[] bytes) {
    return Topologies.read(Source.of("f", bytes), ReadOptions.DEFAULT);
  }
}
