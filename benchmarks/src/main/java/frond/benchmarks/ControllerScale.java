package frond.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How long {@code frond controller}, told nothing, takes to discover and program emulated switches.
 * The arguments are topologies, the smallest first.
 */
public final class ControllerScale {
  private static final List<String> TORI = List.of("torus:10x25", "torus:20x25", "torus:25x40");
  private static final String PACKETS = "1000";
  private static final Pattern SUMMARY =
      Pattern.compile("gave ([\\d,]+) switches ([\\d,]+) rules in ([\\d,.]+) s");
  private static final Pattern PEAK_MEMORY = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  private record Figures(double rules, double seconds, double controllerCpuSeconds) {}

  private ControllerScale() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    List<Figures> all = new ArrayList<>();
    for (String topology : args.length == 0 ? TORI : List.of(args)) {
      all.add(measure(topology));
    }
    Figures first = all.get(0);
    Figures last = all.get(all.size() - 1);
    double rules = last.rules() / first.rules();
    Measure.atMost(
        "time for each rule, last / first", last.seconds() / first.seconds() / rules, 1.5);
    Measure.atMost(
        "controller's CPU time for each rule, last / first",
        last.controllerCpuSeconds() / first.controllerCpuSeconds() / rules,
        1.5);
  }

  private static Figures measure(String topology) throws IOException, InterruptedException {
    String frond = Measure.ROOT.resolve("frond").toString();
    Process controller =
        new ProcessBuilder(frond, "controller", "--json", "--quiet", "--listen", "0", "--rest", "0")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      String address =
          new JsonMapper()
              .readTree(controller.inputReader(UTF_8).readLine())
              .get("openflow")
              .asText();
      double cpuAtStart = cpuSeconds(controller);
      Measure.Usage emulator =
          Measure.frond("emulate", topology, "--controller", address, "--packets", PACKETS);
      Matcher summary = SUMMARY.matcher(emulator.out());
      if (emulator.status() != 0 || !summary.find()) {
        throw new IllegalStateException(topology + " was not routed: " + emulator.out());
      }
      Figures figures =
          new Figures(number(summary, 2), number(summary, 3), cpuSeconds(controller) - cpuAtStart);
      System.out.printf(
          Locale.ROOT,
          "%s: %s switches, %s rules, programmed in %.1f s; controller %.1f s of CPU, %.0f MiB;"
              + " emulator %.1f s of CPU, %.0f MiB, %.1f s in all%n",
          topology,
          summary.group(1),
          summary.group(2),
          figures.seconds(),
          figures.controllerCpuSeconds(),
          peakMebibytes(controller),
          emulator.cpuSeconds(),
          emulator.peakMebibytes(),
          emulator.seconds());
      return figures;
    } finally {
      controller.destroyForcibly().waitFor();
    }
  }

  private static double cpuSeconds(Process process) {
    return process.info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
  }

  private static double peakMebibytes(Process process) throws IOException {
    Matcher peak =
        PEAK_MEMORY.matcher(Files.readString(Path.of("/proc/" + process.pid(), "status")));
    return peak.find() ? number(peak, 1) / 1024 : Double.NaN;
  }

  private static double number(Matcher found, int group) {
    return Double.parseDouble(found.group(group).replace(",", ""));
  }
}
