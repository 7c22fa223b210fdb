package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static frond.cli.Run.frond;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The Algorithms view of {@code serve abilene --directed}, on a projector's screen. */
class AlgorithmsPageIT {
  private static final int WIDTH = 1024;
  private static final int HEIGHT = 768;

  private static Served served;
  private Tab tab;

  @BeforeAll
  static void start() throws IOException {

    served = Served.start("abilene", "--directed");
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  private void open(WebBrowser browser) {
    tab = browser.open(served.url().toString());
    tab.page.setViewportSize(WIDTH, HEIGHT);
    tab.show("algorithms");
  }

  @AfterEach
  void close() {
    if (tab != null) {
      tab.close();
    }
  }

  private Locator at(String selector) {
    return tab.page.locator(selector);
  }

  private void awaitRun(String title) {
    assertThat(at("main[aria-busy=false] [aria-busy=false] .stage h2")).containsText(title);
  }

  private void fail(String link) {
    tab.fail(link);
    awaitRun(link);
  }

  /** Once the layout has settled, all these must be wholly in the window and in their frames. */
  private void assertInSight(String... selectors) {
    Object hidden =
        tab.page.evaluate(
            """
    async selectors => {
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
      return selectors.filter(selector => {
        const shown = document.querySelector(selector), box = shown.getBoundingClientRect();
        const frame = shown.closest('.variables, .diagram, .card, main').getBoundingClientRect();
        return box.height === 0 || box.left < 0 || box.right > innerWidth
          || box.top < Math.max(0, frame.top - 1)
          || box.bottom > Math.min(innerHeight, frame.bottom + 1);
      }).join();
    }""",
            List.of(selectors));
    assertThat(hidden).as(at(".stage h2").textContent()).isEqualTo("");
  }

  @ParameterizedTest
  @EnumSource
  void opensAtTheFirstStepAndShowsWhatTheLogDoes(WebBrowser browser) throws IOException {
    open(browser);
    JsonNode run = frond("run", "chandy-misra", "abilene", "--log", "--json").json();
    assertThat(at(".player output")).hasText("1 of " + run.get("steps").size());
    assertThat(at(".variables thead th")).hasText(new String[] {"Node", "d", "pred", "num"});
    List<String> properties = new ArrayList<>();
    run.get("properties").forEach(name -> properties.add(name.asText()));
    assertThat(at(".properties li")).hasText(properties.toArray(String[]::new));

    for (int at = 1; at <= 14; at++) {
      tab.control("Position").press("ArrowRight");
      JsonNode step = run.get("steps").get(at);
      assertThat(at(".step li").first()).hasText(step.at("/explanation/0").asText());
      assertThat(at(".variables .acting > *"))
          .hasText(
              new String[] {
                step.get("node").asText(),
                step.at("/variables/d").asText(),
                step.at("/variables/pred").asText(),
                step.at("/variables/num").asText()
              });
      assertThat(at(".event.current .message")).hasText(step.get("message").asText());
    }
    tab.control("Position").press("Home");
    assertThat(at(".variables td:nth-child(2) :text-is('∞')")).hasCount(10);
    assertThat(tab.save(tab.figure("space-time"))).startsWith("<svg").contains("chandy-misra on");
  }

  @Test
  void everyAlgorithmFitsTheScreenToItsLastStep() {
    open(WebBrowser.CHROMIUM);
    for (JsonNode name : frond("run", "--list", "--json").json()) {
      tab.control("Algorithm").selectOption(name.asText());
      awaitRun(name.asText() + " on ");
      assertThat(at(".player output")).hasText(Pattern.compile("^1 of "));
      tab.control("Position").press("End");
      assertInSight(".player", ".step", ".properties", ".event.current", ".variables .acting");
      assertThat(tab.page.evaluate("scrollY + document.body.scrollWidth - innerWidth <= 0"))
          .isEqualTo(true);
    }
  }

  @ParameterizedTest
  @EnumSource
  void followsTheCurrentEventOnALargeNetwork(WebBrowser browser) {
    open(browser);
    tab.openNamed("torus:20x20");
    awaitRun("torus:20x20");
    BoundingBox slider = tab.control("Position").boundingBox();
    for (double share : new double[] {0.3, 0.9, 0.6}) {
      tab.page.mouse().click(slider.x + share * slider.width, slider.y + slider.height / 2);
      assertInSight(".event.current", ".name.acting", ".variables .acting");
      assertThat(at(".variables .acting th")).hasText(at(".step b").textContent());
    }
  }

  @Test
  void readsAFileAsTheServerWasToldTo() {
    open(WebBrowser.CHROMIUM);
    tab.control("Input").selectOption("file");
    tab.control("Input file")
        .setInputFiles(Path.of(System.getProperty("frond.root"), "examples/negative-cycle.edges"));
    awaitRun("negative-cycle.edges");
    assertThat(tab.figure("result")).containsText("b: 4, from a");
    tab.page.reload();
    assertThat(tab.figure("result")).containsText("b: 4, from a");
    tab.control("--directed").uncheck();
    assertThat(at(".warning")).containsText("negative both ways");
    assertThat(tab.figure("result")).containsText("b: -∞");
  }

  @ParameterizedTest
  @EnumSource
  void failedLinksApplyToTheSameRunAndTheVerdictSaysWhatItLeavesOut(WebBrowser browser) {
    open(browser);
    tab.control("Seed").press("ArrowUp");
    tab.control("--source").fill("Denver");
    tab.press("Run");
    awaitRun("seed 2");
    tab.press("Step");
    fail("Seattle – Denver");
    awaitRun("seed 2");
    assertThat(at(".player output")).hasText(Pattern.compile("^1 of "));
    assertThat(tab.figure("result")).containsText("Seattle: 2, from Sunnyvale");
    assertThat(at(".properties b")).hasText("All held");

    fail("Seattle – Sunnyvale");
    assertThat(at(".properties b")).hasText("Held, but not on the whole network");
    assertThat(at(".warning"))
        .containsText("Left out: Seattle, since no route leads there from Denver");
    assertInSight(".warning", ".properties");
    tab.control("Algorithm").selectOption("wait-die");
    assertThat(at(".warning")).containsText("the links that have failed there play no part");
  }

  @ParameterizedTest
  @EnumSource
  void keepsItsPlaceThroughAReloadAndAnotherView(WebBrowser browser) {
    open(browser);
    tab.control("Algorithm").selectOption("echo");
    tab.control("Seed").press("ArrowUp");
    tab.control("--root").fill("Houston");
    tab.press("Run");
    awaitRun("seed 2");
    tab.press("Step");
    tab.press("Step");
    String words = at(".step").textContent();
    tab.show("network");
    tab.show("algorithms");
    tab.page.reload();
    awaitRun("echo on abilene, seed 2");
    assertThat(tab.control("--root")).hasValue("Houston");
    assertThat(at(".player output")).hasText("3 of 29");
    assertThat(at(".step")).hasText(words);
  }

  @Test
  void longStepIsShownWholeAndNamesStayText() {
    open(WebBrowser.CHROMIUM);
    String name = "<script>";
    String waits =
        "S1 %1$s transfer-of-the-savings\nS2 transfer-of-the-savings yearly-audit-of-accounts\nS3 yearly-audit-of-accounts %1$s\n"
            .formatted(name);
    tab.control("Algorithm").selectOption("centralized");
    tab.control("--no-recovery").check();
    tab.control("Input").selectOption("file");
    tab.control("Input file")
        .setInputFiles(new FilePayload("waits.txt", "text/plain", waits.getBytes(UTF_8)));
    awaitRun("waits.txt");
    tab.control("Position").press("End");
    assertThat(at(".step li").last())
        .hasText(
            "deadlock: %1$s -> transfer-of-the-savings -> yearly-audit-of-accounts -> %1$s"
                .formatted(name));
    assertInSight(".step");
    assertThat(
            at(".step")
                .evaluate(
                    "e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth"))
        .isEqualTo(true);
  }

  @Test
  void brokenPropertyIsNamedAndTheOthersGetNoVerdict() {
    open(WebBrowser.CHROMIUM);
    tab.control("--misprint").fill("no-ack");
    tab.press("Run");
    assertThat(at(".properties b.bad")).hasText("Broken");
    assertThat(at(".properties p"))
        .containsText(
            Pattern.compile("the initiator detects the end: all is silent.*no verdict on"));
    assertThat(at(".properties li")).hasCount(4);
  }

  @Test
  void cancelledRunWaitsToBeAskedForAgain() {
    open(WebBrowser.CHROMIUM);
    tab.control("Algorithm").selectOption("safra");
    awaitRun("safra");
    tab.control("--work").fill("1000000000");
    tab.press("Run");
    tab.press("Cancel");
    assertThat(tab.page.getByText("Cancelled.")).isVisible();
    tab.page.reload();
    assertThat(tab.page.getByText("Cancelled.")).isVisible();
    tab.control("--work").fill("3");
    tab.press("Run");
    awaitRun("safra");
  }
}
