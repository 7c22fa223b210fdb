package frond.benchmarks;

import frond.emulator.hardware.Spread;
import frond.topologies.support.Spelling;
import java.io.IOException;
import java.util.Locale;

/** What each way of spreading carries on a fat tree, and what it costs the emulator. */
final class EmulatorSpreading {
  private static final String TREE = "fattree:8,4";
  private static final long PACKETS = 100_000;

  /** A load that single paths carry too, so that all runs do the same work. */
  private static final double TIMED_LOAD = 0.5;

  private static final long TIMED_PACKETS = 20_000_000;

  private EmulatorSpreading() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    double single =
        PacketRun.emulate(TREE, TIMED_LOAD, TIMED_PACKETS, "--paths=1").hopsPerCpuSecond();
    for (Spread spread : Spread.values()) {
      String option = "--spread=" + Spelling.of(spread);
      double uniform = accepted(option, "uniform");
      double permutation = accepted(option, "permutation");
      if (spread == Spread.FLOW) {
        Measure.atLeast(option + ", uniform traffic accepted", uniform, 0.8);
      } else {
        Measure.atLeast(option + ", a permutation accepted", permutation, 0.9);
      }
      double speed = PacketRun.emulate(TREE, TIMED_LOAD, TIMED_PACKETS, option).hopsPerCpuSecond();
      Measure.atLeast(option + ", speed over that with single paths", speed / single, 0.75);
    }
  }

  private static double accepted(String option, String traffic)
      throws IOException, InterruptedException {
    PacketRun run = PacketRun.emulate(TREE, 1, PACKETS, option, "--traffic=" + traffic);
    System.out.printf(
        Locale.ROOT,
        "  %s, %s: %.3f accepted, %.1f%% reordered%n",
        option,
        traffic,
        run.figure("acceptedLoad"),
        100 * run.figure("reordered") / PACKETS);
    return run.figure("acceptedLoad");
  }
}
