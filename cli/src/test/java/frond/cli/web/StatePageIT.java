package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.SelectOption;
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

/** The page loses nothing that the reader has chosen or typed. */
class StatePageIT {

  private static final String SQUARE = "square & co.edges";

  @AutoClose private static Served served;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    served = Served.start("ring:6");
  }

  @ParameterizedTest
  @EnumSource
  void fileFailuresOptionsAndTypedValuesOutliveEveryMove(WebBrowser browser) throws IOException {
    try (Tab tab = browser.open(served.url().toString())) {
      tab.openFile(square());
      assertThat(tab.page.locator("h1")).hasText("square & co");
      tab.fail("a – b");
      tab.control("Node").selectOption(new SelectOption().setLabel("d"));
      tab.press("Dark");
      tab.show("traffic");
      tab.control("Pattern").selectOption("hotspot");
      tab.type("Packets", "123"); // and never submitted
      tab.control("Classes").selectOption("hops");
      assertKept(tab);
      tab.page.reload();
      assertKept(tab);
      tab.show("network");
      assertThat(tab.figure("table")).containsText("The table of d");
      tab.page.goBack();
      assertKept(tab);
      tab.page.goBack();
      assertThat(tab.control("Classes")).hasValue("fewest");
      tab.page.goForward();
      assertKept(tab);
      try (Tab bookmark = browser.open(tab.address())) {
        assertKept(bookmark);
      }
    }
  }

  private Path square() throws IOException {
    return Files.writeString(folder.resolve(SQUARE), "a b\nb c\nc d\nd a\n");
  }

  private static void assertKept(Tab tab) {
    assertThat(tab.tile("Delivered")).containsText("of 123 injected");
    assertThat(tab.page.locator("h1")).hasText("square & co");
    assertThat(tab.page.locator("button.failed")).hasText("Mend a – b");
    assertThat(tab.control("Classes")).hasValue("hops");
    assertThat(tab.control("Pattern")).hasValue("hotspot");
    assertThat(tab.control("Packets")).hasValue("123");
    assertThat(tab.page.locator("#theme")).hasAttribute("aria-pressed", "true");
  }

  @ParameterizedTest
  @EnumSource
  void viewOfAReportCanBeBookmarked(WebBrowser browser) throws IOException {
    try (Tab tab = browser.open(Reports.write(folder, "ring:6", "--scheme", "shortest,ils"))) {
      tab.control("Scheme").selectOption("ils");
      tab.control("Node").selectOption("4");
      tab.press("Zoom in");
      tab.show("deadlock");
      tab.control("Scheme").selectOption("shortest");
      tab.control("Position").press("Home");
      tab.press("Step");
      String moment = tab.figure("deadlock").locator("output").textContent();
      tab.control("Scheme").selectOption("ils");
      tab.show("network");
      String map = tab.save(tab.figure("network"));
      try (Tab bookmark = browser.open(tab.address())) {
        assertThat(bookmark.figure("table")).containsText("The table of node 4");
        assertThat(bookmark.save(bookmark.figure("network"))).contains("under ils").isEqualTo(map);
        bookmark.show("deadlock");
        assertThat(bookmark.figure("deadlock").locator("output")).hasText(moment);
      }
    }
  }

  @Test
  void bookmarkOutlivesItsServerAndNeverMeansAnotherNetwork() throws IOException {
    Path file = square();
    List<String> bookmarks = new ArrayList<>();
    try (Served first = Served.start("ring:5");
        Tab tab = WebBrowser.CHROMIUM.open(first.url().toString())) {
      tab.fail("0 – 1");
      bookmarks.add(tab.address());
      tab.openNamed("mesh:3x3");
      tab.fail("1 – 4");
      bookmarks.add(tab.address());
      tab.openFile(file);
      assertThat(tab.page.locator("h1")).hasText("square & co");
      tab.fail("b – c");
      bookmarks.add(tab.address());
    }
    try (Served second = Served.start("ring:7");
        Tab tab = WebBrowser.CHROMIUM.open(second.url().toString())) {
      bookmarks.replaceAll(address -> second.url() + address.substring(address.indexOf('#')));
      tab.page.navigate(bookmarks.get(0));
      assertThat(tab.page.locator(".problem")).containsText("no longer holds 'ring:5'");
      tab.page.navigate(bookmarks.get(1));
      assertThat(tab.page.locator("button.failed")).hasText("Mend 1 – 4");
      tab.page.navigate(bookmarks.get(2));
      assertThat(tab.page.locator(".problem")).containsText(SQUARE);
      tab.openFile(file);
      assertThat(tab.page.locator("button.failed")).hasText("Mend b – c");
    }
  }

  @Test
  void damagedAddressGivesAMessageOrTheDefault() {
    String nonsense = "#nowhere?node=nobody&zoom=a,b&traffic.pattern=odd&traffic.at=x&theme=%";
    try (Tab tab = WebBrowser.CHROMIUM.open(served.url() + nonsense)) {
      tab.showEveryView();
      tab.page.navigate(served.url() + "#network?failed=99");
      assertThat(tab.page.locator(".problem")).containsText("only 6 links");
      tab.page.navigate(served.url() + "#network?failed=x&classes=odd");
      assertThat(tab.page.locator(".problem")).not().containsText("only 6 links");
      tab.press("Start afresh");
      assertThat(tab.tile("Delivery")).containsText("Proved");
    }
  }

  @ParameterizedTest
  @EnumSource
  void cancelledJobWaitsForItsButton(WebBrowser browser) {
    try (Tab tab = browser.open(served.url().toString())) {
      tab.show("traffic");
      tab.type("Packets", "1000000000");
      tab.press("Inject");
      assertThat(tab.page.locator("#status progress"))
          .hasAttribute("value", Pattern.compile("\\d"));
      tab.press("Cancel");
      Locator cancelled = tab.page.getByText("Cancelled.");
      assertThat(cancelled).isVisible();
      List<String> asked = new ArrayList<>();
      tab.page.onRequest(request -> asked.add(request.url()));
      tab.control("Classes").selectOption("hops");
      tab.show("network");
      tab.show("traffic");
      tab.page.reload();
      assertThat(cancelled).isVisible();
      assertThat(asked).isNotEmpty().noneMatch(url -> url.endsWith("/traffic"));
      tab.type("Packets", "77");
      tab.press("Inject");
      assertThat(tab.tile("Delivered")).containsText("of 77 injected");
    }
  }

  @Test
  void soDoesACancelledAlgorithm() {
    try (Tab tab = WebBrowser.CHROMIUM.open(served.url().toString())) {
      List<Route> held = new ArrayList<>();
      tab.page.route("**/api/run", held::add);
      tab.page.locator("#tab-algorithms").click();
      tab.press("Cancel");
      tab.control("Classes").selectOption("hops");
      tab.page.reload();
      assertThat(tab.page.getByText("Cancelled.")).isVisible();
      assertThat(held).hasSize(1);
    }
  }

  @Test
  void soDoesACancelledSection() {
    try (Tab tab = WebBrowser.CHROMIUM.open(served.url().toString())) {
      List<Route> held = new ArrayList<>();
      tab.page.route("**/sections/latency", held::add);
      tab.page.locator("#tab-latency").click();
      tab.press("Cancel");
      tab.show("network");
      tab.show("latency");
      tab.page.reload();
      assertThat(tab.page.getByText("Cancelled.")).isVisible();
      assertThat(held).hasSize(1);
      tab.page.unrouteAll();
      tab.press("Try again");
      assertThat(tab.figure("latency")).isVisible();
    }
  }

  @Test
  void slowOpenNeverReplacesALaterOne() throws IOException {
    try (Tab tab = WebBrowser.CHROMIUM.open(served.url().toString())) {
      List<Route> held = new ArrayList<>();
      List<String> ended = new ArrayList<>();
      tab.page.route(url -> url.contains("open/file"), held::add);
      tab.page.onRequestFailed(request -> ended.add(request.url()));
      tab.page.onRequestFinished(request -> ended.add(request.url()));
      tab.openFile(square());
      tab.page.waitForCondition(() -> !held.isEmpty());
      tab.openNamed("mesh:3x3");
      held.get(0).resume();
      tab.page.waitForCondition(() -> ended.contains(held.get(0).request().url()));
      tab.show("routes");
      assertThat(tab.page.locator("h1")).hasText("mesh:3x3");
      assertThat(tab.page.locator(".problem")).hasCount(0);
    }
  }
}
