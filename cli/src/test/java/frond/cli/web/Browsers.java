package frond.cli.web;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType.LaunchOptions;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.impl.PlaywrightImpl;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ReducedMotion;
import frond.topologies.testing.RealPrograms;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Playwright, and the browsers on PATH that it has started. Nothing is downloaded. */
final class Browsers implements AutoCloseable {

  private final Playwright playwright;
  private final Map<WebBrowser, Browser> started = new EnumMap<>(WebBrowser.class);
  private final Path downloads = emptyFolder();

  /** Runs Playwright with {@code node}: Node.js itself, or a script that wraps it. */
  Browsers(Path node) {
    Map<String, String> environment =
        Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1", "PLAYWRIGHT_NODEJS_PATH", node.toString());
    // Playwright.create would keep the Node.js of its first call.
    playwright =
        PlaywrightImpl.createImpl(new Playwright.CreateOptions().setEnv(environment), true);
  }

  /** Opens a page as a reader who has asked for less motion, so replays stand at their ends. */
  Tab open(WebBrowser browser, String url) {
    Browser.NewContextOptions options =
        new Browser.NewContextOptions()
            .setViewportSize(1280, 1000)
            .setColorScheme(ColorScheme.LIGHT)
            .setReducedMotion(ReducedMotion.REDUCE);
    return new Tab(
        started.computeIfAbsent(browser, this::start).newContext(options), url, downloads);
  }

  private Browser start(WebBrowser browser) {
    LaunchOptions options = new LaunchOptions().setDownloadsPath(downloads);
    if (browser == WebBrowser.FIREFOX) {
      options
          .setExecutablePath(onPath("firefox-esr"))
          .setChannel("moz-firefox")
          .setFirefoxUserPrefs(Map.of("ui.prefersReducedMotion", 1, "network.dns.disabled", true));
      return playwright.firefox().launch(options);
    }
    options
        .setExecutablePath(onPath("chromium"))
        .setChromiumSandbox(!"root".equals(System.getProperty("user.name")))
        .setArgs(
            List.of(
                "--disable-gpu",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync"));
    return playwright.chromium().launch(options);
  }

  private static Path emptyFolder() {
    try {
      Path folder = Files.createTempDirectory("frond-downloads");
      folder.toFile().deleteOnExit();
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path onPath(String program) {
    RealPrograms.require(program);
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    playwright.close();
  }
}
