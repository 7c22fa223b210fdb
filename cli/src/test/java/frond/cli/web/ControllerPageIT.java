package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static frond.cli.Run.frond;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.SelectOption;
import frond.topologies.testing.RealPrograms;
import frond.topologies.testing.SharedData;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The controller, Mininet and the browser, all in one private network. */
class ControllerPageIT {
  /** Starts the controller; and after a line of input, Mininet with its prompt. */
  private static final String SCRIPT =
      """
      "$1/frond" controller "$2" --quiet </dev/null &
      read -r go
      exec /usr/bin/python3 -B "$1/mininet-scripts/run.py" --layout "$3" --experiment prompt \
        --openflow-port 6653 --rest-port 8181 >/dev/null
      """;

  @TempDir Path folder;

  @Test
  void followsRealSwitchesHostsRulesAndCounters() throws Exception {
    RealPrograms.requireRoot();
    RealPrograms.require("mn", "ovs-vswitchd", "ping", "nsenter", "chromium", "node");
    Path topology =
        Files.writeString(folder.resolve("square.edges"), "<script> b\nb c\nc d\nd <script>\n");
    Path layout =
        Files.writeString(
            folder.resolve("layout.json"), frond("mininet", topology, "--layout").out());
    Path root = SharedData.root();
    Process network =
        new ProcessBuilder(
                root.resolve("mininet-scripts/private-network").toString(),
                "sh",
                "-c",
                SCRIPT,
                "sh",
                root.toString(),
                topology.toString(),
                layout.toString())
            .redirectError(folder.resolve("errors.txt").toFile())
            .start();
    try (BufferedReader said = network.inputReader(UTF_8);
        PrintStream prompt = new PrintStream(network.getOutputStream(), true, UTF_8)) {
      String url = "http://127.0.0.1:8181/";
      assertThat(said.lines().filter(line -> line.startsWith("Live page")).findFirst())
          .contains("Live page at " + url);
      try (Chromium chromium = new Chromium(chromiumBeside(network));
          Tab tab = chromium.open(url)) {
        watch(tab, prompt);
      }
    } finally {
      network.destroyForcibly().waitFor();
    }
  }

  private Path chromiumBeside(Process network) throws IOException {
    String script =
        "#!/bin/sh\nexec nsenter --net=/proc/%d/ns/net chromium \"$@\"\n".formatted(network.pid());
    Path wrapper = Files.writeString(folder.resolve("chromium"), script);
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    return wrapper;
  }

  private static void watch(Tab tab, PrintStream prompt) {
    Locator tiles = tab.page.locator(".tiles");
    assertThat(tab.page.locator("main")).containsText("No switch has connected");
    prompt.println("go");
    assertThat(tiles).containsText("SettledSwitches4Links4");

    prompt.println("pingall");
    assertThat(tab.column("hosts", 3)).hasText(new String[] {"<script>", "b", "c", "d"});
    tab.control("Switch").selectOption(new SelectOption().setLabel("b"));
    assertThat(tab.table("rules")).containsText("Rules of b");
    assertThat(tab.table("rules")).containsText("output");
    prompt.println("h1 ping -q -c 1000 -i 0.002 h2");
    Pattern thousands = Pattern.compile("\\d,\\d{3}");
    assertThat(tab.column("rules", 5).getByText(thousands).first()).isVisible();
    assertThat(tab.column("ports", 3).getByText(thousands).first()).isVisible();

    prompt.println("link s1 s2 down");
    assertThat(tiles).containsText("SettledSwitches4Links3");
    tab.show("network");
    assertThat(tiles).containsText("4 nodes3 links");
    assertThat(tab.page.locator("main")).containsText("<script> – b: down in this plan");
    assertThat(tab.showEveryView()).startsWith("switches", "network");
  }
}
