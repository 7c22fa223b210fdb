package frond.cli.web.data;

import frond.emulator.sweep.Curve;
import java.util.List;

/** Latency and throughput against load, as the curves of one sweep. */
public record CurvesData(
    String name, List<Curve> curves, List<String> warnings, List<String> notes) {

  /** Warns of what the curves leave out. */
  public CurvesData(String name, List<Curve> curves, List<String> notes) {
    this(name, curves, Curve.leftOut(curves).stream().toList(), notes);
  }
}
