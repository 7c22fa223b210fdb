package frond.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** One open page. Closing it fails the test after any console error or outside request. */
final class Tab implements AutoCloseable {
  private static final double PATIENCE_MILLISECONDS = 90_000;

  final Page page;
  private final BrowserContext context;
  private final List<String> faults = new ArrayList<>();

  Tab(BrowserContext context, String url) {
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
    page.onRequest(
        request -> {
          if (!request.url().startsWith(url) && !request.url().matches("(data|blob):.*")) {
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
    return Files.readString(
        page.waitForDownload(() -> card.locator("button:text('Save')").click()).path());
  }

  @Override
  public void close() {
    context.close();
    assertThat(faults).isEmpty();
  }
}
