package frond.cli.topology;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import frond.topologies.Topologies;
import frond.topologies.generate.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyCommandsTest {
  @TempDir Path folder;

  @Test
  void infoCountsParallelLinksButNoSelfLoops() throws IOException {
    Path file = Files.writeString(folder.resolve("n.txt"), "a b\na b\nc c\n");
    JsonNode info = frond("info", file, "--json").exits(0).json();
    assertThat(info.get("input").asText()).isEqualTo(file.toString());
    assertThat(info.get("nodes").asInt()).isEqualTo(3);
    assertThat(info.get("links").asInt()).isEqualTo(2);
    assertThat(info.get("components").asInt()).isEqualTo(2);
    assertThat(frond("info", file).out()).contains("3 nodes, 2 links, 2 components", "to itself");
  }

  @Test
  void infoGoesOnAfterABadInput() {
    Run run = frond("info", "--json", "ring:3", "absent.gml", "abilene").exits(2);
    assertThat(run.jsonLines()).map(line -> line.get("nodes").asInt()).containsExactly(3, 11);
    assertThat(run.err())
        .isEqualToIgnoringNewLines(
            "frond: " + Path.of("absent.gml").toAbsolutePath() + ": no such file");
  }

  @Test
  void infosHelpListsAllThatIsBuiltIn() {
    assertThat(frond("info", "--help").out().replaceAll("\\s+", ""))
        .contains(Topologies.BUNDLED)
        .contains(Generator.usages());
  }

  @ParameterizedTest
  @ValueSource(strings = {"n.graphml", "n.DOT", "n.json", "n.edges", "n.csv"})
  void convertedFilesLoadAgain(String name) {
    Path file = folder.resolve(name);
    Run run = frond("convert", "abilene", "-o", file).exits(0);
    assertThat(run.err().contains("lose their coordinates"))
        .isEqualTo(name.matches(".*(edges|csv)"));
    assertThat(frond("convert", file, "--to", "edges").out())
        .isEqualTo(frond("convert", "abilene", "--to", "edges").out());
  }

  @Test
  void aPlanServesAsItsTopology() {
    Path plan = folder.resolve("plan.json");
    frond("route", "abilene", "-o", plan).exits(0);
    assertThat(frond("convert", plan).out()).isEqualTo(frond("convert", "abilene").out());
  }

  @Test
  void aSpreadsheetGetsColumnsAndNoFormulas() throws IOException {
    Path file =
        Files.writeString(folder.resolve("n.dot"), "graph { \"=1+1\" -- b [delay=\"2ms\"] }");
    Run run = frond("convert", file, "--to", "csv").exits(0);
    assertThat(run.out()).isEqualTo("source,target,delay (s)\n'=1+1,b,0.002\n");
    assertThat(run.err()).contains("renamed: 1 ('=1+1')");
  }

  @Test
  void convertLeavesFilesAloneWhenItRefuses() throws IOException {
    Path file = Files.writeString(folder.resolve("n.edges"), "a b -1\n");
    Path output = folder.resolve("out.json");
    frond("convert", file, "-o", output).isRefused("n.edges: line 1", "negative");
    frond("convert", "ring:3", "-o", folder.resolve("out.pdf")).isRefused("--to");
    frond("convert", "line:1", "-o", file).isRefused("cannot hold");
    assertThat(file).hasContent("a b -1");
    Files.writeString(file, "a b # mine\n");
    frond("convert", file, "-o", file).isRefused("this is an input");
    assertThat(folder.toFile().list()).containsExactly("n.edges");
  }
}
