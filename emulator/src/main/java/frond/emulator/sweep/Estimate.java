package frond.emulator.sweep;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * A mean over seeds.
 *
 * @param halfWidth of its 95% confidence interval, by Student's t; null for a single run
 */
public record Estimate(double mean, @Nullable Double halfWidth) {
  private static final double UPPER_QUANTILE = 0.975;

  /** The estimate from independent samples, or null if there are none. */
  static @Nullable Estimate of(double... samples) {
    int count = samples.length;
    if (count < 2) {
      return count == 0 ? null : new Estimate(samples[0], null);
    }
    double mean = Arrays.stream(samples).average().orElseThrow();
    double variance = Arrays.stream(samples).map(x -> (x - mean) * (x - mean)).sum() / (count - 1);
    double t = TDistribution.of(count - 1).inverseCumulativeProbability(UPPER_QUANTILE);
    return new Estimate(mean, t * Math.sqrt(variance / count));
  }
}
