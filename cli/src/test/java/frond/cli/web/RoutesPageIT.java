package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static frond.cli.Run.frond;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The page follows the tables by itself, so its paths and loads are held to the command line's. */
class RoutesPageIT {
  /** Picks each pair in turn, and gives the cells of its paths. */
  private static final String READ_PATHS =
      """
      pairs => pairs.map(pair => {
        ["From", "To"].forEach((label, at) => {
          const list = document.querySelector(`select[aria-label=${label}]`);
          list.selectedIndex = [...list.options].findIndex(option => option.text === pair[at]);
          list.dispatchEvent(new Event("change"));
        });
        return [...document.querySelectorAll("[data-table=paths] tbody tr")]
          .map(row => [...row.cells].map(cell => cell.textContent));
      })""";

  private static final int MOST_PAIRS = 40;

  @TempDir static Path folder;

  private static Tab report(List<String> input, String view) throws IOException {
    return WebBrowser.CHROMIUM.open(Reports.write(folder, input.toArray()) + "#" + view);
  }

  private static List<String> words(String line) {
    return line == null ? List.of() : List.of(line.split(" ", -1));
  }

  /** Links are named by their two ends, one link after another. */
  private static void fail(Tab tab, List<String> ends) {
    for (int at = 0; at < ends.size(); at += 2) {
      tab.fail(ends.get(at) + " – " + ends.get(at + 1));
    }
  }

  private static List<JsonNode> trace(List<String> input, List<String> down) {
    List<String> words = new ArrayList<>(List.of("trace", "--all", "--every-path", "--json"));
    words.addAll(input);
    for (int at = 0; at < down.size(); at += 2) {
      words.addAll(List.of("--down", down.get(at), down.get(at + 1)));
    }
    return frond(words.toArray()).jsonLines();
  }

  private static String joined(JsonNode items, String between) {
    return items.valueStream().map(JsonNode::asText).collect(joining(between));
  }

  private static double number(String text) {
    return Double.parseDouble(text.replaceAll("[,%]", ""));
  }

  private static Locator tile(Tab tab, String name) {
    return tab.tile(name).locator("dd").first();
  }

  private static void assertPathsAre(List<JsonNode> traced, Tab tab) {
    Map<List<String>, List<JsonNode>> byPair = new LinkedHashMap<>();
    for (JsonNode path : traced) {
      List<String> pair = List.of(path.get("from").asText(), path.get("to").asText());
      byPair.computeIfAbsent(pair, key -> new ArrayList<>()).add(path);
    }
    // The pairs that fail or take a backup come first, since only some are read.
    List<List<String>> pairs =
        byPair.keySet().stream()
            .sorted((a, b) -> Integer.compare(oddity(byPair.get(b)), oddity(byPair.get(a))))
            .limit(MOST_PAIRS)
            .toList();
    assertThat(pairs).isNotEmpty();
    List<?> shown = (List<?>) tab.page.evaluate(READ_PATHS, pairs);
    for (int at = 0; at < pairs.size(); at++) {
      List<JsonNode> paths = byPair.get(pairs.get(at));
      List<?> rows = (List<?>) shown.get(at);
      assertThat(rows).as("%s", pairs.get(at)).hasSameSizeAs(paths);
      for (int row = 0; row < rows.size(); row++) {
        assertRowIs(
            paths.get(row), ((List<?>) rows.get(row)).stream().map(Object::toString).toList());
      }
    }
  }

  private static int oddity(List<JsonNode> paths) {
    return (int)
        (paths.stream().filter(path -> path.has("divertedAt") || !isDelivered(path)).count()
            + paths.stream().flatMap(path -> path.get("classes").valueStream()).distinct().count());
  }

  private static boolean isDelivered(JsonNode path) {
    return path.get("outcome").asText().equals("delivered");
  }

  private static void assertRowIs(JsonNode path, List<String> cells) {
    String ending =
        switch (path.get("outcome").asText()) {
          case "delivered" -> "delivered";
          case "loop" -> "loops back to .+";
          case "no-route" -> "dropped at .+";
          default -> "sent to the wrong host.+";
        };
    String backup =
        path.has("divertedAt") ? "; on a backup from " + path.get("divertedAt").asText() : "";
    assertThat(number(cells.get(0)))
        .isCloseTo(100 * path.get("share").asDouble(), withinPercentage(0.5));
    assertThat(cells.get(2).replaceAll(" \\(port \\d+\\)", ""))
        .isEqualTo(joined(path.get("path"), " › "));
    assertThat(cells.get(3)).isEqualTo(joined(path.get("ports"), " "));
    assertThat(cells.get(4)).isEqualTo(joined(path.get("classes"), " "));
    assertThat(cells.get(5)).matches(ending + backup);
  }

  /** Every row of the table of links has the sum of the shares of the paths that take it. */
  private static void assertLoadsAre(List<JsonNode> traced, Tab tab) {
    Map<String, Double> loads = new HashMap<>();
    double lost = 0;
    double diverted = 0;
    for (JsonNode path : traced) {
      double share = path.get("share").asDouble();
      for (int hop = 0; hop < path.get("ports").size(); hop++) {
        String port = path.get("path").get(hop).asText() + ":" + path.get("ports").get(hop);
        loads.merge(port, share, Double::sum);
      }
      lost += isDelivered(path) ? 0 : share;
      diverted += isDelivered(path) && path.has("divertedAt") ? share : 0;
    }
    Map<String, Double> shown = new HashMap<>();
    for (String row : tab.table("load").locator("tbody tr").allInnerTexts()) {
      String[] cells = row.split("\t", -1);
      shown.put(cells[0] + ":" + cells[2], number(cells[4]));
    }
    shown.values().removeIf(load -> load == 0);
    assertThat(shown.keySet()).isEqualTo(loads.keySet());
    loads.forEach(
        (port, load) ->
            assertThat(shown.get(port)).as(port).isCloseTo(load, withinPercentage(0.01)));
    assertThat(number(tile(tab, "Lost").textContent())).isCloseTo(lost, withinPercentage(0.01));
    assertThat(number(tile(tab, "On a backup").textContent()))
        .isCloseTo(diverted, withinPercentage(0.01));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fattree:4,1 --scheme balanced,ecmp --protect links                    | 4 12
          torus:3x4 --scheme compact,ecmp --buffers node --protect links        | 0 1 1 2
          torus:3x4 --scheme ecmp,tree --classes hops                           | 0 1
          ring:6 --scheme balanced,tree --classes destination --protect links   | 0 1 3 4
          """)
  void pathsAndLoadsAreThoseOfTraceBeforeAndAfterAFailure(String line, String links)
      throws IOException {
    List<String> input = words(line.replaceAll("(--scheme \\w+),\\w+", "$1"));
    try (Tab tab = report(words(line), "routes")) {
      assertPathsAre(trace(input, List.of()), tab);
      fail(tab, words(links));
      List<JsonNode> traced = trace(input, words(links));
      assertPathsAre(traced, tab);
      tab.show("load");
      assertLoadsAre(traced, tab);
    }
  }

  @Test
  void soAreInfiniBandsLanes() throws IOException {
    Path fabric = SharedData.path("opensm-lanes/torus5x5-torus-2qos");
    List<String> input =
        Stream.of(
                "ibnetdiscover.txt",
                "--tables",
                "opensm-lfts.dump",
                "--levels",
                "paths.psl",
                "--lanes",
                "lanes.slvl")
            .map(word -> word.startsWith("--") ? word : fabric.resolve(word).toString())
            .toList();
    List<JsonNode> traced = trace(input, List.of());
    assertThat(traced)
        .anyMatch(path -> joined(path.get("classes"), "").matches(".*0.*1.*|.*1.*0.*"));
    try (Tab tab = report(input, "routes")) {
      assertPathsAre(traced, tab);
    }
  }

  @Test
  void aLoopIsListedAsTraceListsItAndNeverDrawnAsARoute() throws IOException {
    // Towards 2, node 0 shares between 1, which delivers, and 3, which sends back.
    String rows = "node,destination,next\n0,*,1\n0,*,3\n1,0,0\n1,*,2\n2,1,1\n2,*,3\n3,*,0\n";
    Path tables = Files.writeString(folder.resolve("loop.csv"), rows);
    List<String> input = List.of("ring:4", "--tables", tables.toString());
    try (Tab tab = report(input, "routes")) {
      assertPathsAre(trace(input, List.of()), tab);
      tab.control("From").selectOption("0");
      tab.control("To").selectOption("2");
      assertThat(tile(tab, "Arrives")).hasText("Loops");
      assertThat(tab.figure("routes")).containsText("sent into a loop here");
      assertThat(tab.figure("routes").locator(".route")).hasCount(0);
      assertThat(tab.figure("routes").locator("svg svg .astray")).hasCount(1);
      tab.show("network");
      assertThat(tab.figure("network").locator("[data-node].unreached > title"))
          .containsText(new String[] {"2 "});
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLivePageShowsTheLossTheDetourAndTheRepair(WebBrowser browser) throws IOException {
    try (Served served = Served.start("ring:5");
        Tab tab = browser.open(served.url().toString())) {
      tab.show("routes");
      tab.control("From").selectOption("0");
      tab.control("To").selectOption("2");
      tab.fail("1 – 2");
      assertThat(tab.column("paths", 3)).hasText("0 › 4 › 3 › 2");

      tab.control("After a failure, tables").selectOption("left");
      assertThat(tab.column("paths", 6)).hasText("dropped at 1");
      assertThat(tab.figure("routes").locator(".route")).hasCount(0);
      assertThat(tab.page.locator(".warning")).containsText("no backups");
      assertThat(tab.save(tab.figure("routes"))).contains("the tables stay as they are");

      tab.control("Backups").check();
      assertThat(tab.column("paths", 3)).hasText("0 › 1 › 0 › 4 › 3 › 2");
      tab.page.reload();
      assertThat(tab.figure("routes").locator(".route.detour")).hasCount(4);
      List<JsonNode> traced = trace(words("ring:5 --protect links"), words("1 2"));
      assertPathsAre(traced, tab);
      tab.show("load");
      assertLoadsAre(traced, tab);
    }
  }

  @Test
  void busiestLinksBeforeAndAfterSpreadingAreThoseOfCompare() throws IOException {
    // Host links carry the most routes here, and one link between switches is slow.
    Path file =
        Files.writeString(
            folder.resolve("uneven.dot"),
            """
            graph { node [type=switch]; a; b; x; y; node [type=host]; a1; a2; a3; b1; b2; b3;
              edge [bandwidth="40Gbps"]; a -- x; b -- x; a -- y; a -- {a1 a2 a3}; b -- {b1 b2 b3};
              b -- y [bandwidth="10Gbps"] }
            """);
    JsonNode rows =
        frond("compare", file, "--scheme", "compact,balanced", "--json").json().get("schemes");
    assertThat(rows.get(0).get("busiestLink").asDouble())
        .isGreaterThan(rows.get(1).get("busiestLink").asDouble());
    try (Tab tab = report(List.of(file.toString()), "load")) {
      assertThat(tab.figure("load-before")).containsText("Before spreading, under compact");
      assertThat(tab.figure("load")).containsText("After spreading, under balanced");
      assertThat(tab.control("Against bandwidth")).isChecked();
      for (JsonNode row : rows) {
        assertThat(
                number(
                    tile(tab, "Busiest link (" + row.get("scheme").asText() + ")").textContent()))
            .isCloseTo(row.get("busiestLink").asDouble(), withinPercentage(0.01));
      }
      tab.control("Beside").selectOption("tree");
      tab.page.reload();
      assertThat(tab.figure("load-before")).containsText("under tree");
    }
  }

  @Test
  void demandsTakeTheDetourInTheirOwnUnit() throws IOException {
    Path demands = Files.writeString(folder.resolve("demands.txt"), "0 2 7\n4 3 2\n");
    try (Tab tab =
        report(List.of("ring:5", "--protect", "links", "--demands", demands.toString()), "load")) {
      tab.fail("1 – 2");
      assertThat(tile(tab, "On a backup")).hasText("7");
      assertThat(tile(tab, "Busiest link (before)")).hasText("7");
      assertThat(tile(tab, "Busiest link (after)")).hasText("9");
    }
  }
}
