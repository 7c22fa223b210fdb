package frond.emulator;

import frond.emulator.engine.DropCause;
import frond.emulator.engine.Packet;
import frond.emulator.engine.Usage;
import frond.emulator.engine.Usage.Backlog;
import frond.emulator.hardware.Time;
import frond.emulator.result.Measurement.Latency;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Counts the packets of the measuring window. A delivery counts at the time when it would have come
 * if links took no time. In a long run that changes nothing; in a short one over long links, it
 * keeps the packets that are merely on their way from looking like lost throughput.
 */
final class Meter {
  private static final int DIGITS = 3;

  /** The state at one moment, with what each source had offered by then and was behind with. */
  record Mark(Usage usage, List<Double> offered, List<Backlog> backlogs) {
    /** All that waits, in the network or at the sources. */
    double totalBacklog() {
      return Stream.concat(usage.backlogs().stream(), backlogs.stream())
          .mapToDouble(Backlog::packets)
          .sum();
    }
  }

  private final long[] delivered; // by source
  private final long[] lost; // by source; not through congestion, so no sign of saturation
  private final long[] overflowed; // by source; lost through congestion
  private final Histogram latencies = new Histogram(Time.LIMIT, DIGITS);
  private double latencySum;
  private long leastLatency = Long.MAX_VALUE;
  private long mostLatency;
  private long bytes;
  private Mark start;
  private @Nullable Mark middle;
  private Mark end;
  private long longestTravel;
  private long from;
  private long to = Time.NEVER;
  private long lastExitAt;

  Meter(int sources, Usage atFirst) {
    delivered = new long[sources];
    lost = new long[sources];
    overflowed = new long[sources];
    start = new Mark(atFirst, Collections.nCopies(sources, 0.0), List.of());
    end = start;
  }

  /** Forgets the warm-up. */
  void restart(Mark mark) {
    start = mark;
    from = mark.usage().time();
    Arrays.fill(delivered, 0);
    Arrays.fill(lost, 0);
    Arrays.fill(overflowed, 0);
    middle = null;
    latencies.reset();
    latencySum = 0;
    leastLatency = Long.MAX_VALUE;
    mostLatency = 0;
    bytes = 0;
  }

  /** Notes the state about half way through the window, unless it has. */
  void halve(Mark mark) {
    if (middle == null && to == Time.NEVER && mark.usage().time() > from) {
      middle = mark;
    }
  }

  /** Ends the window, unless it has ended or would be empty. */
  void close(Mark mark) {
    if (to == Time.NEVER && mark.usage().time() > from) {
      end = mark;
      to = mark.usage().time();
    }
  }

  /** Ends the window, if nothing has, when the run ends. */
  void finish(Mark mark, long endTime) {
    if (to == Time.NEVER) {
      end = mark;
      to = Math.max(from, endTime);
    }
  }

  void delivered(int source, Packet packet, long now) {
    lastExitAt = now;
    longestTravel = Math.max(longestTravel, packet.travelTime());
    if (counts(packet, now)) {
      delivered[source]++;
      bytes += packet.bytes();
    }
    if (packet.injectedAt() >= from) {
      long latency = now - packet.offeredAt();
      latencies.recordValue(latency);
      latencySum += (double) latency;
      leastLatency = Math.min(leastLatency, latency);
      mostLatency = Math.max(mostLatency, latency);
    }
  }

  void dropped(int source, Packet packet, DropCause cause, long now) {
    lastExitAt = now;
    if (counts(packet, now)) {
      (cause.isCongestion() ? overflowed : lost)[source]++;
    }
  }

  private boolean counts(Packet packet, long now) {
    long time = now - packet.travelTime();
    return time >= from && time <= to;
  }

  /** When a packet was last delivered or dropped. */
  long lastExitAt() {
    return lastExitAt;
  }

  long from() {
    return from;
  }

  long to() {
    return to;
  }

  Mark start() {
    return start;
  }

  Optional<Mark> middle() {
    return Optional.ofNullable(middle);
  }

  Mark end() {
    return end;
  }

  /** The most time that a packet spent on links, and so what the network takes to fill. */
  long longestTravel() {
    return longestTravel;
  }

  long overflowedOf(int source) {
    return overflowed[source];
  }

  long bytes() {
    return bytes;
  }

  long deliveredOf(int source) {
    return delivered[source];
  }

  /** The packets that the network had capacity for, whether or not they then arrived. */
  long servedOf(int source) {
    return delivered[source] + lost[source];
  }

  double offeredOf(int source) {
    return end.offered().get(source) - start.offered().get(source);
  }

  Latency latency() {
    long count = latencies.getTotalCount();
    if (count == 0) {
      return new Latency(0, 0, 0, 0, 0, 0, 0, 0);
    }
    return new Latency(
        count,
        latencySum / (double) count,
        leastLatency,
        percentile(50),
        percentile(90),
        percentile(99),
        percentile(99.9),
        mostLatency);
  }

  private long percentile(double percent) {
    return Math.min(mostLatency, latencies.getValueAtPercentile(percent));
  }
}
