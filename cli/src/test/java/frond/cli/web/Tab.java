package frond.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.SelectOption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One open page. Closing it fails the test after any console error or outside request. */
final class Tab implements AutoCloseable {
  private static final double PATIENCE_MILLISECONDS = 90_000;
  private static final int MOST_WAITS = 1800;

  final Page page;
  private final BrowserContext context;
  private final Path downloads;
  private final List<String> faults = new ArrayList<>();
  private boolean serverMayFail;

  Tab(BrowserContext context, String url, Path downloads) {
    this.downloads = downloads;
    this.context = context;
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLISECONDS);
    page = context.newPage();
    page.onPageError(faults::add);
    page.onDialog(
        dialog -> {
          faults.add("a dialog: " + dialog.message());
          dialog.dismiss();
        });
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            faults.add(message.text());
          }
        });
    String home = url.replaceFirst("#.*", "");
    page.onRequest(
        request -> {
          if (!request.url().startsWith(home) && !request.url().matches("(data|blob):.*")) {
            faults.add("a request for " + request.url());
          }
        });
    page.navigate(url);
    settle();
  }

  /** Clicks a view's tab, and waits until it is drawn. */
  void show(String view) {
    page.locator("#tab-" + view).click();
    page.locator("main[aria-busy=false][data-view=" + view + "]").waitFor();
    settle();
  }

  /** Waits until the view is drawn, and its job has ended. */
  void settle() {
    page.locator("main[aria-busy=false]:not(:has([aria-busy=true]))").waitFor();
  }

  /** Goes through all views and returns their ids. None may fail, or draw with a missing number. */
  List<String> showEveryView() {
    List<String> views = new ArrayList<>();
    for (Locator tab : page.getByRole(AriaRole.TAB).all()) {
      String view = tab.getAttribute("id").replace("tab-", "");
      show(view);
      assertThat(page.locator(".problem").allTextContents()).as(view).isEmpty();
      assertThat(page.locator("svg.figure:empty").count()).as(view).isZero();
      assertThat(page.locator("main").innerHTML())
          .as(view)
          .isNotEmpty()
          .doesNotContain("NaN", "undefined", "Infinity");
      views.add(view);
    }
    return views;
  }

  /** The address as it stands, which a bookmark would hold. */
  String address() {
    return (String) page.evaluate("location.href");
  }

  /** Types over what a field holds. In Firefox, Playwright's own fill appends to a number. */
  void type(String label, String text) {
    control(label).press("ControlOrMeta+a");
    control(label).pressSequentially(text);
  }

  void openFile(Path file) {
    page.locator("#toolbar input[type=file]").setInputFiles(file);
  }

  void openNamed(String name) {
    control("Bundled network or generator").fill(name);
    page.keyboard().press("Enter");
    PlaywrightAssertions.assertThat(page.locator("h1")).hasText(name);
  }

  /** Fails a link by its name in the toolbar. */
  void fail(String link) {
    settle();
    control("Link").selectOption(new SelectOption().setLabel(link));
    press("Fail");
    settle();
  }

  Locator tile(String name) {
    return page.locator(".tiles > div:has(dt:text-is('" + name + "'))");
  }

  Locator figure(String file) {
    return page.locator("[data-figure='" + file + "']");
  }

  Locator table(String file) {
    return page.locator("[data-table='" + file + "']");
  }

  /** A table's cells in one column, which counts from 1. */
  Locator column(String file, int number) {
    return table(file).locator("td:nth-child(" + number + ")");
  }

  Locator control(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  void press(String button) {
    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(button).setExact(true))
        .click();
  }

  /** Clicks the middle of a shape with the mouse, whatever lies on top. */
  void clickOn(Locator shape) {
    settle();
    shape.scrollIntoViewIfNeeded();
    BoundingBox box = shape.boundingBox();
    page.mouse().click(box.x + box.width / 2, box.y + box.height / 2);
  }

  /** The file that a figure's or a table's button saves. */
  String save(Locator card) throws IOException {
    Locator button = card.locator("button:text('Save')");
    Path file;
    if (context.browser().browserType().name().equals("chromium")) {
      file = page.waitForDownload(button::click).path();
    } else {
      // Firefox saves the file, but tells Playwright nothing of it.
      button.click();
      for (int waits = 0; !isSaved(); waits++) {
        assertThat(waits).as("waits for a download").isLessThan(MOST_WAITS);
        page.waitForTimeout(PATIENCE_MILLISECONDS / MOST_WAITS);
      }
      file = downloads.toFile().listFiles()[0].toPath();
    }
    String text = Files.readString(file);
    Files.delete(file);
    return text;
  }

  private boolean isSaved() {
    File[] files = downloads.toFile().listFiles();
    return files.length == 1 && files[0].length() > 0 && !files[0].getName().endsWith(".part");
  }

  /** Allows the errors that a browser logs when a server has gone. */
  void forgiveFailedRequests() {
    serverMayFail = true;
  }

  @Override
  public void close() {
    context.close();
    faults.removeIf(fault -> serverMayFail && fault.startsWith("Failed to load resource"));
    assertThat(faults).isEmpty();
  }
}
