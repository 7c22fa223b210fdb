package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No view says more than its results do. */
class VerdictPageIT {

  @AutoClose private static Served served;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    served = Served.start("ring:6");
  }

  @ParameterizedTest
  @EnumSource
  void everyViewOfANetworkInTwoPartsSaysSo(WebBrowser browser) throws IOException {
    Path geant = SharedData.path("topologies/zoo-gml/Geant2012.gml");
    try (Tab tab = browser.open(served.url().toString())) {
      tab.openFile(geant);
      assertThat(tab.tile("Delivery")).containsText("for all 1,560 pairs");
      tab.fail("DK – SE");
      tab.fail("DK – NO");
      // NO, SE and FI on one side, and 37 nodes on the other.
      assertThat(tab.tile("Delivery").locator(".warn")).hasText(2 * 3 * 37 + " pairs cut off");
      assertThat(tab.save(tab.figure("network"))).contains("Left out: 222 ordered pairs");
      for (String view : List.of("routes", "sizes", "load", "latency", "deadlock", "traffic")) {
        tab.show(view);
        assertThat(tab.page.locator(".warning"))
            .containsText(Pattern.compile("Left out: 222 ordered pairs.*NO, SE, FI"));
      }
      assertThat(tab.tile("Outcome").locator(".warn")).hasText("Delivered in part");
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachSchemeHasItsOwnVerdict(WebBrowser browser) throws IOException {
    String report =
        Reports.write(folder, "abilene", "--scheme", "tree,compact", "--classes", "none");
    frond("verify", "abilene", "--scheme", "tree", "--classes", "none").exits(0);
    frond("verify", "abilene", "--scheme", "compact", "--classes", "none").exits(1);
    try (Tab tab = browser.open(report)) {
      assertThat(tab.tile("Deadlock").locator(".good")).hasText("Impossible");
      tab.control("Scheme").selectOption("compact");
      assertThat(tab.tile("Deadlock").locator(".bad")).hasText("Possible");
      assertThat(tab.tile("Tables (compact)")).containsText("28 entries");
      tab.show("deadlock");
      assertThat(tab.tile("Deadlock under compact").locator(".bad")).hasText("Possible");
      assertThat(tab.page.locator("main")).not().containsText("Impossible");
      tab.show("sizes");
      assertThat(tab.table("sizes").locator("td:last-child"))
          .hasText(new String[] {"Possible", "Impossible"});
    }
  }

  @Test
  void curedRunIsNotInTheColourOfADeadlock() {
    try (Tab tab = WebBrowser.CHROMIUM.open(served.url().toString())) {
      tab.control("Classes").selectOption("none");
      tab.show("traffic");
      tab.control("Load").fill("2");
      tab.control("Buffer size").fill("1");
      tab.press("Inject");
      assertThat(tab.tile("Outcome").locator(".bad")).hasText("Deadlocked");
      assertThat(tab.figure("traffic").locator("svg svg .knot")).hasCount(6);
      tab.control("Classes").selectOption("fewest");
      assertThat(tab.tile("Outcome").locator(".good")).hasText("All delivered");
      assertThat(tab.tile("Outcome")).containsText("saturated");
      assertThat(tab.tile("Accepted load").locator(".warn")).isVisible();
    }
  }

  @Test
  void lightTrafficDoesNotHideThatThePlanCanDeadlock() {
    try (Tab tab = WebBrowser.CHROMIUM.open(served.url() + "#traffic?classes=none")) {
      assertThat(tab.tile("Outcome")).containsText("All delivered");
      assertThat(tab.page.locator(".warning")).containsText("can deadlock");
    }
  }

  @Test
  void resultsUnderTwoMetricsAreNeverAdded() throws IOException {
    List<Path> files = new ArrayList<>();
    List<String> totals = new ArrayList<>();
    for (String metric : List.of("hops", "delay")) {
      var compared =
          frond(
              "compare", "abilene", "nsfnet", "--scheme", "compact", "--metric", metric, "--json");
      files.add(Files.writeString(folder.resolve(metric + ".jsonl"), compared.out()));
      totals.add(
          String.valueOf(
              compared.jsonLines().stream()
                  .mapToInt(line -> line.at("/schemes/0/entries").asInt())
                  .sum()));
    }
    try (Tab tab =
        WebBrowser.CHROMIUM.open(Reports.write(folder, files.get(0), files.get(1), files.get(0)))) {
      assertThat(tab.page.locator("main > .stack > h2"))
          .hasText(new String[] {"Routes by hops", "Routes by delay"});
      assertThat(tab.column("comparison-totals", 2)).hasText(new String[] {"2", "2"});
      assertThat(tab.column("comparison-totals", 3)).hasText(totals.toArray(String[]::new));
    }
  }
}
