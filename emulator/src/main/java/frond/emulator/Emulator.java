package frond.emulator;

import frond.emulator.engine.Engine;
import frond.emulator.engine.Forwarding;
import frond.emulator.engine.Knot;
import frond.emulator.engine.Listener;
import frond.emulator.engine.Packets;
import frond.emulator.engine.PlanForwarding;
import frond.emulator.engine.Recoverer;
import frond.emulator.engine.Usage;
import frond.emulator.failure.Timeline;
import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result;
import frond.emulator.result.Result.FlowResult;
import frond.emulator.result.Result.Outcome;
import frond.emulator.traffic.Flow;
import frond.emulator.traffic.FlowTraffic;
import frond.emulator.traffic.Generator;
import frond.emulator.traffic.SteadyTraffic;
import frond.emulator.traffic.Traffic;
import frond.plan.Plan;
import frond.topologies.model.Reachability;
import frond.topologies.support.Progress;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Runs traffic through a plan's network, until every packet is delivered or dropped or there is a
 * deadlock. The same arguments give the same result. Runs share nothing, so many can go at once.
 *
 * <p>A packet takes a buffer at every switch that it enters, its destination included, while hosts
 * accept all that comes. Channels that wait for one node pool get its buffers in the order in which
 * they were blocked, and in a structured pool a packet takes the highest free class that it may.
 * Knots are looked for at intervals, so a run may go on briefly after one has formed.
 *
 * <p>A packet is dropped as a loop after as many hops as there are nodes, or sooner if looping
 * packets fill their buffers. Under spraying and adaptive picking it counts as looping only if none
 * of its choices leads out.
 */
public final class Emulator {
  /** Events between searches for a knot, for each channel and packet that a search may visit. */
  private static final int EVENTS_PER_VISIT = 64;

  private static final int MOST_EVENTS_BETWEEN_SEARCHES = 1 << 26;

  private final Plan plan;
  private final Traffic traffic;
  private final Dimensions dimensions;
  private final Timeline timeline;
  private final Engine engine;
  private final Meter meter;
  private final Sources sources;
  private final Optional<Recoverer> recoverer;

  private Emulator(
      Plan plan, Forwarding forwarding, Settings settings, Traffic traffic, Listener listener) {
    this.plan = plan;
    this.traffic = traffic;
    dimensions = new Dimensions(plan.topology(), settings.hardware());
    List<Generator> generators =
        traffic.generators(dimensions, new SplittableRandom(settings.seed()));
    timeline = new Timeline(plan, settings.failures());
    engine = new Engine(dimensions, plan.buffers(), timeline.widestRule(), forwarding, listener);
    timeline.scheduleOn(engine, settings.spread());
    meter = new Meter(generators.size(), engine.usage());
    boolean inOrder = forwarding.keepsOrder() && settings.failures().incidents().isEmpty();
    sources = new Sources(traffic, generators, settings, engine, meter, new Reordering(!inOrder));
    recoverer = settings.recovery().map(how -> how.start(engine, dimensions, sources::areDone));
  }

  public static Result run(Plan plan, Settings settings, Traffic traffic) {
    return run(plan, settings, traffic, Listener.NONE, Progress.NONE);
  }

  public static Result run(
      Plan plan, Settings settings, Traffic traffic, Listener listener, Progress progress) {
    Emulator emulator =
        new Emulator(
            plan, new PlanForwarding(plan, settings.spread()), settings, traffic, listener);
    return emulator.result(emulator.runToEnd(progress));
  }

  /** The same, where the plan gives only the topology, the buffers and the number of classes. */
  public static Result run(
      Plan plan,
      Switches switches,
      Settings settings,
      Traffic traffic,
      Listener listener,
      Progress progress) {
    Emulator emulator = new Emulator(plan, switches, settings, traffic, listener);
    switches.start(emulator.engine);
    return emulator.result(emulator.runToEnd(progress));
  }

  /**
   * Only a failure can undo a knot. So a search now and then, and one before each incident, misses
   * none, and costs little beside the events.
   */
  private Optional<Knot> runToEnd(Progress progress) {
    long incident = timeline.nextIncidentAfter(0);
    while (!sources.areDone()) {
      long visits = 1L + plan.topology().channelCount() + engine.packets().inFlight();
      int events = (int) Math.min(MOST_EVENTS_BETWEEN_SEARCHES, EVENTS_PER_VISIT * visits);
      boolean ranOut = !engine.advance(incident - 1, events);
      progress.report("emulating", sources.thousandthsDone(), 1000);
      Optional<Knot> knot = recoverer.isEmpty() ? engine.knot() : Optional.empty();
      if (knot.isPresent()) {
        // A forwarding loop can fill its buffers before its packets run out of hops.
        if (engine.dropLoopingPackets() == 0) {
          return knot;
        }
      } else if (ranOut && !sources.areDone()) {
        if (engine.nextEventTime() == Time.NEVER) {
          throw new IllegalStateException("packets stand still without a knot");
        }
        Time.checked(engine.nextEventTime());
        incident = timeline.nextIncidentAfter(incident);
      }
    }
    return Optional.empty();
  }

  private Result result(Optional<Knot> knot) {
    long endTime = knot.isPresent() ? engine.now() : meter.lastExitAt();
    meter.finish(sources.mark(), endTime);
    Assessment assessment =
        new Assessment(dimensions, sources.all(), meter, traffic instanceof SteadyTraffic);
    Packets packets = engine.packets();
    Usage usage = engine.usage();
    return new Result(
        knot.isPresent() ? Outcome.DEADLOCKED : assessment.outcome(),
        packets.injected(),
        packets.delivered(),
        packets.dropped(),
        packets.inFlight(),
        sources.reordering.count(),
        IntStream.range(0, usage.channelCount()).mapToLong(usage::packetsSent).sum(),
        packets.meanHops(),
        dimensions.packetTime(),
        endTime,
        sources.completionTime(),
        packets.drops(),
        assessment.measurement(knot.isPresent()),
        knot,
        traffic instanceof FlowTraffic listed ? flowResults(listed.flows()) : List.of(),
        recoverer.map(Recoverer::report),
        new Reachability(plan.topology()).cutOff());
  }

  private List<FlowResult> flowResults(List<Flow> flows) {
    return IntStream.range(0, flows.size())
        .mapToObj(index -> flowResult(flows.get(index), sources.all().get(index)))
        .toList();
  }

  private static FlowResult flowResult(Flow flow, Source source) {
    OptionalLong completionTime =
        source.delivered == flow.packets()
            ? OptionalLong.of(source.lastDeliveryAt - flow.start())
            : OptionalLong.empty();
    return new FlowResult(flow, source.delivered, source.dropped, completionTime);
  }
}
