package frond.cli.web.data;

import frond.cli.console.Text;
import frond.emulator.Settings;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Time;
import frond.emulator.sweep.Curve;
import frond.emulator.sweep.Sweep;
import frond.emulator.sweep.Sweep.Shard;
import frond.emulator.sweep.Sweep.Variant;
import frond.emulator.sweep.SweepRun;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.routing.judge.Judge;
import frond.topologies.model.LinkProperties;
import frond.topologies.support.Progress;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;

/** A short sweep of each scheme, up to the load that fills its busiest link. */
public final class LatencyRuns {
  /** On a backbone's own links, light takes so long that it would hide all queueing. */
  public static final Hardware LIKE_LINKS =
      new Hardware(
          Hardware.DEFAULT.flowControl(),
          Hardware.DEFAULT.arbitration(),
          Hardware.DEFAULT.bufferSizes(),
          Hardware.DEFAULT.packetSizes(),
          OptionalDouble.of(LinkProperties.DEFAULT_BITS_PER_SECOND),
          OptionalLong.of(Time.MICROSECOND));

  private static final double[] SHARES_OF_FULL_LOAD = {0.1, 0.35, 0.55, 0.7, 0.82, 0.92, 1.05, 1.3};
  private static final int LEAST_PACKETS = 10_000;
  private static final int PACKETS_FOR_EACH_SOURCE = 25;
  private static final long MOST_STEPS = 40_000_000;

  private LatencyRuns() {}

  static CurvesData of(Study study, Progress progress) {
    if (study.steps() > MOST_STEPS) {
      return none(
          "At this size the runs take long. Make them with frond sweep -o FILE, and give that file to frond report.");
    }
    int sources = study.topology().endpoints().length;
    long packets = Math.max(LEAST_PACKETS, (long) PACKETS_FOR_EACH_SOURCE * sources);
    List<SweepRun> runs = new ArrayList<>();
    for (Measured measured : study.field(progress).schemes()) {
      if (measured.verification() != null) {
        sweep(measured.plan(), packets, progress, runs);
      }
    }
    if (runs.isEmpty()) {
      return none("No node has a route to another, so there is no traffic to measure.");
    }
    String method =
        "Each point is one run of %s of uniform traffic, with every link at 10 Gbit/s and 1 µs. For the file's own links, more seeds or other traffic, run frond sweep -o FILE and give that file to frond report."
            .formatted(Text.count(packets, "packet"));
    return new CurvesData("", Curve.of(runs), List.of(method));
  }

  private static void sweep(Plan plan, long packets, Progress progress, List<SweepRun> runs) {
    double mostRoutes =
        Judge.judge(plan, progress).load().byChannel().stream().reduce(0.0, Math::max);
    if (mostRoutes == 0) {
      return;
    }
    double full = (plan.topology().endpoints().length - 1) / mostRoutes;
    List<Double> loads =
        DoubleStream.of(SHARES_OF_FULL_LOAD)
            .mapToObj(share -> new BigDecimal(share * full, new MathContext(2)).doubleValue())
            .distinct()
            .toList();
    Settings settings = Settings.DEFAULT.with(LIKE_LINKS);
    String classRule = plan.classes().name();
    Variant variant =
        new Variant(plan, classRule, settings, load -> Traffic.uniform(load, packets), "uniform");
    new Sweep(List.of(variant), loads, List.of(settings.seed()))
        .run(
            Shard.WHOLE,
            Runtime.getRuntime().availableProcessors(),
            Sweep.Store.NONE,
            (task, done, total) -> progress.report(task + " " + plan.scheme(), done, total),
            runs::add);
  }

  private static CurvesData none(String why) {
    return new CurvesData("", List.of(), List.of(why));
  }
}
