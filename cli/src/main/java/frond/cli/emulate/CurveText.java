package frond.cli.emulate;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.cli.console.TextTable;
import frond.emulator.sweep.Curve;
import frond.emulator.sweep.Curve.Estimate;
import frond.emulator.sweep.SweepRun;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A sweep, for a person. */
final class CurveText {
  private static final double MICROSECONDS = 1e6;

  /** A figure, with its interval beside it. */
  private record Column(
      String heading,
      Function<Curve.Point, @Nullable Estimate> figure,
      double scale,
      int decimals) {
    List<String> cells(Curve.Point point) {
      Estimate estimate = figure.apply(point);
      if (estimate == null) {
        return List.of("", "");
      }
      Double halfWidth = estimate.halfWidth();
      return List.of(
          Text.fixed(scale * estimate.mean(), decimals),
          halfWidth == null ? "" : Text.fixed(scale * halfWidth, decimals));
    }
  }

  private CurveText() {}

  static void print(Console console, List<SweepRun> runs) {
    List<Curve> curves = Curve.of(runs);
    boolean whole = !runs.isEmpty() && runs.size() == runs.get(0).runs();
    for (Curve curve : curves) {
      console.println(
          "%s tables, --classes %s (%s)"
              .formatted(curve.scheme(), curve.classRule(), Text.count(curve.classes(), "class")));
      console.print(table(curve));
      if (whole) {
        console.println(saturation(curve));
      }
      console.println("");
    }
    Curve.leftOut(curves).ifPresent(console::println);
    if (runs.stream().anyMatch(run -> run.summary().outcome().equals("inconclusive"))) {
      console.println("An inconclusive run is " + ResultText.TOO_SHORT);
    }
    boolean repeated =
        curves.stream().flatMap(curve -> curve.points().stream()).anyMatch(p -> p.runs() > 1);
    if (!whole) {
      console.println(
          "This shard has "
              + Text.count(runs.size(), "run")
              + "; --merge joins the shards' files.");
    } else if (repeated) {
      console.println("+- is half the 95% confidence interval over the seeds.");
    } else {
      console.println("One seed for each load; --seeds 5 adds confidence intervals.");
    }
  }

  private static TextTable table(Curve curve) {
    boolean reorders =
        curve.points().stream()
            .map(Curve.Point::reorderedShare)
            .anyMatch(s -> s != null && s.mean() > 0);
    boolean completes = curve.points().stream().anyMatch(point -> point.completionTime() != null);
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("accepted", Curve.Point::acceptedLoad, 1, 4));
    columns.add(new Column("mean latency us", Curve.Point::latencyMean, MICROSECONDS, 2));
    columns.add(new Column("99% latency us", Curve.Point::latencyP99, MICROSECONDS, 2));
    if (reorders) {
      columns.add(new Column("reordered %", Curve.Point::reorderedShare, 100, 2));
    }
    if (completes) {
      columns.add(new Column("completion us", Curve.Point::completionTime, MICROSECONDS, 2));
    }
    List<String> headings = new ArrayList<>(List.of("load"));
    columns.forEach(column -> headings.addAll(List.of(column.heading(), "+-")));
    headings.add("outcome");
    TextTable table = new TextTable(headings.toArray(String[]::new));
    for (Curve.Point point : curve.points()) {
      List<String> cells = new ArrayList<>(List.of(Text.number(point.load())));
      columns.forEach(column -> cells.addAll(column.cells(point)));
      cells.add(outcome(point));
      table.add(cells.toArray());
    }
    return table;
  }

  private static String outcome(Curve.Point point) {
    List<String> parts = new ArrayList<>();
    point
        .outcomes()
        .forEach(
            (outcome, runs) -> parts.add(runs == point.runs() ? outcome : runs + " " + outcome));
    if (point.dropped() > 0) {
      parts.add(Text.count(point.dropped(), "packet") + " lost");
    }
    return String.join(", ", parts);
  }

  private static String saturation(Curve curve) {
    Double stable = curve.stableLoad();
    Double unstable = curve.saturationLoad();
    if (unstable == null) {
      if (stable == null) {
        return "No load was shown to be stable or to saturate.";
      }
      return stable == curve.points().get(curve.points().size() - 1).load()
          ? "Stable up to the highest load tried."
          : "Stable up to load " + Text.number(stable) + " at least.";
    }
    boolean deadlocks =
        curve.points().stream()
            .anyMatch(
                point -> point.load() == unstable && point.outcomes().containsKey("deadlocked"));
    String where =
        stable == null
            ? "already at load " + Text.number(unstable)
            : "between loads " + Text.number(stable) + " and " + Text.number(unstable);
    return deadlocks
        ? "Starts to deadlock " + where + "."
        : "Saturates %s; it accepts at most %s."
            .formatted(where, Amounts.number(curve.peakAcceptedLoad()));
  }
}
