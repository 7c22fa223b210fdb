package frond.emulator;

import frond.emulator.engine.Usage.Backlog;
import frond.emulator.hardware.Dimensions;
import frond.emulator.result.Result.Outcome;
import frond.emulator.traffic.Generator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges a run by whether its backlog grows. Below capacity every queue empties again and again.
 * Above it, some queue never does, and the backlog grows in proportion to time. At capacity it
 * wanders by about the square root of the packets offered, so each verdict needs more evidence than
 * such chance could give, and a run that has neither is too short to tell.
 */
final class Stability {
  /** Growth counts if it is so many standard deviations of the work offered. */
  private static final double DEVIATIONS = 4;

  /** Queues that only wander grow as the root of time: 0.6 as fast in the window's second half. */
  private static final double WANDERING_GROWTH = 0.6;

  /** A shorter window, in packets or in a link's packet times, shows no steady state. */
  private static final int SHORTEST_WINDOW = 100;

  /** In a window of so many packet times or more, a stable queue may stand for half of it. */
  private static final double LONG_WINDOW = 10_000;

  /** In any window it may stand for this part. */
  private static final double BRIEF = 0.125;

  /** A lossy network has no room for a backlog. It is saturated if it drops this part of all. */
  private static final double LOST_OF_ALL = 0.05;

  /** Or this part of one source's packets. */
  private static final double LOST_OF_ONE = 0.25;

  private final Dimensions dimensions;
  private final List<Source> sources;
  private final Meter meter;
  private final Meter.Mark end;
  private final double window;
  private final double offered;
  private final double dispersion;

  Stability(Dimensions dimensions, List<Source> sources, Meter meter) {
    this.dimensions = dimensions;
    this.sources = sources;
    this.meter = meter;
    end = meter.end();
    window = (double) Math.max(1, meter.to() - meter.from());
    offered = eachSource().mapToDouble(meter::offeredOf).sum();
    dispersion = sources.stream().mapToDouble(s -> s.generator.dispersion()).max().orElse(1);
  }

  Outcome ofSteadyTraffic() {
    if (overflows() || oneSourceFallsBehind() || oneQueueGrows() || totalKeepsGrowing()) {
      return Outcome.SATURATED;
    }
    return settles() ? Outcome.STABLE : Outcome.INCONCLUSIVE;
  }

  /** Flows end, so only one with a rate of its own can fall behind, and a short burst has none. */
  Outcome ofFlows() {
    return eachSource().anyMatch(this::flowFallsBehind) ? Outcome.SATURATED : Outcome.STABLE;
  }

  private boolean flowFallsBehind(int index) {
    Source source = sources.get(index);
    Generator flow = source.generator;
    double packets = meter.offeredOf(index);
    double behind = Math.min(packets, flow.packetsIn((double) source.lastWait));
    return !flow.isClosedLoop()
        && packets / flow.load() >= SHORTEST_WINDOW
        && (isBeyondChance(behind, packets)
            || losesOver(LOST_OF_ONE, (double) meter.overflowedOf(index), packets));
  }

  private boolean isBeyondChance(double excess, double packets) {
    return excess > DEVIATIONS * Math.sqrt(dispersion * Math.max(excess, packets));
  }

  private boolean losesOver(double part, double lost, double packets) {
    return lost > part * packets && isBeyondChance(lost, packets);
  }

  private boolean overflows() {
    return losesOver(LOST_OF_ALL, eachSource().mapToDouble(meter::overflowedOf).sum(), offered)
        || eachSource()
            .anyMatch(
                at -> losesOver(LOST_OF_ONE, (double) meter.overflowedOf(at), meter.offeredOf(at)));
  }

  private boolean oneSourceFallsBehind() {
    return eachSource()
        .anyMatch(
            at -> {
              Backlog backlog = end.backlogs().get(at);
              return grew(backlog, sources.get(at).generator.packetsIn((double) backlog.age()));
            });
  }

  /** A long link's buffers can hold all of a run's backlog, so that no source notices. */
  private boolean oneQueueGrows() {
    return eachChannel()
        .anyMatch(
            channel -> {
              Backlog backlog = end.usage().backlogs().get(channel);
              double sent = (double) backlog.age() / dimensions.packetTimeOn(channel);
              return grew(backlog, sent + backlog.packets());
            });
  }

  private boolean grew(Backlog backlog, double arrivals) {
    return (double) backlog.age() >= window / 2 && isBeyondChance(backlog.packets(), arrivals);
  }

  /**
   * Where many sources share an overload, none of them need stand out. The total must then outgrow
   * queues that only wander as well, by half the usual margin.
   */
  private boolean totalKeepsGrowing() {
    Meter.Mark middle = meter.middle().orElse(end);
    double lateTime = (double) (meter.to() - middle.usage().time());
    double early = middle.totalBacklog() - meter.start().totalBacklog();
    double late = end.totalBacklog() - middle.totalBacklog();
    double wandering = WANDERING_GROWTH * early * lateTime / (window - lateTime);
    double lateOffered = offered * lateTime / window;
    return lateTime > (double) meter.longestTravel()
        && isBeyondChance(late, lateOffered)
        && isBeyondChance(2 * (late - wandering), lateOffered)
        && Stream.concat(end.backlogs().stream(), end.usage().backlogs().stream())
            .anyMatch(backlog -> (double) backlog.age() > BRIEF * window);
  }

  /** Until packets have come by the longest way, some links have not seen all their traffic. */
  private boolean settles() {
    double steady = (double) (meter.to() - Math.max(meter.from(), meter.longestTravel()));
    return offered >= SHORTEST_WINDOW
        && steady >= SHORTEST_WINDOW * dimensions.packetTime()
        && !isBeyondChance(end.totalBacklog() - meter.start().totalBacklog(), offered)
        && end.backlogs().stream().allMatch(b -> drains(b, steady, dimensions.packetTime()))
        && eachChannel()
            .allMatch(
                at -> drains(end.usage().backlogs().get(at), steady, dimensions.packetTimeOn(at)));
  }

  /** The shorter the window, the likelier it is that chance empties an overloaded queue. */
  private static boolean drains(Backlog backlog, double steady, double packetTime) {
    double part = Math.sqrt(Math.min(1, steady / packetTime / LONG_WINDOW)) / 2;
    return (double) backlog.longest() < Math.max(BRIEF, part) * steady;
  }

  private IntStream eachSource() {
    return IntStream.range(0, sources.size());
  }

  private IntStream eachChannel() {
    return IntStream.range(0, dimensions.topology().channelCount());
  }
}
