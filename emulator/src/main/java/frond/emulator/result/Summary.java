package frond.emulator.result;

import frond.emulator.engine.Recovery;
import frond.emulator.hardware.Time;
import frond.emulator.result.Measurement.Latency;
import frond.topologies.model.CutOff;
import frond.topologies.support.Spelling;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Result} as one row for JSON or CSV, with times in seconds. A figure that nothing was
 * measured for is null.
 *
 * @param drops the dropped packets by cause
 * @param cutOff null, like its sum, only in a stored run of release 0.1.0
 * @param reordered null only in such a run too
 */
public record Summary(
    long injected,
    long delivered,
    long dropped,
    long inFlight,
    boolean deadlocked,
    long packetHops,
    double meanHops,
    double acceptedLoad,
    double offeredLoad,
    String outcome,
    double bitsPerSecond,
    @Nullable Double latencyMean,
    @Nullable Double latencyMin,
    @Nullable Double latencyP50,
    @Nullable Double latencyP90,
    @Nullable Double latencyP99,
    @Nullable Double latencyP999,
    @Nullable Double latencyMax,
    double fairness,
    double maxLinkUtilization,
    double packetTime,
    double measuredFrom,
    double measuredTo,
    double endTime,
    long alarms,
    long falseAlarms,
    @Nullable Double meanTimeToDetect,
    Map<String, Long> drops,
    @Nullable Long cutOffPairs,
    @Nullable CutOff cutOff,
    @Nullable Long reordered,
    @Nullable Double completionTime) {

  public static Summary of(Result result) {
    Measurement measured = result.measured();
    Latency latency = measured.latency();
    Map<String, Long> drops = new LinkedHashMap<>();
    result.drops().forEach((cause, count) -> drops.put(Spelling.of(cause), count));
    return new Summary(
        result.injected(),
        result.delivered(),
        result.dropped(),
        result.inFlight(),
        result.deadlocked(),
        result.packetHops(),
        result.meanHops(),
        measured.acceptedLoad(),
        measured.offeredLoad(),
        Spelling.of(result.outcome()),
        measured.bitsPerSecond(),
        seconds(latency, latency.mean()),
        seconds(latency, (double) latency.min()),
        seconds(latency, (double) latency.p50()),
        seconds(latency, (double) latency.p90()),
        seconds(latency, (double) latency.p99()),
        seconds(latency, (double) latency.p999()),
        seconds(latency, (double) latency.max()),
        measured.fairness(),
        measured.links().stream().mapToDouble(Measurement.LinkUse::utilization).max().orElse(0),
        Time.seconds(result.packetTime()),
        Time.seconds(measured.from()),
        Time.seconds(measured.to()),
        Time.seconds(result.endTime()),
        result.recovery().map(Recovery.Report::alarms).orElse(0L),
        result.recovery().map(Recovery.Report::falseAlarms).orElse(0L),
        result
            .recovery()
            .filter(report -> report.alarms() > report.falseAlarms())
            .map(report -> Time.seconds(report.meanTimeToDetect()))
            .orElse(null),
        drops,
        result.cutOff().pairs(),
        result.cutOff(),
        result.reordered(),
        result.completionTime().isEmpty()
            ? null
            : Time.seconds(result.completionTime().getAsLong()));
  }

  private static @Nullable Double seconds(Latency latency, double time) {
    return latency.packets() == 0 ? null : Time.seconds(time);
  }

  public boolean deliveredAll() {
    return delivered == injected;
  }
}
