package frond.cli.compare;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest {
  @TempDir private Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static JsonNode only(Object... args) {
    JsonNode schemes = frond(args).exits(0).json().get("schemes");
    assertThat(schemes).hasSize(1);
    return schemes.get(0);
  }

  @Test
  void listsEverySchemeWithTheLowerBound() {
    JsonNode line = frond("compare", "abilene", "--json").exits(0).json();
    assertThat(line.get("input").asText()).isEqualTo("abilene");
    assertThat(line.get("lowerBound").asInt()).isEqualTo(28);
    assertThat(line.get("schemes").findValuesAsText("scheme"))
        .containsExactly(
            "shortest", "compact", "balanced", "tree", "ils", "bounded", "ecmp", "updown");
    assertThat(line.get("schemes").findValuesAsText("entries")).startsWith("110", "28");
    assertThat(line.at("/schemes/0/messages").asInt()).isEqualTo(11 * 2 * 28);
    assertThat(line.at("/schemes/3/counterExamples/neighbourly/path")).hasSizeGreaterThan(2);
    assertThat(frond("compare", "abilene").exits(0).out())
        .contains("busiest link", "Lower bound for shortest routes: 28 entries");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shortest", "compact", "balanced", "tree", "ils", "bounded"})
  void routeGivesTheTablesThatWereCounted(String scheme) {
    JsonNode all = frond("compare", "geant2001", "--seed", 7, "--json").json().get("schemes");
    JsonNode row = only("compare", "geant2001", "--seed", 7, "--scheme", scheme, "--json");
    assertThat(all).contains(row);
    List<Integer> sizes = new ArrayList<>();
    frond("route", "geant2001", "--seed", 7, "--scheme", scheme, "--json")
        .exits(0)
        .json()
        .get("tables")
        .forEach(table -> sizes.add(table.size()));
    assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(row.get("entries").asInt());
    assertThat(sizes.stream().mapToInt(size -> size).max()).hasValue(row.get("maxEntries").asInt());
  }

  @Test
  void aBadFileInAFolderDoesNotStopTheRest() throws IOException {
    Path first = file("a.edges", "x y\ny z\n");
    file("b.edges", "x y -1\n");
    file("c.gml", "graph [ node [ id 0");
    Path last = file("d.edges", "x y\n");
    file("README.md", "Our networks.");
    Run run = frond("compare", folder, "--json").exits(2);
    assertThat(run.jsonLines())
        .extracting(line -> line.get("input").asText())
        .containsExactly(first.toString(), last.toString());
    assertThat(run.err()).hasLineCount(2).contains("b.edges", "c.gml");
    assertThat(frond("compare", folder).out()).contains("In all:");
  }

  @Test
  void goesOnWithoutTheSchemesThatOneWayLinksDefeat() throws IOException {
    Path ring = file("ring.edges", "a b\nb c\nc a\n");
    JsonNode line = frond("compare", ring, "--directed", "--json").exits(0).json();
    assertThat(line.get("omitted").findValuesAsText("scheme"))
        .containsExactly("tree", "ils", "updown");
    assertThat(line.get("schemes")).hasSize(5);
    frond("compare", ring, "--directed", "--scheme", "ils").isRefused("links that go both ways");
  }

  @Test
  void csvKeepsNamesAsText() throws IOException {
    Path network = file("n.edges", "=1+1 b\nb c\n");
    List<String> lines =
        frond("compare", network, "ring:5", "--csv", "--scheme", "compact")
            .exits(0)
            .out()
            .lines()
            .toList();
    assertThat(lines).hasSize(3);
    assertThat(lines.get(0)).startsWith("input,nodes,links,metric,lowerBound,scheme,entries,");
    assertThat(lines.get(1)).contains(",'=1+1 > b,");
    assertThat(lines.get(2)).startsWith("ring:5,5,5,hops,10,compact,10,2,");
  }

  @Test
  void eachPointOfTheFrontierCanBeHadAgain() {
    JsonNode line =
        frond("compare", "nsfnet", "--scheme", "tree", "--frontier", "--json").exits(0).json();
    for (String name : List.of("frontier", "frontierByMaxEntries")) {
      JsonNode curve = line.get(name);
      assertThat(curve).hasSizeGreaterThan(2);
      assertThat(curve.findValues("meanStretch"))
          .extracting(JsonNode::asDouble)
          .isSortedAccordingTo((a, b) -> Double.compare(b, a))
          .endsWith(1.0);
      for (JsonNode point : curve) {
        String command = "compare nsfnet --json " + point.get("options").asText();
        JsonNode row = only((Object[]) command.split(" ", -1));
        assertThat(row.get("entries")).isEqualTo(point.get("entries"));
        assertThat(row.get("meanStretch")).isEqualTo(point.get("meanStretch"));
      }
    }
  }

  @Test
  void weighsTheBusiestLinkByTheDemands() throws IOException {
    Path demands = file("demands.csv", "from,to,amount\n0,1,10\n0,2,7.5\n");
    JsonNode row =
        only("compare", "ring:4", "--scheme", "balanced", "--demands", demands, "--json");
    assertThat(row.get("busiestLink").asDouble()).isEqualTo(10);
  }

  @Test
  void countsEachDistributedAlgorithmsMessages() {
    JsonNode runs = frond("compare", "abilene", "--json").exits(0).json().get("distributed");
    assertThat(runs.findValuesAsText("algorithm"))
        .containsExactly("chandy-misra", "toueg", "netchange");
    assertThat(runs.get(0).get("messages").asInt()).isGreaterThan(11 * 2 * 28);
    assertThat(frond("compare", "ring:120", "--json").json().has("distributed")).isFalse();
    assertThat(frond("compare", "ring:120", "--distributed", "--json").json().get("distributed"))
        .hasSize(3);
  }

  @Test
  void aSingleNodeHasNothingToRoute() {
    assertThat(
            frond("compare", "line:1", "--frontier", "--json")
                .exits(0)
                .json()
                .findValuesAsText("entries"))
        .containsOnly("0");
  }

  @Test
  void refusesBadOptionsOnce() {
    frond("compare", "abilene", "b4", "--effort", -1).isRefused("--effort");
    frond("compare", "abilene", "b4", "--max-stretch", 0.5).isRefused("--max-stretch");
    frond("compare", "abilene", "--csv", "--json").isRefused("not both");
    frond("compare", "abilene", "--root", "Paris").isRefused("no node is named 'Paris'");
    frond("compare", folder).isRefused("no topology files");
    frond("route", "abilene", "--scheme", "ils", "--max-entries", 3).isRefused("--scheme bounded");
    assertThat(frond("route", "abilene", "--root", "Denver").exits(0).err())
        .contains("balanced has no root");
  }

  @Test
  void aBoundAloneMeansTheBoundedScheme() {
    assertThat(
            frond("route", "abilene", "--max-entries", 2, "--json").exits(0).json().get("tables"))
        .allMatch(table -> table.size() <= 2);
  }
}
