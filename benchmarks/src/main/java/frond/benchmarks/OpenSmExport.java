package frond.benchmarks;

import frond.benchmarks.Measure.Usage;
import frond.topologies.Topologies;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code frond export-opensm} as a whole process against the time that OpenSM's ftree takes to
 * route, on a fat tree of 3,456 hosts. ftree runs on one core and frond on all, so frond is charged
 * its CPU time. Needs root.
 */
public final class OpenSmExport {
  private static final int ROUNDS = 3;

  private OpenSmExport() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("frond-opensm");
    try {
      Path net = folder.resolve("fabric.net");
      Files.writeString(net, forIbsim(Topologies.get("fattree:24,12")));
      String sweep = Measure.ROOT.resolve("benchmarks/opensm-sweep").toString();
      double theirs = Double.POSITIVE_INFINITY;
      double ours = Double.POSITIVE_INFINITY;
      double elapsed = Double.POSITIVE_INFINITY;
      for (int round = 0; round < ROUNDS; round++) {
        Measure.process(List.of(sweep, "" + net, "" + folder, "-R", "ftree", "-e", "-D", "0x07"));
        theirs = Math.min(theirs, routingSeconds(Files.readString(folder.resolve("opensm.log"))));
        Usage export =
            Measure.frond("export-opensm", folder + "/ibnetdiscover.txt", "-o", folder + "/lfts");
        if (!export.out().contains("Worst shift: 1 flow ")) {
          throw new IllegalStateException("the export is not free of collisions:\n" + export.out());
        }
        ours = Math.min(ours, export.cpuSeconds());
        elapsed = Math.min(elapsed, export.seconds());
      }
      System.out.printf(
          Locale.ROOT,
          "ftree: %.2f s, export-opensm: %.2f s of CPU, %.2f s elapsed%n",
          theirs,
          ours,
          elapsed);
      Measure.atMost("times as long as ftree", ours / theirs, 2);
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private static String forIbsim(Topology fabric) {
    StringBuilder text = new StringBuilder();
    for (int node = 0; node < fabric.nodeCount(); node++) {
      String kind = fabric.isHost(node) ? "Hca" : "Switch";
      text.append("%s %d \"%s\"\n".formatted(kind, fabric.degree(node), fabric.nodeName(node)));
      for (int port = 0; port < fabric.degree(node); port++) {
        int channel = fabric.channel(node, port);
        String far = fabric.nodeName(fabric.head(channel));
        text.append("[%d] \"%s\"[%d]\n".formatted(port + 1, far, fabric.portIn(channel) + 1));
      }
      text.append('\n');
    }
    return text.toString();
  }

  /** From the start of the unicast manager's work until it has all tables, by OpenSM's log. */
  private static double routingSeconds(String log) {
    return Duration.between(
                timeOf("LID ASSIGNMENT COMPLETE", log), timeOf("ftree tables configured", log))
            .toNanos()
        / 1e9;
  }

  private static LocalTime timeOf(String message, String log) {
    int end = log.indexOf(message);
    Matcher stamp = Pattern.compile("(\\d\\d:\\d\\d:\\d\\d) (\\d{6})").matcher(log);
    return stamp
        .region(0, Math.max(0, end))
        .results()
        .reduce((earlier, later) -> later)
        .map(last -> LocalTime.parse(last.group(1) + "." + last.group(2)))
        .orElseThrow(() -> new IllegalStateException("OpenSM's log lacks '" + message + "'"));
  }
}
