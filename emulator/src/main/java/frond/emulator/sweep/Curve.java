package frond.emulator.sweep;

import frond.emulator.result.Result.Outcome;
import frond.emulator.result.Summary;
import frond.topologies.model.CutOff;
import frond.topologies.support.Spelling;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * One plan's results against load.
 *
 * @param points in order of load
 * @param saturationLoad the least load at which most runs saturated, starved or deadlocked, or null
 *     if there is none
 * @param stableLoad the greatest load below that at which half the runs or more were stable, or
 *     null; the saturation point lies between them
 * @param peakAcceptedLoad the greatest mean accepted load
 * @param cutOff null, like its sum, if all runs were stored by release 0.1.0
 */
public record Curve(
    String scheme,
    String classRule,
    int classes,
    @Nullable Double stableLoad,
    @Nullable Double saturationLoad,
    double peakAcceptedLoad,
    List<Point> points,
    @Nullable Long cutOffPairs,
    @Nullable CutOff cutOff) {

  /** The runs at one load. The estimates leave out those that deadlocked; times are in seconds. */
  public record Point(
      double load,
      int runs,
      Map<String, Integer> outcomes,
      long dropped,
      @Nullable Estimate acceptedLoad,
      @Nullable Estimate latencyMean,
      @Nullable Estimate latencyP99,
      @Nullable Estimate reorderedShare,
      @Nullable Estimate completionTime) {
    private int count(Outcome outcome) {
      return outcomes.getOrDefault(Spelling.of(outcome), 0);
    }

    boolean isStable() {
      return 2 * count(Outcome.STABLE) >= runs;
    }

    boolean isOverloaded() {
      return 2 * (count(Outcome.STABLE) + count(Outcome.INCONCLUSIVE)) < runs;
    }
  }

  /** A curve for each scheme and class rule, in the order of the runs. */
  public static List<Curve> of(List<SweepRun> runs) {
    return runs.stream()
        .collect(
            Collectors.groupingBy(
                run -> List.of(run.scheme(), run.classRule()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(Curve::through)
        .toList();
  }

  /** What one sweep's curves leave out. They share a network, so one that knows speaks for all. */
  public static Optional<String> leftOut(List<Curve> curves) {
    Optional<CutOff> known =
        curves.stream().map(Curve::cutOff).filter(Objects::nonNull).findFirst();
    return known.isPresent() || curves.isEmpty()
        ? known.flatMap(CutOff::statement)
        : Optional.of(
            "Release 0.1.0 made these runs, and did not count the pairs that they leave out.");
  }

  private static Curve through(List<SweepRun> runs) {
    List<Point> points =
        runs.stream()
            .collect(
                Collectors.groupingBy(
                    SweepRun::load,
                    TreeMap::new,
                    Collectors.mapping(SweepRun::summary, Collectors.toList())))
            .entrySet()
            .stream()
            .map(entry -> point(entry.getKey(), entry.getValue()))
            .toList();
    List<Point> below = points.stream().takeWhile(point -> !point.isOverloaded()).toList();
    SweepRun any =
        runs.stream().filter(run -> run.summary().cutOff() != null).findFirst().orElse(runs.get(0));
    return new Curve(
        any.scheme(),
        any.classRule(),
        any.classes(),
        below.stream().filter(Point::isStable).map(Point::load).max(Double::compare).orElse(null),
        below.size() == points.size() ? null : points.get(below.size()).load(),
        points.stream()
            .map(Point::acceptedLoad)
            .filter(Objects::nonNull)
            .mapToDouble(Estimate::mean)
            .max()
            .orElse(0),
        points,
        any.summary().cutOffPairs(),
        any.summary().cutOff());
  }

  private static Point point(double load, List<Summary> runs) {
    Map<String, Integer> outcomes = new TreeMap<>();
    runs.forEach(run -> outcomes.merge(run.outcome(), 1, Integer::sum));
    return new Point(
        load,
        runs.size(),
        outcomes,
        runs.stream().mapToLong(Summary::dropped).sum(),
        estimate(runs, Summary::acceptedLoad),
        estimate(runs, Summary::latencyMean),
        estimate(runs, Summary::latencyP99),
        estimate(runs, Curve::reorderedShare),
        estimate(runs, Summary::completionTime));
  }

  private static @Nullable Double reorderedShare(Summary run) {
    Long reordered = run.reordered();
    return reordered == null ? null : (double) reordered / (double) Math.max(1, run.delivered());
  }

  private static @Nullable Estimate estimate(
      List<Summary> runs, Function<Summary, @Nullable Double> figure) {
    return Estimate.of(
        runs.stream()
            .filter(run -> !run.deadlocked())
            .map(figure)
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .toArray());
  }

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
      double variance =
          Arrays.stream(samples).map(x -> (x - mean) * (x - mean)).sum() / (count - 1);
      double t = TDistribution.of(count - 1).inverseCumulativeProbability(UPPER_QUANTILE);
      return new Estimate(mean, t * Math.sqrt(variance / count));
    }
  }
}
