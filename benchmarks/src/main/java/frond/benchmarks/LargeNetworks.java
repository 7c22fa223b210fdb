package frond.benchmarks;

import frond.benchmarks.Measure.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Whether work follows links and not pairs of hosts. Routing and proving a large fat tree is set
 * against reading it, and {@code analyze} against the launcher of release 0.1.0, if one is given.
 */
public final class LargeNetworks {
  private static final double MOST_TIMES_READING = 10;
  private static final double MOST_MEBIBYTES = 2048;
  private static final double LEAST_GAIN = 5;

  private LargeNetworks() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path network = Files.createTempFile("frond-fat-tree", ".graphml");
    Path plan = Files.createTempFile("frond-fat-tree", ".plan.json");
    try {
      String file = network.toString();
      shown("writing fattree:48,24", Measure.frond("convert", "fattree:48,24", "-o", file));
      Usage info = shown("info", Measure.frond("info", file));
      Usage route = shown("route", Measure.frond("route", file, "-o", plan.toString()));
      Measure.atMost(
          "route's CPU time over info's",
          route.cpuSeconds() / info.cpuSeconds(),
          MOST_TIMES_READING);
      Usage largest =
          shown(
              "route fattree:64,32",
              Measure.frond("route", "fattree:64,32", "-o", plan.toString()));
      Measure.atMost("its peak MiB", largest.peakMebibytes(), MOST_MEBIBYTES);
    } finally {
      Files.delete(network);
      Files.delete(plan);
    }
    for (String spec : List.of("fattree:32", "random-regular:4096,4,1")) {
      Usage now = shown("analyze " + spec, Measure.frond("analyze", spec));
      if (args.length > 0) {
        Usage before =
            shown("the same in 0.1.0", Measure.process(List.of(args[0], "analyze", spec)));
        Measure.atLeast("times less CPU", before.cpuSeconds() / now.cpuSeconds(), LEAST_GAIN);
      }
    }
  }

  private static Usage shown(String what, Usage usage) throws IOException {
    if (usage.status() != 0) {
      throw new IOException(what + " ended with status " + usage.status());
    }
    System.out.printf(
        Locale.ROOT,
        "%s: %.2f s, %.2f s of CPU, %,.0f MiB%n",
        what,
        usage.seconds(),
        usage.cpuSeconds(),
        usage.peakMebibytes());
    return usage;
  }
}
