package frond.topologies;

import static frond.topologies.testing.Reading.hosts;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.testing.SharedData;
import frond.topologies.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class EverydayFilesTest {
  @Test
  void everyFileIsReadRightOrRefusedByName() throws IOException {
    Path folder = SharedData.path("everyday");
    List<String> rows = Files.readAllLines(folder.resolve("expected.tsv"));
    assertThat(rows).hasSizeGreaterThan(26);
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      Source source = Source.of("f", Files.readAllBytes(folder.resolve(cells[0])));
      try {
        Topology topology = Topologies.read(source, ReadOptions.DEFAULT).topology();
        assertThat(List.of(topology.nodeCount(), hosts(topology).size(), topology.linkCount()))
            .as(cells[0])
            .map(String::valueOf)
            .containsExactly(cells[1], cells[2], cells[3]);
      } catch (BadInputException refusal) {
        assertThat(cells[4]).as(cells[0] + ": " + refusal.getMessage()).isNotEqualTo("-");
        assertThat(refusal).hasMessageContaining(cells[4]);
      }
    }
  }
}
