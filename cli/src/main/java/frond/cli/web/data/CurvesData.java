package frond.cli.web.data;

import frond.emulator.sweep.Curve;
import java.util.List;
import java.util.stream.Stream;

/** Latency and throughput against load, as the curves of one sweep. */
public record CurvesData(String name, List<Curve> curves, List<String> notes) {
  /** Adds what the curves leave out to the notes. */
  public CurvesData {
    notes = Stream.concat(Curve.leftOut(curves).stream(), notes.stream()).toList();
  }
}
