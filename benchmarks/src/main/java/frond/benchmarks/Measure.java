package frond.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Timing and reporting for all the benchmarks. */
final class Measure {
  /** The checkout's top folder. */
  static final Path ROOT = Path.of(System.getProperty("frond.root", "."));

  private Measure() {}

  /** What a whole process cost, its children included. */
  record Usage(double seconds, double cpuSeconds, double peakMebibytes, int status, String out) {}

  /** Each job's best time over the rounds. The jobs take turns, so drift affects them alike. */
  static double[] bestSeconds(int rounds, Runnable... jobs) {
    double[] best = new double[jobs.length];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    for (int round = 0; round < rounds; round++) {
      for (int job = 0; job < jobs.length; job++) {
        long start = System.nanoTime();
        jobs[job].run();
        best[job] = Math.min(best[job], (System.nanoTime() - start) / 1e9);
      }
    }
    return best;
  }

  /** The CPU time of all this process's threads while the job runs. */
  static double cpuSeconds(Runnable job) {
    Duration before = cpuSoFar();
    job.run();
    return cpuSoFar().minus(before).toMillis() / 1e3;
  }

  static Duration cpuSoFar() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  static Usage frond(String... args) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(ROOT.resolve("frond").toString()));
    command.addAll(List.of(args));
    return process(command);
  }

  /** Runs a command under GNU time. */
  static Usage process(List<String> command) throws IOException, InterruptedException {
    Path report = Files.createTempFile("frond-usage", ".txt");
    try {
      List<String> timed =
          new ArrayList<>(List.of("time", "-q", "-f", "%e %U %S %M", "-o", report.toString()));
      timed.addAll(command);
      Process process =
          new ProcessBuilder(timed).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      int status = process.waitFor();
      double[] used =
          Arrays.stream(Files.readString(report).strip().split(" ", -1))
              .mapToDouble(Double::parseDouble)
              .toArray();
      return new Usage(used[0], used[1] + used[2], used[3] / 1024, status, out);
    } finally {
      Files.delete(report);
    }
  }

  static void atMost(String what, double measured, double target) {
    report(what, measured, "at most", target, measured <= target);
  }

  static void atLeast(String what, double measured, double target) {
    report(what, measured, "at least", target, measured >= target);
  }

  private static void report(String what, double value, String side, double target, boolean met) {
    System.out.printf(
        Locale.ROOT,
        "%s: %,.3f (target: %s %,.3f) %s%n",
        what,
        value,
        side,
        target,
        met ? "met" : "MISSED");
  }
}
