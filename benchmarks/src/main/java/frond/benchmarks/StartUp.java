package frond.benchmarks;

import java.io.IOException;
import java.util.List;

/** How long the main job takes, beside a JVM that does nothing. */
public final class StartUp {
  private static final int ROUNDS = 5;

  private StartUp() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    double java = Double.POSITIVE_INFINITY;
    double info = Double.POSITIVE_INFINITY;
    double analyze = Double.POSITIVE_INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
      java = Math.min(java, seconds(Measure.process(List.of("java", "--version"))));
      info = Math.min(info, seconds(Measure.frond("info", "ring:3")));
      analyze = Math.min(analyze, seconds(Measure.frond("analyze")));
    }
    System.out.printf("java --version: %.2f s%nfrond info ring:3: %.2f s%n", java, info);
    Measure.atMost("frond analyze, seconds", analyze, 2);
  }

  private static double seconds(Measure.Usage usage) {
    if (usage.status() != 0) {
      throw new IllegalStateException("the command failed with status " + usage.status());
    }
    return usage.seconds();
  }
}
