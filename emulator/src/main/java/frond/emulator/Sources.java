package frond.emulator;

import frond.emulator.Settings.Window;
import frond.emulator.engine.Engine;
import frond.emulator.hardware.Time;
import frond.emulator.traffic.CollectiveTraffic;
import frond.emulator.traffic.Generator;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** All of a run's sources: ends their warm-up, and stops them at the last packet or time. */
final class Sources {
  private static final int WARMUP_PARTS = 10;

  /** Fewer packets have no steady state, and are measured from the first to the last. */
  private static final int FEWEST_FOR_A_WINDOW = 100;

  final Reordering reordering;
  private final List<Source> all = new ArrayList<>();
  private final Engine engine;
  private final Meter meter;
  private final @Nullable Steps steps;
  private final boolean steady;
  private final long packets;
  private final long warmupPackets;
  private final long middlePackets;
  private final double expectedPackets;
  private final double duration;
  private int withPacketsLeft;
  private boolean running;
  private boolean warm;

  Sources(
      Traffic traffic,
      List<Generator> generators,
      Settings settings,
      Engine engine,
      Meter meter,
      Reordering reordering) {
    this.reordering = reordering;
    Window window = settings.window();
    this.engine = engine;
    this.meter = meter;
    steady = traffic instanceof SteadyTraffic;
    packets = traffic.packets();
    if (steady && packets == Traffic.ENDLESS && window.duration().isEmpty()) {
      throw new BadInputException("steady traffic needs a number of packets or a duration");
    }
    SplittableRandom flowIds = new SplittableRandom(settings.seed());
    for (Generator generator : generators) {
      all.add(new Source(all.size(), flowIds.nextLong(), generator, engine, this, meter));
    }
    withPacketsLeft = (int) generators.stream().filter(Generator::hasNext).count();
    steps =
        traffic instanceof CollectiveTraffic collective
            ? new Steps(collective, all, settings.hardware().packetSizes().mean())
            : null;
    double wanted =
        steps != null ? steps.packets() : generators.stream().mapToDouble(Generator::left).sum();
    running = wanted > 0 && packets > 0;
    expectedPackets = Math.min((double) packets, wanted);
    duration = (double) window.duration().orElse(Time.NEVER);
    boolean byDefault = steady && window.warmup().isEmpty();
    warmupPackets = byDefault && packets >= FEWEST_FOR_A_WINDOW ? packets / WARMUP_PARTS : 0;
    long warmup =
        window.warmup().orElse(byDefault ? window.duration().orElse(0) / WARMUP_PARTS : 0);
    if (warmup > 0) {
      engine.setTimer(engine.newTimer(this::endWarmup), warmup);
    }
    middlePackets = steady ? (long) ((warmupPackets + expectedPackets) / 2) : 0;
    if (steady && window.duration().isPresent()) {
      engine.setTimer(engine.newTimer(this::halve), (warmup + window.duration().getAsLong()) / 2);
    }
    window.duration().ifPresent(time -> engine.setTimer(engine.newTimer(this::timeIsUp), time));
    if (steps != null) {
      steps.startAll();
    }
  }

  List<Source> all() {
    return all;
  }

  boolean areRunning() {
    return running;
  }

  void countInjection(boolean wasSourcesLast) {
    long injected = engine.packets().injected();
    if (injected == warmupPackets) {
      endWarmup();
    } else if (injected == middlePackets) {
      halve();
    }
    withPacketsLeft -= wasSourcesLast ? 1 : 0;
    if (injected == packets || (withPacketsLeft == 0 && steps == null)) {
      running = false;
      if (steady && injected >= FEWEST_FOR_A_WINDOW) {
        meter.close(mark());
      }
    }
  }

  /** A source that had sent all has been given more. */
  void countRestart() {
    withPacketsLeft++;
  }

  void allArrivedFrom(int source) {
    if (steps != null) {
      steps.arrivedFrom(source);
    }
  }

  /** Whether all that can be has been injected, and then delivered or dropped. */
  boolean areDone() {
    return (!running || withPacketsLeft == 0) && engine.packets().inFlight() == 0;
  }

  /** From the first start to the last delivery, of flows or a collective that arrived whole. */
  OptionalLong completionTime() {
    boolean complete =
        steps != null
            ? steps.areComplete()
            : !steady
                && withPacketsLeft == 0
                && all.stream().allMatch(s -> s.delivered == s.injected);
    return complete
        ? all.stream().mapToLong(source -> meter.lastExitAt() - source.generator.start()).max()
        : OptionalLong.empty();
  }

  long thousandthsDone() {
    double byPackets = (double) engine.packets().injected() / expectedPackets;
    return (long) (1000 * Math.min(1, Math.max(byPackets, (double) engine.now() / duration)));
  }

  private void endWarmup() {
    if (!warm && (steady ? running : !areDone())) {
      warm = true;
      meter.restart(mark());
    }
  }

  private void halve() {
    meter.halve(mark());
  }

  private void timeIsUp() {
    if (!areDone()) {
      running = false;
      meter.close(mark());
    }
  }

  Meter.Mark mark() {
    return new Meter.Mark(
        engine.usage(),
        all.stream().map(Source::offered).toList(),
        all.stream().map(Source::backlog).toList());
  }
}
