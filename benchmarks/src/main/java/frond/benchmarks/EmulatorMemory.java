package frond.benchmarks;

import java.io.IOException;
import java.util.Locale;

/** The peak resident memory of the whole process: on a large torus, and as a run grows longer. */
final class EmulatorMemory {
  private EmulatorMemory() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Measure.atMost("torus:100x100, MiB", peak("torus:100x100", 0.02, 1_000_000), 2048);
    Measure.atMost("torus:100x100 past saturation, MiB", peak("torus:100x100", 1, 1_000_000), 2048);
    double brief = peak("torus:16x16", 1, 300_000);
    double lengthy = peak("torus:16x16", 1, 10_000_000);
    Measure.atMost("growth over a 33 times longer run past saturation", lengthy / brief, 1.1);
  }

  private static double peak(String input, double load, long packets)
      throws IOException, InterruptedException {
    PacketRun run = PacketRun.emulate(input, load, packets);
    System.out.printf(
        Locale.ROOT,
        "  %s at load %s, %,d packets, %s: %.0f MiB, %.1f CPU s%n",
        input,
        load,
        packets,
        run.outcome(),
        run.usage().peakMebibytes(),
        run.usage().cpuSeconds());
    return run.usage().peakMebibytes();
  }
}
