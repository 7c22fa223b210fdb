package frond.cli.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static frond.cli.Run.frond;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.topologies.testing.RealPrograms;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A saved table or figure is whole, and can be read without the page. */
class ExportPageIT {

  private static final int BLUE = 0x0072b2;
  private static final int ORANGE = 0xe69f00;

  @TempDir static Path folder;
  private static String report;
  private static List<JsonNode> curves;

  @BeforeAll
  static void sweep() throws IOException {
    Path runs = folder.resolve("runs.jsonl");
    curves =
        frond(
                "sweep",
                "ring:6",
                "--scheme",
                "compact,shortest",
                "--loads",
                "0.1,0.4,1.5",
                "--seeds",
                3,
                "--packets",
                3000,
                "-o",
                runs,
                "--json",
                "--summary")
            .jsonLines();
    report = Reports.write(folder, "line:60", "--scheme", "tree,ils", runs);
  }

  private static List<CSVRecord> rows(String csv) throws IOException {
    return CSVFormat.DEFAULT.builder().setHeader().get().parse(new StringReader(csv)).getRecords();
  }

  @ParameterizedTest
  @EnumSource
  void entriesNameEveryNodeInTheCsvAndOnAClick(WebBrowser browser) throws IOException {
    try (Tab tab = browser.open(report + "#network?node=0")) {
      String nodes = rows(tab.save(tab.table("entries"))).get(0).get("Nodes");
      assertThat(Arrays.stream(nodes.split("; ", -1)).mapToInt(Integer::parseInt).sum())
          .isEqualTo(59 * 60 / 2);
      tab.table("entries").locator("summary").click();
      assertThat(tab.table("entries").locator("details").innerText()).contains(nodes);
    }
  }

  @Test
  void sweepCsvHasKeysUnitsAndTheIntervalsOfTheCommand() throws IOException {
    try (Tab tab = WebBrowser.CHROMIUM.open(report + "#sweeps")) {
      List<CSVRecord> rows = rows(tab.save(tab.table("sweep")));
      assertThat(rows).hasSize(6);
      for (int at = 0; at < rows.size(); at++) {
        CSVRecord row = rows.get(at);
        JsonNode curve = curves.get(at / 3);
        JsonNode point = curve.get("points").get(at % 3);
        assertThat(List.of(row.get("Sweep"), row.get("Scheme"), row.get("Runs")))
            .containsExactly("runs", curve.get("scheme").asText(), "3");
        Map.of(
                "Offered (packets per node and packet time)", "/load",
                "Accepted ± 95% (packets per node and packet time)", "/acceptedLoad/halfWidth",
                "Mean latency (s)", "/latencyMean/mean",
                "Mean latency ± 95% (s)", "/latencyMean/halfWidth")
            .forEach(
                (column, member) ->
                    assertThat(Double.parseDouble(row.get(column)))
                        .isEqualTo(point.at(member).asDouble()));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void savedChartHasItsKeysAndLibrsvgDrawsItInLightColours(WebBrowser browser) throws Exception {
    RealPrograms.require("rsvg-convert");
    try (Tab tab = browser.open(report + "#sweeps?theme=dark")) {
      String svg = tab.save(tab.figure("sweep-throughput"));
      assertThat(svg)
          .contains(
              "offered load (packets per",
              "hollow: not shown",
              "95% confidence interval",
              ">compact<");
      int[] pixels = drawnByLibrsvg(svg);
      assertThat(count(pixels, 0xffffff)).isGreaterThan(pixels.length * 8L / 10);
      assertThat(count(pixels, BLUE)).isGreaterThan(20);
      assertThat(count(pixels, ORANGE)).isGreaterThan(20);
      // Letters are drawn too, so without them there is more paper.
      int[] wordless = drawnByLibrsvg(svg.replaceAll("<text.*?</text>", ""));
      assertThat(count(wordless, 0xffffff) - count(pixels, 0xffffff)).isGreaterThan(2000);
    }
  }

  private static long count(int[] pixels, int colour) {
    return Arrays.stream(pixels).filter(pixel -> pixel == (0xff000000 | colour)).count();
  }

  private static int[] drawnByLibrsvg(String svg) throws Exception {
    Path file = Files.writeString(folder.resolve("figure.svg"), svg);
    Process convert = new ProcessBuilder("rsvg-convert", file.toString()).start();
    BufferedImage image =
        ImageIO.read(new ByteArrayInputStream(convert.getInputStream().readAllBytes()));
    assertThat(convert.getErrorStream()).isEmpty();
    assertThat(convert.waitFor()).isZero();
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }
}
