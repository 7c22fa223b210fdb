package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import com.microsoft.playwright.options.SelectOption;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LivePageIT {
  @AutoClose private static Served served;
  private Tab tab;
  private Locator tiles;

  @BeforeAll
  static void start() throws IOException {
    served = Served.start("ring:6");
  }

  @BeforeEach
  void open() {
    tab = WebBrowser.CHROMIUM.open(served.url().toString());
    tiles = tab.page.locator(".tiles");
  }

  @AfterEach
  void close() {
    tab.close();
  }

  private static FilePayload file(String name, String text) {
    return new FilePayload(name, "text/plain", text.getBytes(UTF_8));
  }

  @Test
  void showsEveryView() {
    assertThat(tab.showEveryView())
        .containsExactly(
            "network", "routes", "sizes", "load", "latency", "deadlock", "traffic", "algorithms");
  }

  @Test
  void planFollowsTheToolbar() {
    assertThat(tiles).containsText("18 entries");
    tab.control("Scheme").selectOption("shortest");
    assertThat(tiles).containsText("30 entries");
    tab.control("Classes").selectOption("none");
    tab.control("Buffers").selectOption("node");
    assertThat(tiles).containsText("Possiblewith 1 class of node buffers");
    tab.show("deadlock");
    assertThat(tab.column("cycle", 2)).hasText(new String[] {"any link", "any link"});
  }

  @Test
  void linksFailByClickOrByListAndAreMended() {
    tab.clickOn(tab.figure("network").locator("[data-link='0']"));
    assertThat(tiles).containsText("10 entries");
    tab.control("Link").selectOption(new SelectOption().setLabel("3 – 4"));
    tab.press("Fail");
    assertThat(tiles).containsText("18 pairs cut offproved for the other 12 pairs");
    tab.showEveryView();
    tab.show("network");
    tab.press("Mend 0 – 1");
    assertThat(tiles).containsText("for all 30 pairs");
  }

  @Test
  void opensFilesAndGeneratorsAndKeepsWhatItHasAfterABadOne() {
    Locator upload = tab.page.locator("#toolbar input[type=file]");
    upload.setInputFiles(file("<b>mine.edges", "source target\n<script> =1+1\n"));
    assertThat(tab.page.locator("h1")).hasText("<b>mine");
    assertThat(tab.figure("network").locator("text.halo"))
        .hasText(new String[] {"<script>", "=1+1"});
    upload.setInputFiles(file("bad.edges", "a b 1\nb c heavy\n"));
    assertThat(tab.page.locator(".problem")).containsText("bad.edges: line 2");
    assertThat(tiles).containsText("2 nodes");
    tab.control("Bundled network or generator").fill("mesh:3x3");
    tab.page.keyboard().press("Enter");
    assertThat(tiles).containsText("9 nodes");
    assertThat(tab.page.locator(".problem")).hasCount(0);
  }
}
