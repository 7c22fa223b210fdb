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

/** Turns a finished window's counts into rates, and finds the sources that starve. */
final class Assessment {
  /** A starved source gets less than this part of what the common share would give it. */
  private static final double STARVED_SHARE = 0.1;

  /** No source is called starved of fewer packets than this. */
  private static final int FEWEST_TO_JUDGE = 20;

  private final Dimensions dimensions;
  private final Outcome stability;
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
    Stability judge = new Stability(dimensions, sources, meter);
    stability = steady ? judge.ofSteadyTraffic() : judge.ofFlows();
  }

  /** The outcome of a run that did not deadlock. */
  Outcome outcome() {
    return starved().isEmpty() ? stability : Outcome.STARVED;
  }

  /** A deadlock leaves sources with nothing too, but that is not starvation. */
  Measurement measurement(boolean deadlocked) {
    double senders =
        (double) Math.max(1, sources.stream().map(s -> s.generator.node()).distinct().count());
    double deliveredTime =
        eachSource()
            .mapToDouble(
                at -> (double) meter.deliveredOf(at) * sources.get(at).generator.packetTime())
            .sum();
    return new Measurement(
        meter.from(),
        meter.to(),
        sources.stream().mapToDouble(source -> source.generator.load()).sum() / senders,
        deliveredTime / (senders * length),
        (double) meter.bytes() * Byte.SIZE / Time.seconds(length),
        meter.latency(),
        fairness(),
        deadlocked ? List.of() : starved(),
        links(),
        occupancy());
  }

  /** Unless the backlog grows, a steady source that has got little is only late. */
  private List<Integer> starved() {
    if (steady && stability != Outcome.SATURATED) {
      return List.of();
    }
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
    Usage first = meter.start().usage();
    Usage last = meter.end().usage();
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
    Usage first = meter.start().usage();
    Usage last = meter.end().usage();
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
