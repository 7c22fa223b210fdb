package frond.cli.web;

import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
  private static final String DATA = "<script id=\"data\" type=\"application/json\">";

  @TempDir static Path folder;
  private static String abileneHtml;
  private static JsonNode abilene;

  @BeforeAll
  static void reportAbilene() throws IOException {
    abileneHtml = html("abilene");
    abilene = sections(abileneHtml);
  }

  private static String html(Object... arguments) throws IOException {
    Path file = folder.resolve("report.html");
    frond(Stream.concat(Stream.of("report", "-o", file), Stream.of(arguments)).toArray()).exits(0);
    return Files.readString(file);
  }

  private static JsonNode sections(String html) throws IOException {
    int start = html.indexOf(DATA) + DATA.length();
    String json = html.substring(start, html.indexOf("</script>", start));
    return new JsonMapper().readTree(json).get("sections");
  }

  private static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }

  private static Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void protectedPlanCountsItsBackupsRulesAsCompareDoes() throws IOException {
    JsonNode row =
        frond("compare", "ring:5", "--scheme", "compact", "--protect", "links", "--json")
            .json()
            .at("/schemes/0");
    assertThat(
            sections(html("ring:5", "--scheme", "compact", "--protect", "links"))
                .at("/plan/routing/rules"))
        .isEqualTo(row.get("rules"));
  }

  @Test
  void whatTheTerminalIsToldOfTheInputIsInThePageWithoutItsFolder() throws IOException {
    String html = html(file("parts.edges", "a b\nc d\n"));
    assertThat(sections(html).at("/network/notes").toString())
        .contains("parts.edges is disconnected");
    assertThat(html).doesNotContain(folder.toString());
  }

  @Test
  void resultsJoinOnlyWhereTheyAgreeAndUnequalTotalsAreWarnedOf() throws IOException {
    String lines =
        frond("compare", "ring:8", "ring:9", "--scheme", "tree", "--json").out()
            + frond("compare", "ring:8", "--scheme", "bounded", "--mean-stretch", "1", "--json")
                .out()
            + frond("compare", "ring:8", "--scheme", "bounded", "--mean-stretch", "2", "--json")
                .out();
    JsonNode sets = sections(html(file("mixed.jsonl", lines))).at("/comparison/sets");
    assertThat(sets)
        .map(set -> set.findValuesAsText("scheme"))
        .containsExactly(List.of("tree", "bounded", "tree"), List.of("bounded"));
    assertThat(sets.at("/0/warnings/0").asText())
        .contains("bounded cover only 1 of the 2 networks");
  }

  @Test
  void measuresAreThoseOfCompare() {
    JsonNode rows = frond("compare", "abilene", "--json").json().get("schemes");
    assertThat(abilene.at("/schemes/routings")).hasSameSizeAs(rows);
    for (int at = 0; at < rows.size(); at++) {
      JsonNode routing = abilene.at("/schemes/routings").get(at);
      for (String field : List.of("scheme", "entries", "maxEntries", "rules", "meanStretch")) {
        assertThat(routing.get(field)).as(field).isEqualTo(rows.get(at).get(field));
      }
      assertThat(routing.at("/verdict/classes")).isEqualTo(rows.get(at).get("classes"));
    }
  }

  @Test
  void loadsAreTheTracedRoutesOnEachWay() {
    List<String> hops = new ArrayList<>();
    for (JsonNode trace : frond("trace", "abilene", "--all", "--json").jsonLines()) {
      JsonNode path = trace.get("path");
      for (int at = 1; at < path.size(); at++) {
        hops.add(path.get(at - 1).asText() + ">" + path.get(at).asText());
      }
    }
    JsonNode load = abilene.at("/plan/routing/load");
    assertThat(load).hasSize(28);
    for (int way = 0; way < load.size(); way++) {
      String hop = end(way) + ">" + end(way ^ 1);
      assertThat(load.get(way).asLong())
          .as(hop)
          .isEqualTo(hops.stream().filter(hop::equals).count());
    }
  }

  private static String end(int way) {
    int node = abilene.at("/network/links").get(way / 2).get(way % 2 == 0 ? "a" : "b").asInt();
    return abilene.at("/network/nodes").get(node).get("name").asText();
  }

  @Test
  void runsHoldEveryEntry() {
    for (JsonNode routing : abilene.at("/schemes/routings")) {
      long entries = 0;
      for (JsonNode runs : routing.at("/tables/runs")) {
        for (int at = 3; at < runs.size(); at += 4) {
          entries += runs.get(at).asInt();
        }
      }
      assertThat(entries).isEqualTo(routing.get("entries").asLong());
    }
  }

  @Test
  void replayEndsWithTheKnotFullAndTheCureEmpty() {
    JsonNode replay = abilene.at("/deadlock/replay");
    JsonNode unsafe = replay.get("unsafe");
    List<JsonNode> stuck =
        items(unsafe.get("stays"))
            .filter(stay -> !stay.has("to"))
            .map(stay -> unsafe.get("buffers").get(stay.get("buffer").asInt()))
            .toList();
    assertThat(unsafe.at("/knot/cycle"))
        .isNotEmpty()
        .allSatisfy(
            buffer ->
                assertThat(stuck)
                    .filteredOn(buffer::equals)
                    .hasSize(replay.get("bufferSize").asInt()));
    int packets = items(replay.get("flows")).mapToInt(flow -> flow.get("packets").asInt()).sum();
    assertThat(unsafe.get("deliveries")).hasSizeLessThan(packets);
    assertThat(replay.at("/safe/deliveries")).hasSize(packets);
    assertThat(replay.at("/safe/stays")).allMatch(stay -> stay.has("to"));
  }

  @Test
  void latencyCurvesRunFromStableToSaturated() {
    assertThat(abilene.at("/latency/curves"))
        .hasSize(8)
        .allSatisfy(
            curve ->
                assertThat(curve.get("stableLoad").asDouble())
                    .isLessThan(curve.get("saturationLoad").asDouble()));
  }

  @Test
  void sameInputGivesTheSameFile() throws IOException {
    assertThat(html("abilene").equals(abileneHtml)).isTrue();
  }

  @Test
  void noNameCanEndTheDataOrFillASlot() throws IOException {
    String html = html(file("names.edges", "</script><!-- {{style}}\n{{style}} $1\n"));
    assertThat(sections(html).at("/network/nodes").findValuesAsText("name"))
        .containsExactly("</script><!--", "{{style}}", "$1");
  }

  @Test
  void routesWithoutACycleClaimNoDeadlock() throws IOException {
    JsonNode deadlock = sections(html("line:3")).get("deadlock");
    assertThat(deadlock.get("cycle")).isEmpty();
    assertThat(deadlock.has("replay")).isFalse();
  }

  @Test
  void networkTooLargeToDrawKeepsItsFiguresAndSaysSo() throws IOException {
    JsonNode large = sections(html("line:13000"));
    assertThat(large.at("/network/nodes")).isEmpty();
    assertThat(large.at("/network/leftOut").asText()).contains("8,000 nodes");
    assertThat(large.at("/plan/routing/entries").asInt()).isEqualTo(2 * 12_999);
    for (String section : List.of("schemes", "frontier", "latency")) {
      assertThat(large.get(section).get("notes").get(0).asText())
          .containsIgnoringCase("at this size");
    }
  }

  @Test
  void folderIsComparedUnderTheOptionsGiven() throws IOException {
    file("nets/a.edges", "a b\nb c\n");
    file("nets/more/b.edges", "a b\nb c\nc d\nd a\n");
    JsonNode sections = sections(html(folder.resolve("nets"), "--scheme", "tree"));
    assertThat(sections.fieldNames()).toIterable().containsExactly("comparison");
    assertThat(sections.findValuesAsText("input")).containsExactly("a.edges", "more/b.edges");
    assertThat(sections.findValuesAsText("scheme")).containsExactly("tree", "tree");
    assertThat(sections.findValuesAsText("entries")).containsExactly("4", "6");
  }

  @Test
  void oneBadFileInAFolderIsReportedAndTheRestAreDrawn() throws IOException {
    file("mixed/a.edges", "a b\n");
    file("mixed/b.gml", "graph [ node [");
    Path out = folder.resolve("mixed.html");
    assertThat(frond("report", folder.resolve("mixed"), "-o", out).exits(2).err())
        .contains("b.gml");
    JsonNode comparison = sections(Files.readString(out)).get("comparison");
    assertThat(comparison.at("/sets/0/networks")).hasSize(1);
    assertThat(comparison.get("warnings")).hasSize(1);
  }

  @Test
  void savedComparisonReadsAlikeHoweverItIsLaidOut() throws IOException {
    List<JsonNode> lines = frond("compare", "ring:4", "line:3", "--json").jsonLines();
    String plain = lines.get(0) + "\n" + lines.get(1) + "\n";
    JsonNode expected = sections(html(file("c.jsonl", plain)));
    assertThat(expected.findValuesAsText("input")).containsExactly("ring:4", "line:3");
    String pretty = "[" + lines.get(0).toPrettyString() + "," + lines.get(1).toPrettyString() + "]";
    for (String variant : List.of("\uFEFF\r\n" + plain.replace("\n", "\r\n\r\n"), pretty)) {
      assertThat(sections(html(file("c.jsonl", variant)))).isEqualTo(expected);
    }
    Path cut = file("cut.jsonl", plain.substring(0, plain.length() - 40));
    frond("report", cut, "-o", folder.resolve("x.html")).isRefused("cut.jsonl: line 2", "cut off");
    Path blank = file("null.jsonl", plain.replace("\"meanStretch\":1.0", "\"meanStretch\":null"));
    frond("report", blank, "-o", folder.resolve("x.html")).isRefused("line 1", "meanStretch");
    Path csv = file("c.csv", frond("compare", "line:3", "--csv").out());
    frond("report", csv, "-o", folder.resolve("x.html")).isRefused("c.csv", "compare --json");
  }

  @Test
  void shardsOfASweepMakeOneSetOfCurves() throws IOException {
    List<Path> shards = List.of(folder.resolve("s1.jsonl"), folder.resolve("s2.jsonl"));
    for (int at = 0; at < 2; at++) {
      frond(
              "sweep",
              "ring:4",
              "--loads",
              "0.1,0.2",
              "--packets",
              200,
              "--shard",
              at + "/2",
              "-o",
              shards.get(at))
          .exits(0);
    }
    JsonNode whole = sections(html(shards.toArray())).get("sweeps");
    assertThat(whole).hasSize(1);
    assertThat(whole.findValuesAsText("load")).containsExactly("0.1", "0.2");
    assertThat(whole.at("/0/warnings")).isEmpty();
    assertThat(sections(html(shards.get(0))).at("/sweeps/0/warnings/0").asText())
        .contains("only 1 of");
    String summary =
        frond("sweep", "--merge", shards.get(0), shards.get(1), "--json", "--summary").out();
    assertThat(sections(html(file("curves.json", summary))).at("/sweeps/0/curves"))
        .isEqualTo(whole.at("/0/curves"));
  }

  @Test
  void losesNoFile() throws IOException {
    Path input = file("keep.edges", "a b\n");
    frond("report", input, "-o", input).isRefused("keep.edges", "is an input");
    frond("report", "no-such-network", "-o", input).isRefused("no-such-network");
    assertThat(input).hasContent("a b");
  }
}
