package frond.cli.web.data;

import frond.cli.console.Text;
import frond.emulator.result.Result;
import frond.emulator.sweep.Curve;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Latency and throughput against load, as the curves of one sweep. */
public record CurvesData(
    String name, List<Curve> curves, List<String> warnings, List<String> notes) {

  /** Warns of what the curves leave out. */
  public CurvesData(String name, List<Curve> curves, List<String> notes) {
    this(name, curves, warnings(curves), notes);
  }

  public CurvesData warnedOf(List<String> more) {
    return new CurvesData(
        name, curves, Stream.concat(more.stream(), warnings.stream()).toList(), notes);
  }

  private static List<String> warnings(List<Curve> curves) {
    List<String> warnings = new ArrayList<>();
    Curve.leftOut(curves).ifPresent(warnings::add);
    for (Curve curve : curves) {
      String which = "Under %s with the class rule %s".formatted(curve.scheme(), curve.classRule());
      List<Curve.Point> stuck =
          curve.points().stream().filter(point -> deadlocks(point) > 0).toList();
      if (!stuck.isEmpty()) {
        warnings.add(
            "%s, %s deadlocked, the first at load %s; the curves leave those out."
                .formatted(
                    which,
                    Text.count(stuck.stream().mapToInt(CurvesData::deadlocks).sum(), "run"),
                    stuck.get(0).load()));
      }
      long dropped = curve.points().stream().mapToLong(Curve.Point::dropped).sum();
      if (dropped > 0) {
        warnings.add(
            "%s, the runs dropped %s; latency counts only those delivered."
                .formatted(which, Text.count(dropped, "packet")));
      }
    }
    return warnings;
  }

  private static int deadlocks(Curve.Point point) {
    return point.outcomes().getOrDefault(Spelling.of(Result.Outcome.DEADLOCKED), 0);
  }
}
