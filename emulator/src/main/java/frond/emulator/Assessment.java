package frond.emulator;

import frond.emulator.engine.Usage;
import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Time;
import frond.emulator.result.Measurement;
import frond.emulator.result.Measurement.LinkUse;
import frond.emulator.result.Measurement.Occupancy;
import frond.emulator.result.Result.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Turns a finished window's counts into rates, and tells saturation from starvation. */
final class Assessment {
  /** A saturated network leaves more than this part of what is offered. */
  private static final double SATURATED_SHORTFALL = 0.05;

  /** Or more than this part of what one source offers. */
  private static final double SOURCE_SHORTFALL = 0.25;

  /** Either way it leaves more than chance would, by this many standard deviations. */
  private static final double DEVIATIONS = 4;

  /** A starved source gets less than this part of what the common share would give it. */
  private static final double STARVED_SHARE = 0.1;

  /** No source is called starved of fewer packets than this. */
  private static final int FEWEST_TO_JUDGE = 20;

  private final Dimensions dimensions;
  private final List<Source> sources;
  private final Meter meter;
  private final boolean steady;
  private final double length;
  private final double offered;
  private final double served;

  Assessment(Dimensions dimensions, List<Source> sources, Meter meter, boolean steady) {
    this.dimensions = dimensions;
    this.sources = sources;
    this.meter = meter;
    this.steady = steady;
    length = (double) Math.max(1, meter.to() - meter.from());
    offered = eachSource().mapToDouble(meter::offeredOf).sum();
    served = eachSource().mapToDouble(meter::servedOf).sum();
  }

  /** The outcome of a run that did not deadlock. Flows take what they can, so none saturates. */
  Outcome outcome() {
    if (!starved().isEmpty()) {
      return Outcome.STARVED;
    }
    boolean saturated =
        fallsShort(offered, served, SATURATED_SHORTFALL)
            || eachSource()
                .anyMatch(
                    source ->
                        fallsShort(
                            meter.offeredOf(source),
                            (double) meter.servedOf(source),
                            SOURCE_SHORTFALL));
    return steady && saturated ? Outcome.SATURATED : Outcome.STABLE;
  }

  private static boolean fallsShort(double offered, double served, double part) {
    return offered - served > Math.max(part * offered, DEVIATIONS * Math.sqrt(offered));
  }

  /** A deadlock leaves sources with nothing too, but that is not starvation. */
  Measurement measurement(boolean deadlocked) {
    double senders =
        (double) Math.max(1, sources.stream().map(s -> s.generator.node()).distinct().count());
    double delivered = eachSource().mapToDouble(meter::deliveredOf).sum();
    return new Measurement(
        meter.from(),
        meter.to(),
        sources.stream().mapToDouble(source -> source.generator.load()).sum() / senders,
        delivered * dimensions.packetTime() / (senders * length),
        (double) meter.bytes() * Byte.SIZE / Time.seconds(length),
        meter.latency(),
        fairness(),
        deadlocked ? List.of() : starved(),
        links(),
        occupancy());
  }

  private List<Integer> starved() {
    return eachSource()
        .filter(
            source -> {
              double due = meter.offeredOf(source) * served / offered;
              return due >= FEWEST_TO_JUDGE
                  && (double) meter.servedOf(source) < STARVED_SHARE * due;
            })
        .mapToObj(source -> sources.get(source).generator.node())
        .distinct()
        .toList();
  }

  private double fairness() {
    double[] shares =
        eachSource()
            .filter(source -> meter.offeredOf(source) > 0)
            .mapToDouble(this::share)
            .toArray();
    double sum = Arrays.stream(shares).sum();
    double squares = Arrays.stream(shares).map(share -> share * share).sum();
    return squares == 0 ? 1 : Math.min(1, sum * sum / (shares.length * squares));
  }

  /** What a source got of what it asked for. A flow is timed from its start to its end. */
  private double share(int index) {
    Source source = sources.get(index);
    double delivered = (double) meter.deliveredOf(index);
    if (steady) {
      return delivered / meter.offeredOf(index);
    }
    long end =
        source.generator.hasNext() ? meter.to() : Math.min(meter.to(), source.lastDeliveryAt);
    long start = Math.max(meter.from(), source.generator.start());
    return delivered / ((double) Math.max(1, end - start) * source.generator.load());
  }

  private List<LinkUse> links() {
    Usage first = meter.usageAtStart();
    Usage last = meter.usageAtEnd();
    return IntStream.range(0, last.channelCount())
        .filter(dimensions.topology()::carries)
        .mapToObj(
            channel ->
                new LinkUse(
                    channel,
                    last.packetsSent(channel) - first.packetsSent(channel),
                    (double) (last.busyTime(channel) - first.busyTime(channel)) / length))
        .toList();
  }

  private List<Occupancy> occupancy() {
    Usage first = meter.usageAtStart();
    Usage last = meter.usageAtEnd();
    return IntStream.range(0, last.laneCount())
        .mapToObj(
            c ->
                new Occupancy(c, (last.heldTime(c) - first.heldTime(c)) / length, last.peakHeld(c)))
        .toList();
  }

  private IntStream eachSource() {
    return IntStream.range(0, sources.size());
  }
}
