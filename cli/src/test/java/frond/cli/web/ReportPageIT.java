package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.SelectOption;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ReportPageIT {
  private static final List<String> VIEWS =
      List.of("network", "routes", "sizes", "load", "latency", "deadlock");

  @TempDir static Path folder;
  private static String abilene;

  @BeforeAll
  static void start() throws IOException {
    abilene = report("abilene");
  }

  private static String report(Object... arguments) throws IOException {
    return Reports.write(folder, arguments);
  }

  private static List<String> textsOf(String svg) throws Exception {
    Document document =
        DocumentBuilderFactory.newDefaultNSInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(svg)));
    assertThat(document.getDocumentElement().getNamespaceURI())
        .isEqualTo("http://www.w3.org/2000/svg");
    assertThat(document.getElementsByTagName("script").getLength()).isZero();
    NodeList texts = document.getElementsByTagName("text");
    return IntStream.range(0, texts.getLength())
        .mapToObj(at -> texts.item(at).getTextContent())
        .toList();
  }

  @Test
  void everyFigureSavesAsSvgThatStandsAloneAndIsLight() throws Exception {
    try (Tab tab = WebBrowser.CHROMIUM.open(abilene)) {
      assertThat(tab.showEveryView()).isEqualTo(VIEWS);
      String light = tab.save(tab.figure("deadlock"));
      tab.press("Dark");
      assertThat(tab.page.locator("header")).hasCSS("background-color", "rgb(26, 33, 30)");
      assertThat(tab.save(tab.figure("deadlock"))).isEqualTo(light);
      for (String view : VIEWS) {
        tab.show(view);
        for (Locator figure : tab.page.locator("[data-figure]").all()) {
          String svg = tab.save(figure);
          assertThat(svg).doesNotContain("var(", "class=", "href");
          assertThat(textsOf(svg)).isNotEmpty();
        }
      }
    }
  }

  @Test
  void pickedNodeShowsItsTableOfRoute() {
    JsonNode plan = frond("route", "abilene", "--scheme", "ils", "--json").json();
    List<String> intervals = new ArrayList<>();
    plan.at("/tables/Seattle")
        .forEach(entry -> intervals.add("[%s, %s)".formatted(entry.get("from"), entry.get("to"))));
    try (Tab tab = WebBrowser.CHROMIUM.open(abilene)) {
      tab.control("Scheme").selectOption("ils");
      tab.clickOn(tab.figure("network").locator("[data-node='3']"));
      assertThat(tab.figure("table")).containsText("The table of Seattle");
      assertThat(tab.column("entries", 2)).hasText(intervals.toArray(String[]::new));
      // A spanning tree of 11 nodes has 10 of the 14 links.
      Locator links = tab.figure("network").locator("svg svg");
      assertThat(links.locator(".tree").getAttribute("d").split("M", -1)).hasSize(1 + 10);
      assertThat(links.locator(".frond").getAttribute("d").split("M", -1)).hasSize(1 + 4);
    }
  }

  @Test
  void aWeightedGroupIsShownAndFollowedByItsLargestShare() throws IOException {
    String rows =
        "node,destination,next,weight\n0,*,1,1\n0,*,3,3\n1,0,0,1\n1,*,2,1\n2,1,1,1\n2,*,3,1\n3,0,0,1\n3,*,2,1\n";
    Path tables = Files.writeString(folder.resolve("weighted.csv"), rows);
    try (Tab tab =
        WebBrowser.CHROMIUM.open(
            report("ring:4", "--tables", tables, "--scheme", "shortest,ecmp"))) {
      tab.showEveryView();
      tab.show("network");
      tab.control("Node").selectOption("0");
      assertThat(tab.column("entries", 1)).hasText(new String[] {"1 (25%), 3 (75%)"});
      tab.show("routes");
      tab.control("To").selectOption("2");
      assertThat(tab.column("routes", 3))
          .hasText(new String[] {"0 › 3 › 2", "0 › 1 › 2", "0 › 1 › 2"});
      assertThat(tab.column("routes", 4)).hasText(new String[] {"75%", "100%", "50%"});
      assertThat(tab.column("routes", 5)).hasText(new String[] {"2", "1", "2"});
    }
  }

  @Test
  void routesAreThoseOfTrace() {
    try (Tab tab = WebBrowser.CHROMIUM.open(abilene)) {
      tab.show("routes");
      for (List<String> pair :
          List.of(List.of("Seattle", "Atlanta"), List.of("Houston", "Chicago"))) {
        tab.control("From").selectOption(new SelectOption().setLabel(pair.get(0)));
        tab.control("To").selectOption(new SelectOption().setLabel(pair.get(1)));
        List<String> traced = new ArrayList<>();
        for (String scheme : tab.column("routes", 1).allTextContents()) {
          List<String> path = new ArrayList<>();
          frond("trace", "abilene", pair.get(0), pair.get(1), "--scheme", scheme, "--json")
              .json()
              .get("path")
              .forEach(node -> path.add(node.asText()));
          traced.add(String.join(" › ", path));
        }
        assertThat(tab.column("routes", 3).allTextContents()).hasSize(8).isEqualTo(traced);
      }
    }
  }

  @Test
  void replayClosesTheKnotOnOneSideOnly() {
    try (Tab tab = WebBrowser.CHROMIUM.open(abilene)) {
      tab.show("deadlock");
      Locator scores = tab.figure("deadlock").locator(".score");
      assertThat(scores)
          .hasText(new Pattern[] {Pattern.compile("^Deadlock"), Pattern.compile("^All")});
      tab.control("Position").press("Home");
      assertThat(scores)
          .hasText(new Pattern[] {Pattern.compile("^0 of"), Pattern.compile("^0 of")});
      assertThat(tab.figure("deadlock").locator("rect.stuck")).hasCount(0);
      tab.press("Step");
      assertThat(tab.figure("deadlock").locator("output")).not().hasText("0 s");
      tab.press("Play");
      assertThat(scores.first()).containsText("Deadlock");
      assertThat(tab.figure("deadlock").locator("rect.stuck").count()).isPositive();
    }
  }

  @Test
  void worksByKeyboardAlone() {
    try (Tab tab = WebBrowser.CHROMIUM.open(abilene)) {
      tab.control("Node").selectOption(new SelectOption().setLabel("Denver"));
      tab.control("Node").focus();
      for (String key : List.of("Tab", "ArrowRight", "Enter")) {
        tab.page.keyboard().press(key);
      }
      assertThat(tab.figure("table")).containsText("The table of Kansas City");
      for (int times = 0; times < 3; times++) {
        tab.page.keyboard().press("+");
      }
      assertThat(tab.figure("network").locator("[data-node]")).not().hasCount(11);
      tab.page.locator("#tab-network").press("ArrowRight");
      assertThat(tab.figure("routes")).containsText("From Kansas City");
      tab.page.keyboard().press("End");
      assertThat(tab.page.locator("#tab-deadlock")).isFocused();
    }
  }

  @Test
  void namesStayTextInThePageInSvgAndInCsv() throws Exception {
    Path file = folder.resolve("names.edges");
    Files.writeString(
        file,
        "source target\n<script> =1+1\n=1+1 <img/src=x>\n<img/src=x> a&amp;b\na&amp;b e\ne <script>\n");
    try (Tab tab = WebBrowser.CHROMIUM.open(report(file))) {
      tab.showEveryView();
      assertThat(textsOf(tab.save(tab.figure("deadlock")))).contains("<script>", "=1+1", "a&amp;b");
      tab.show("load");
      assertThat(tab.column("load", 1).allTextContents())
          .contains("<script>", "=1+1", "<img/src=x>");
      assertThat(tab.page.locator("main script, main img")).hasCount(0);
      assertThat(textsOf(tab.save(tab.figure("load")))).contains("<script>", "=1+1");
      assertThat(tab.save(tab.table("load")).lines())
          .contains("<script>,'=1+1,0,3,3", "'=1+1,<script>,0,3,3");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"torus:4x4", "line:1", "ring:3 --buffers node", "fattree:4 --classes structured"})
  void generatorsDraw(String arguments) throws IOException {
    try (Tab tab = WebBrowser.CHROMIUM.open(report((Object[]) arguments.split(" ", -1)))) {
      assertThat(tab.showEveryView()).isEqualTo(VIEWS);
    }
  }

  @Test
  void soDoHostsAndParallelOneWayAndMissingLinks() throws IOException {
    Path file = folder.resolve("odd.dot");
    Files.writeString(
        file,
        """
        digraph { node [type=switch]; a; b; c; z; node [type=host]; v; w; x; y;
          a -> b [weight=0]; a -> b; b -> c; c -> a; w -> a -> w; x -> b -> x -> c -> x; y -> z -> y }
        """);
    try (Tab tab = WebBrowser.CHROMIUM.open(report(file, "--directed"))) {
      assertThat(tab.page.locator(".tiles")).containsText("4 hosts");
      assertThat(tab.showEveryView()).isEqualTo(VIEWS);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Geant2012", "Kdl"})
  void soDoRealBackbones(String name) throws IOException {
    Path file = SharedData.path("topologies/zoo-gml/" + name + ".gml");
    try (Tab tab = WebBrowser.CHROMIUM.open(report(file, "--effort", 0))) {
      assertThat(tab.figure("network").locator("[data-node]"))
          .hasCount(frond("info", file, "--json").json().get("nodes").asInt());
      assertThat(tab.showEveryView()).isEqualTo(VIEWS);
      assertThat(tab.figure("deadlock")).containsText("Deadlock:");
    }
  }

  @Test
  void comparisonAndSweepHaveTheirOwnViews() throws IOException {
    Path sweep = folder.resolve("runs.jsonl");
    frond(
        "sweep",
        "ring:6",
        "--loads",
        "0.1,0.9",
        "--seeds",
        2,
        "--packets",
        2000,
        "--classes",
        "none,fewest",
        "-o",
        sweep);
    try (Tab tab = WebBrowser.CHROMIUM.open(report("ring:5", "petersen", "line:1", sweep))) {
      assertThat(tab.column("comparison", 1))
          .hasText(new String[] {"ring:5", "petersen", "line:1"});
      assertThat(tab.showEveryView()).containsExactly("comparison", "sweeps");
      assertThat(tab.column("sweep", 2)).hasText(new String[] {"none", "none", "fewest", "fewest"});
    }
  }
}
