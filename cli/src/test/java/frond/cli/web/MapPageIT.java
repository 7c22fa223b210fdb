package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static frond.cli.Run.frond;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.SelectOption;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a map shows, and what a click on it means. */
class MapPageIT {
  /** The nodes that a link's line runs over, though it neither starts nor ends there. */
  private static final String NODES_RUN_OVER =
      """
      map => {
        const nodes = [...map.querySelectorAll("[data-node]")].map(node => {
          const { e: x, f: y } = node.transform.baseVal[0].matrix;
          return { x, y, radius: node.getBBox().width / 2, name: node.textContent };
        });
        const pieces = [...map.querySelectorAll("svg svg :is(.link, .route)")]
          .flatMap(line => line.getAttribute("d").split(/(?=M)/));
        return pieces.flatMap(piece => {
          const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
          line.setAttribute("d", piece);
          const length = line.getTotalLength();
          const points = Array.from({ length: 101 }, (_, at) => line.getPointAtLength(length * at / 100));
          const within = (node, point, reach) => Math.hypot(point.x - node.x, point.y - node.y) < reach;
          return nodes
            .filter(node => ![points[0], points[100]].some(end => within(node, end, 1)))
            .filter(node => points.some(point => within(node, point, node.radius)))
            .map(node => node.name);
        });
      }""";

  @TempDir static Path folder;
  private static Served served;
  private Tab tab;

  @BeforeAll
  static void start() throws IOException {
    served = Served.start("line:2");
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  @BeforeEach
  void openTab() {
    tab = WebBrowser.CHROMIUM.open(served.url().toString());
  }

  @AfterEach
  void closeTab() {
    tab.close();
  }

  private void open(String name, String text) throws IOException {
    open(Files.writeString(folder.resolve(name), text));
  }

  private void open(Path file) {
    tab.openFile(file);
    assertThat(tab.page.locator("h1"))
        .hasText(file.getFileName().toString().replaceFirst("\\..*", ""));
    tab.settle();
  }

  private static Path zoo(String name) {
    return SharedData.path("topologies/zoo-gml/" + name + ".gml");
  }

  private void choose(String label, String name) {
    tab.control(label).selectOption(new SelectOption().setLabel(name));
  }

  private List<String> names(String figure, String nodes) {
    return tab.figure(figure).locator("[data-node]" + nodes).allTextContents().stream()
        .map(title -> title.replaceAll(" \\(label \\d+\\)", ""))
        .toList();
  }

  /** How many nodes stand at each height, from the top. */
  private List<Long> rows() {
    List<?> heights =
        (List<?>)
            tab.figure("network")
                .locator("[data-node]")
                .evaluateAll("nodes => nodes.map(node => node.transform.baseVal[0].matrix.f)");
    return List.copyOf(
        heights.stream()
            .collect(groupingBy(y -> ((Number) y).doubleValue(), TreeMap::new, counting()))
            .values());
  }

  @Test
  void nodesThatAreCutOffAreMarkedAndNeverReached() throws IOException {
    open(zoo("Geant2012"));
    tab.fail("DK – NO");
    tab.fail("DK – SE");
    choose("Node", "DE");
    assertThat(names("network", ".unreached")).containsExactlyInAnyOrder("NO", "SE", "FI");
    assertThat(names("network", "[style*=series]")).hasSize(36).doesNotContain("NO", "SE", "FI");
    assertThat(tab.figure("network")).containsText("3 nodes cut off from DE");
    assertThat(tab.figure("network").locator("svg svg .bar")).hasCount(2);
    assertThat(tab.save(tab.table("entries"))).contains("IS").doesNotContain("NO", "SE", "FI");
    choose("Node", "SE");
    assertThat(names("network", "[style*=series]")).containsExactlyInAnyOrder("NO", "FI");

    tab.show("routes");
    choose("From", "DE");
    choose("To", "FI");
    assertThat(tab.page.locator(".tiles")).containsText("Cut offno way leads from DE to FI");
    assertThat(tab.column("routes", 6).allTextContents()).hasSize(8).containsOnly("cut off");
    for (String show : List.of("paths", "schemes")) {
      tab.control("Show").selectOption(show);
      assertThat(tab.figure("routes").locator("svg svg .line")).hasCount(0);
    }
    tab.show("load");
    assertThat(names("load", ".unreached")).containsExactlyInAnyOrder("NO", "SE", "FI");
  }

  @Test
  void noLinkRunsOverANodeThatItDoesNotEndAt() throws IOException {
    open(
        "row.dot",
        "graph { a [pos=\"0,0\"]; b [pos=\"1,0\"]; c [pos=\"2,0\"]; d [pos=\"3,0\"]; a -- b -- c -- d -- a -- c }");
    assertThat(rows()).containsExactly(4L);
    assertThat((List<?>) tab.figure("network").evaluate(NODES_RUN_OVER)).isEmpty();
    tab.show("routes");
    choose("From", "a");
    choose("To", "d");
    assertThat((List<?>) tab.figure("routes").evaluate(NODES_RUN_OVER)).isEmpty();
    assertThat(names("routes", "[style*=series]")).containsExactly("a", "d");

    tab.show("network");
    open(zoo("Geant2012"));
    assertThat((List<?>) tab.figure("network").evaluate(NODES_RUN_OVER)).isEmpty();
  }

  @Test
  void fabricsStandInTiersWhateverTheirNamesAndOrder() throws IOException {
    List<String> links = new ArrayList<>();
    for (int pod = 0; pod < 4; pod++) {
      for (int at = 0; at < 4; at++) {
        links.add("edge%d.%d middle%d.%d".formatted(pod, at / 2, pod, at % 2));
        links.add("middle%d.%d core%d".formatted(pod, at / 2, at));
      }
    }
    Collections.shuffle(links, new Random(1));
    open("whole.edges", String.join("\n", links));
    assertThat(rows()).containsExactly(4L, 8L, 8L);
    open("damaged.edges", String.join("\n", links.subList(3, links.size())));
    assertThat(rows()).containsExactly(4L, 8L, 8L);
    open(
        "peered.edges",
        "s1 s2\n"
            + IntStream.range(0, 10)
                .mapToObj(at -> "l%d s%d\n".formatted(at / 2, 1 + at % 2))
                .collect(Collectors.joining()));
    assertThat(rows()).containsExactly(2L, 5L);
  }

  @Test
  void soDoRealFabricsButNoGridOrRing() {
    open(SharedData.path("clusters/leafspine8x4x16x4.txt"));
    assertThat(rows()).containsExactly(4L, 8L, 128L);
    open(SharedData.path("clusters/fattree8-fail3.txt"));
    assertThat(rows()).containsExactly(16L, 32L, 32L, 128L);
    for (String other : List.of("torus4x4", "mesh4x4", "ring8")) {
      open(SharedData.path("fabrics/" + other + ".edges"));
      assertThat(rows()).as(other).hasSizeGreaterThan(5);
    }
  }

  @Test
  void entriesShowTheirPortsAndParallelLinksHaveNamesOfTheirOwn() throws IOException {
    Path file = Files.writeString(folder.resolve("twins.edges"), "a c\na b\na b\nb d\n");
    open(file);
    assertThat(tab.control("Link").locator("option"))
        .hasText(new String[] {"a – b (ports 1 and 0)", "a – b (ports 2 and 1)", "a – c", "b – d"});
    choose("Node", "a");
    assertThat(tab.column("entries", 1).allTextContents())
        .containsExactlyInAnyOrder("c", "b (2 links)");
    assertThat(tab.column("entries", 3).allTextContents()).containsExactlyInAnyOrder("0", "1, 2");
    tab.show("routes");
    choose("To", "d");
    assertThat(tab.column("paths", 3))
        .hasText(new String[] {"a (port 1) › b › d", "a (port 2) › b › d"});
    assertThat(tab.figure("routes").locator(".tag")).hasText(new String[] {"50%", "50%"});
  }

  @Test
  void aNodeListsTheBackupsAndTurnsThatRoutePrints() throws IOException {
    open("five.edges", "0 1\n1 2\n2 3\n3 4\n4 0\n");
    tab.control("Backups").check();
    assertThat(tab.figure("table")).containsText("inner ring: backups");
    String printed = frond("route", "ring:5", "--protect", "links").out();
    int backups = 0;
    int turns = 0;
    for (int node = 0; node < 5; node++) {
      choose("Node", String.valueOf(node));
      backups += tab.table("entries").locator("td:text-is('backup')").count();
      turns += tab.table("turns").locator("tbody tr").count();
    }
    assertThat(backups)
        .isPositive()
        .isEqualTo(Pattern.compile(" backup ").matcher(printed).results().count());
    assertThat(turns)
        .isPositive()
        .isEqualTo(Pattern.compile(" becomes ").matcher(printed).results().count());
  }

  @Test
  void aLongPathIsShownWhole() throws IOException {
    List<String> towns =
        IntStream.range(0, 12).mapToObj(at -> "A-town-with-a-long-name-" + at).toList();
    Path file =
        Files.write(
            folder.resolve("long.edges"),
            IntStream.range(1, towns.size())
                .mapToObj(at -> towns.get(at - 1) + " " + towns.get(at))
                .toList());
    open(file);
    tab.show("routes");
    choose("From", towns.get(0));
    choose("To", towns.get(11));
    assertThat(tab.column("paths", 3).innerText()).isEqualTo(String.join(" › ", towns));
    assertThat(tab.column("routes", 3).allInnerTexts()).containsOnly(String.join(" › ", towns));
  }

  @Test
  void onACrowdedMapAClickNearANodePicksItAndANameBringsItIntoView() throws IOException {
    Path plan = folder.resolve("Kdl.json");
    frond("route", zoo("Kdl"), "--scheme", "tree", "--effort", 0, "-o", plan).exits(0);
    open(plan);
    Locator map = tab.figure("network");
    Locator mobile = map.locator("[data-node]:has(title:text-matches('^Mobile '))");
    // Four pixels beyond the node's edge, on one of its links.
    Locator link = map.locator("[data-link]:has(title:text-matches('Mobile'))").first();
    mobile.scrollIntoViewIfNeeded();
    BoundingBox node = mobile.boundingBox();
    BoundingBox line = link.boundingBox();
    double angle =
        Math.atan2(
            line.y + line.height / 2 - node.y - node.height / 2,
            line.x + line.width / 2 - node.x - node.width / 2);
    double away = node.width / 2 + 4;
    tab.page
        .mouse()
        .click(
            node.x + node.width / 2 + away * Math.cos(angle),
            node.y + node.height / 2 + away * Math.sin(angle));
    assertThat(tab.figure("table")).containsText("The table of Mobile");
    assertThat(tab.page.url()).doesNotContain("failed");
    assertThat(map.locator("[data-node]")).hasCount(754);

    for (String name : List.of("Minneapolis", "Washington DC")) {
      choose("Node", name);
      assertThat(names("network", "")).contains(name).hasSizeLessThan(200);
      assertThat(map.locator("text.strong")).hasText(name);
    }
    tab.press("Whole");
    assertThat(map.locator("[data-node]")).hasCount(754);
  }
}
