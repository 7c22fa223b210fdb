package frond.topologies;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import frond.topologies.testing.Reading;
import frond.topologies.testing.SharedData;
import frond.topologies.testing.TestTopologies;
import frond.topologies.text.Limits;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;
import org.jgrapht.GraphMetrics;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.generate.NamedGraphGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologiesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "Abilene, zoo-gml/Abilene.gml",
    "nsfnet, zoo-gml/Nsfnet.gml",
    "geant2001, zoo-gml/Geant2001.gml"
  })
  void bundledBackbonesHaveThePublishedLinks(String name, String file) {
    Topology published = Topologies.get(SharedData.path("topologies/" + file).toString());
    assertThat(Topologies.get(name).links())
        .usingRecursiveFieldByFieldElementComparatorOnFields("a", "b")
        .isEqualTo(published.links());
  }

  @Test
  void petersenAndB4AreWhatTheyClaim() {
    var petersen = NamedGraphGenerator.petersenGraph();
    var ours = GraphView.undirected(Topologies.get("petersen"));
    assertThat(ours.edgeSet()).hasSameSizeAs(petersen.edgeSet());
    // No other graph of 10 nodes and 15 links has girth 5.
    assertThat(ours.vertexSet()).hasSize(10);
    assertThat(GraphMetrics.getGirth(ours)).isEqualTo(5);
    assertThat(Topologies.get("b4").nodeCount()).isEqualTo(12);
    assertThat(Topologies.get("b4").linkCount()).isEqualTo(19);
  }

  @Test
  void theDirectedViewFollowsWeightsAndOneWayLinks() {
    var graph = GraphView.directed(TestTopologies.of("a>b:1 b-c:2 a-c:9 a-c:7"));
    var paths = new DijkstraShortestPath<>(graph);
    assertThat(paths.getPathWeight(0, 2)).isEqualTo(3);
    assertThat(paths.getPathWeight(2, 0)).isEqualTo(7);
  }

  @Test
  void anUnknownNameListsWhatThereIs() {
    assertThatThrownBy(() -> Topologies.get("abiline"))
        .hasMessageContainingAll("abilene", "ring:N");
    assertThatThrownBy(() -> Topologies.get("absent.gml"))
        .hasMessage(Path.of("absent.gml").toAbsolutePath() + ": no such file");
  }

  @Test
  void aPackedFileIsUnpacked() throws IOException {
    Path file = folder.resolve("net.txt.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("a b\n".getBytes(UTF_8));
    }
    Topology topology = Topologies.get(file.toString());
    assertThat(Reading.links(topology)).isEqualTo("a-b");
    assertThat(topology.name()).isEqualTo("net");
  }

  @Test
  void anotherEncodingIsNamedAsTheCause() throws IOException {
    Path file = Files.writeString(folder.resolve("net.txt"), "a b\n", UTF_16);
    assertThatThrownBy(() -> Topologies.get(file.toString())).hasMessageContaining("not UTF-8");
  }

  @ParameterizedTest
  @CsvSource({
    "89504e470d0a1a0a, a picture",
    "1f8b0800, gzip",
    "504b03041400, workbook",
    "7f454c46020100, binary"
  })
  void whatIsNoTextIsNotToBeSavedAsUtf8(String hex, String kind) {
    Source source = Source.of("f", HexFormat.of().parseHex(hex));
    assertThatThrownBy(() -> Topologies.read(source, ReadOptions.DEFAULT))
        .hasMessageContaining(kind)
        .hasMessageNotContaining("UTF-8");
  }

  @Test
  void onlyFormatsOfLinesLimitTheirLength() {
    String name = "x".repeat(Limits.LINE_BYTES);
    Reading.assertRefused("a b\r\nb " + name, 2, "1 MiB a line");
    assertThat(Reading.read("graph { a -- b [note=" + name + "] }").linkCount()).isEqualTo(1);
  }

  @Test
  void aFilePastTheLimitIsRefusedUnread() throws IOException {
    Path file = folder.resolve("huge.edges");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(Limits.FILE_BYTES + 1L);
    }
    assertThatThrownBy(() -> Topologies.get(file.toString())).hasMessageContaining("256 MiB");
  }
}
