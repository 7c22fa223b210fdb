package frond.benchmarks;

import frond.benchmarks.Measure.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * {@code frond verify --tables} against ibdmchk, as whole processes, on tables that OpenSM makes
 * for a random fabric of 1,024 switches. Needs root. An argument names a folder of dumps to use.
 * CPU time is compared, since frond uses all cores and ibdmchk one.
 */
public final class OpenSmCheck {
  private static final int ROUNDS = 3;

  private OpenSmCheck() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length > 0) {
      compare(Path.of(args[0]));
      return;
    }
    Path folder = Files.createTempDirectory("frond-opensm");
    try {
      String edges = folder.resolve("fabric.edges").toString();
      Measure.frond("convert", "random-regular:1024,4,1", "-o", edges);
      String sweep = Measure.ROOT.resolve("benchmarks/opensm-sweep").toString();
      for (String engine : List.of("minhop", "nue")) {
        Path dumps = folder.resolve(engine);
        if (Measure.process(List.of(sweep, edges, dumps.toString(), "-R", engine)).status() != 0) {
          throw new IOException("OpenSM's sweep failed");
        }
        compare(dumps);
      }
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private static void compare(Path dumps) throws IOException, InterruptedException {
    String subnet = dumps.resolve("opensm-subnet.lst").toString();
    String tables = dumps.resolve("opensm.fdbs").toString();
    String multicast = dumps.resolve("opensm.mcfdbs").toString();
    List<String> ibdmchk = List.of("ibdmchk", "-s", subnet, "-f", tables, "-m", multicast);
    String[] verify = {"verify", subnet, "--tables", tables};
    String[] verifyAsJson = {"verify", subnet, "--tables", tables, "--json"};
    Usage theirs = Measure.process(ibdmchk);
    Usage text = Measure.frond(verify);
    Usage json = Measure.frond(verifyAsJson);
    for (int round = 1; round < ROUNDS; round++) {
      theirs = faster(theirs, Measure.process(ibdmchk));
      text = faster(text, Measure.frond(verify));
      json = faster(json, Measure.frond(verifyAsJson));
    }
    boolean free = theirs.out().contains("no credit loops found");
    if ((!free && !theirs.out().contains("Found credit loop"))
        || !json.out().contains("\"deadlockFree\":" + free)
        || text.status() != json.status()) {
      throw new IllegalStateException("the verdicts differ:\n" + theirs.out() + text.out());
    }
    System.out.println(dumps.getFileName() + ": " + (free ? "no loop" : "a credit loop"));
    print("ibdmchk", theirs);
    print("frond verify", text);
    print("frond verify --json", json);
    Measure.atLeast("ibdmchk's CPU time over frond's", theirs.cpuSeconds() / text.cpuSeconds(), 5);
    Measure.atLeast("the same with --json", theirs.cpuSeconds() / json.cpuSeconds(), 5);
  }

  private static void print(String program, Usage usage) {
    System.out.printf(
        Locale.ROOT,
        "  %s: %.2f s of CPU, %.2f s elapsed, %.0f MiB%n",
        program,
        usage.cpuSeconds(),
        usage.seconds(),
        usage.peakMebibytes());
  }

  private static Usage faster(Usage one, Usage other) {
    return one.cpuSeconds() <= other.cpuSeconds() ? one : other;
  }
}
