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
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The controller, Mininet and the browser, all in one private network. */
class ControllerPageIT {
  /** Starts the controller; and after a line of input, Mininet with its prompt. */
  private static final String SCRIPT =
      """
      "$4" -XX:-UsePerfData -cp "$5" frond.cli.Frond controller "$2" --quiet </dev/null &
      read -r go
      exec /usr/bin/python3 -B "$1/mininet-scripts/run.py" --layout "$3" --experiment prompt \
        --openflow-port 6653 --rest-port 8181 >/dev/null
      """;

  @TempDir Path folder;

  @Test
  void followsRealSwitchesHostsRulesAndCounters() throws Exception {
    RealPrograms.requireRoot();
    RealPrograms.require(
        "mn", "ovs-vswitchd", "ping", "nsenter", "chromium", "firefox-esr", "node");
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
                layout.toString(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                System.getProperty("java.class.path"))
            .redirectError(folder.resolve("errors.txt").toFile())
            .start();
    try (BufferedReader said = network.inputReader(UTF_8);
        PrintStream prompt = new PrintStream(network.getOutputStream(), true, UTF_8)) {
      String url = "http://127.0.0.1:8181/";
      assertThat(said.lines().filter(line -> line.startsWith("Live page")).findFirst())
          .contains("Live page at " + url);
      try (Browsers browsers = new Browsers(nodeBeside(network));
          Tab tab = browsers.open(WebBrowser.CHROMIUM, url)) {
        watch(tab, prompt);
        tab.show("switches");
        try (Tab other = browsers.open(WebBrowser.FIREFOX, url)) {
          List<Tab> both = List.of(tab, other);
          installAPlanThatCanDeadlock(both);
          hangAndStop(both, descendant(network, "java"), descendant(network, "ovs-vswitchd"));
        }
      }
    } finally {
      network.destroyForcibly().waitFor();
    }
  }

  private Path nodeBeside(Process network) throws IOException {
    String script =
        "#!/bin/sh\nexec nsenter --net=/proc/%d/ns/net node \"$@\"\n".formatted(network.pid());
    Path wrapper = Files.writeString(folder.resolve("node"), script);
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    return wrapper;
  }

  private static ProcessHandle descendant(Process network, String program) {
    return network
        .descendants()
        .filter(each -> each.info().command().orElse("").endsWith("/" + program))
        .findFirst()
        .orElseThrow();
  }

  private static void signal(String name, ProcessHandle process) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor())
        .isZero();
  }

  private static void installAPlanThatCanDeadlock(List<Tab> tabs) {
    tabs.forEach(tab -> assertThat(tab.tile("Deadlock").locator(".good")).hasText("Impossible"));
    String change =
        """
        fetch("/onos/v1/frond/scheme", {
          method: "PUT",
          headers: {"Content-Type": "application/json"},
          body: JSON.stringify({classes: "none", buffers: "node"}),
        }).then((response) => response.status)
        """;
    assertThat(tabs.get(0).page.evaluate(change)).isEqualTo(200);
    for (Tab tab : tabs) {
      assertThat(tab.tile("Deadlock").locator(".bad")).hasText("Possible");
      assertThat(tab.tile("Controller").locator(".warn")).hasText("Settled");
      assertThat(tab.page.locator(".warning")).containsText("can deadlock");
    }
  }

  private static void hangAndStop(List<Tab> tabs, ProcessHandle controller, ProcessHandle switches)
      throws Exception {
    signal("STOP", switches);
    assertThat(tabs.get(0).table("ports")).containsText("(old data)");
    assertThat(tabs.get(0).tile("Controller")).not().containsText("Not answering");
    signal("CONT", switches);
    tabs.forEach(ControllerPageIT::assertLive);

    signal("STOP", controller);
    tabs.forEach(ControllerPageIT::assertOld);
    tabs.get(0).show("network");
    assertThat(tabs.get(0).page.locator(".problem")).containsText("not answering");
    tabs.get(0).show("switches");
    assertThat(tabs.get(0).tile("Controller")).containsText("Not answering");
    signal("CONT", controller);
    tabs.forEach(ControllerPageIT::assertLive);

    controller.destroyForcibly();
    tabs.forEach(ControllerPageIT::assertOld);
    tabs.forEach(Tab::forgiveFailedRequests);
  }

  private static void assertLive(Tab tab) {
    assertThat(tab.page.locator(".tiles")).containsText(Pattern.compile("Settled.*4 switches"));
    assertThat(tab.figure("switches")).containsText("Packets a second");
    assertThat(tab.page.locator("main")).not().containsText("old data");
  }

  private static void assertOld(Tab tab) {
    assertThat(tab.tile("Controller").locator(".bad")).hasText("Not answering");
    assertThat(tab.page.locator(".warning")).containsText("All below is old data");
    assertThat(tab.figure("switches")).containsText("(old data)");
    assertThat(tab.table("rules")).containsText("(old data)");
    assertThat(tab.page.locator("main"))
        .not()
        .containsText(Pattern.compile("Settled|Packets a second"));
  }

  private static void watch(Tab tab, PrintStream prompt) {
    Locator tiles = tab.page.locator(".tiles");
    assertThat(tab.page.locator("main")).containsText("No switch has connected");
    prompt.println("go");
    assertThat(tiles).containsText(Pattern.compile("Settled.*4 switches4 links"));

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
    assertThat(tiles).containsText(Pattern.compile("Settled.*4 switches3 links"));
    tab.show("network");
    assertThat(tiles).containsText("4 nodes3 links");
    assertThat(tab.page.locator("main")).containsText("<script> – b: down in this plan");
    assertThat(tab.showEveryView()).startsWith("switches", "network");
  }
}
