package frond.cli;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands show of tables whose entries have several ports. */
class SetsOfPortsTest {
  private static final String FAT_TREE = "fattree:4,2";
  private static final String CLOCKWISE = "node,destination,next\n0,*,1\n1,*,2\n2,*,3\n3,*,0\n";

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "tables", ".csv"), text);
  }

  private static List<String> schemes(JsonNode line) {
    return line.get("schemes").findValuesAsText("scheme");
  }

  @Test
  void everyPathBetweenPodsCrossesAnotherCore() {
    List<JsonNode> paths =
        frond("trace", FAT_TREE, 20, 35, "--scheme=ecmp", "--every-path", "--json")
            .exits(0)
            .jsonLines();
    assertThat(paths).map(line -> line.at("/path/3").asInt()).containsExactly(16, 17, 18, 19);
    assertThat(paths).map(line -> line.get("share").asDouble()).containsOnly(0.25);
    frond(
            "trace",
            "mesh:20x20",
            0,
            399,
            "--scheme=ecmp",
            "--classes=none",
            "--every-path",
            "--max-paths=50")
        .isRefused("more than 50 paths");
  }

  @Test
  void traceTakesTheLargestShareUnlessAnotherPathFails() throws IOException {
    String rows = "node,destination,next,weight\n0,2,1,1\n0,2,3,3\n3,2,2,1\n";
    Path whole = file(rows + "1,2,2,1\n");
    assertThat(frond("trace", "ring:4", 0, 2, "--tables", whole).exits(0).out())
        .contains("takes 75.0%");
    assertThat(frond("trace", "ring:4", 0, 2, "--tables", whole, "--every-path").exits(0).out())
        .startsWith("0 > 3 > 2")
        .hasLineCount(2);
    assertThat(frond("trace", "ring:4", 0, 2, "--tables", file(rows)).exits(1).out())
        .contains("LOST", "takes 25.0%");
  }

  @Test
  void groupsAndTheBusiestLinkAreShown() {
    // Each of an edge switch's two uplinks takes half of its 2 x 14 routes.
    assertThat(frond("route", FAT_TREE, "--scheme=ecmp", "--node=0").exits(0).out())
        .containsPattern("0,1 +8, 9 .* group ")
        .contains("Busiest link: 14 routes", "Groups of ports: 16.")
        .doesNotContain("unused");
    assertThat(frond("verify", FAT_TREE, "--scheme=ecmp").exits(0).out())
        .contains("every port of 16 groups");
    JsonNode analysis = frond("analyze", FAT_TREE, "--scheme=ecmp,tree", "--json").exits(0).json();
    assertThat(schemes(analysis)).containsExactly("tree", "ecmp");
    assertThat(analysis.at("/schemes/1/groups").asInt()).isEqualTo(16);
    assertThat(analysis.at("/schemes/1/busiestLink").asDouble()).isEqualTo(14);
    frond("route", FAT_TREE, "--scheme=ecmp,tree").isRefused("one name here");
  }

  @Test
  void anotherToolsTablesGetARowWithTheClassesThatTheyNeed() throws IOException {
    JsonNode line =
        frond("compare", "ring:4", "--scheme=updown,ecmp", "--tables", file(CLOCKWISE), "--json")
            .exits(0)
            .json();
    assertThat(schemes(line)).containsExactly("ecmp", "updown", "imported");
    assertThat(line.at("/schemes/2/busiestLink").asDouble()).isEqualTo(1 + 2 + 3);
    assertThat(line.at("/schemes/2/maxStretch").asDouble()).isEqualTo(3);
    assertThat(line.at("/schemes/2/classes").asInt()).isEqualTo(2);
    assertThat(line.at("/asGiven/deadlockFree").asBoolean(true)).isFalse();
    assertThat(
            frond("compare", "ring:4", "--scheme=tree", "--tables", file("0,1,1\n")).exits(1).out())
        .contains("LOSE PACKETS");
    frond("compare", "ring:4", "ring:5", "--tables", file(CLOCKWISE)).isRefused("one network");
  }

  @Test
  void aPlanFileGetsARowBesideItsOwnScheme() {
    Path plan = folder.resolve("p.json");
    frond("route", "abilene", "--scheme=ecmp", "--metric=delay", "-o", plan).exits(0);
    JsonNode line =
        frond("compare", plan, "--scheme=ecmp,bounded", "--max-entries=3", "--json")
            .exits(0)
            .json();
    assertThat(schemes(line)).containsExactly("bounded", "ecmp", "plan");
    assertThat(line.get("metric").asText()).isEqualTo("delay");
    assertThat(line.at("/schemes/2/busiestLink")).isEqualTo(line.at("/schemes/1/busiestLink"));
    assertThat(frond("compare", plan, "--scheme=tree", "--csv").exits(0).out())
        .contains(",plan,110,");
    frond("verify", plan, "--hosts=2").isRefused("--hosts does not apply");
  }
}
