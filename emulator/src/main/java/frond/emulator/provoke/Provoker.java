package frond.emulator.provoke;

import frond.emulator.Settings;
import frond.emulator.hardware.Dimensions;
import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Spread;
import frond.emulator.provoke.Provocation.Deadlock;
import frond.emulator.traffic.Flow;
import frond.plan.Buffer;
import frond.plan.Plan;
import frond.plan.verify.Causes;
import frond.plan.verify.Verifier;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds a few flows that deadlock a plan. They enter an empty network at ordinary sources, and
 * only a run of the emulator that ends in a knot counts as success.
 *
 * <p>It tries the cycles in turn, a shortest first, with two kinds of traffic. Timed bursts claim
 * all of each buffer just before the packets from the buffer behind arrive, which works where
 * buffers are small beside the links' delays. A flood of long flows works where the cycle gains
 * packets faster than it loses them. If no single cycle closes, all are flooded at once. Flows that
 * the deadlock can do without are then left out.
 *
 * <p>Under a hash, each flow gets a source port that takes the wanted path. Under spraying nothing
 * can keep packets on the cycle, so the flood is faster and longer, and a cycle of rare choices may
 * stay open. Adaptive switches get further flows that crowd the ports which lead off the cycle. A
 * plan that is safe because of its classes gets the flows that deadlock its routes on one class.
 */
public final class Provoker {
  private static final int MOST_CYCLES = 40;
  private static final int MOST_ENTRANCES = 4;
  private static final int RIVALS_NEAR = 8;
  private static final int LARGE_BUFFER = 256;

  private final Plan plan;
  private final Spread spread;
  private final List<List<Buffer>> cycles;
  private final Causes causes;
  private final RouteSearch search;
  private final Schedules schedules;
  private final Trials trials;

  private Provoker(Plan plan, List<List<Buffer>> cycles, Settings settings, Progress progress) {
    this.plan = plan;
    spread = settings.spread();
    this.cycles = cycles;
    causes = new Causes(plan);
    search = new RouteSearch(plan, settings.spread());
    schedules =
        new Schedules(new Dimensions(plan.topology(), settings.hardware()), plan.buffers(), search);
    trials = new Trials(plan, settings, progress);
  }

  /**
   * Tries the hardware, spread and seed of these settings, without their failures, recovery or
   * window.
   */
  public static Provocation provoke(Plan plan, Settings settings, Progress progress) {
    return provoke(plan, Verifier.cycles(plan, progress), settings, progress);
  }

  /** The same, where the verifier has found the plan's cycles already. */
  public static Provocation provoke(
      Plan plan, Stream<List<Buffer>> known, Settings settings, Progress progress) {
    List<List<Buffer>> cycles = known.limit(MOST_CYCLES).toList();
    if (cycles.isEmpty()) {
      return new Provocation.NoCycle();
    }
    Hardware hardware = settings.hardware();
    if (hardware.flowControl() instanceof FlowControl.Lossy) {
      return new Provocation.NotClosed(Optional.empty()); // packets are dropped, and never wait
    }
    Settings plain = Settings.DEFAULT.withSeed(settings.seed()).with(settings.spread());
    Optional<Deadlock> found = new Provoker(plan, cycles, plain.with(hardware), progress).search();
    if (found.isPresent()) {
      return found.get();
    }
    Hardware smallest = hardware.withBufferSizes(1);
    return new Provocation.NotClosed(
        smallest.equals(hardware)
            ? Optional.empty()
            : new Provoker(plan, cycles, plain.with(smallest), progress).search());
  }

  private Optional<Deadlock> search() {
    List<CycleRoutes> tried = new ArrayList<>();
    for (int at = 0; at < cycles.size() && !trials.exhausted(); at++) {
      Optional<CycleRoutes> routes = CycleRoutes.of(plan, causes, search, cycles.get(at));
      routes.ifPresent(tried::add);
      Optional<Deadlock> found = routes.flatMap(this::close);
      if (found.isPresent()) {
        return found.map(trials::pared);
      }
    }
    if (tried.isEmpty()) {
      return Optional.empty();
    }
    // Cycles that share buffers load each other.
    List<CycleRoute> all =
        tried.stream().flatMap(each -> each.longest(MOST_ENTRANCES).stream()).toList();
    List<Buffer> buffers = tried.stream().flatMap(each -> each.cycle().stream()).toList();
    return trials.run(schedules.flood(all, buffers)).map(trials::pared);
  }

  private Optional<Deadlock> close(CycleRoutes routes) {
    // Runs with large buffers are slow, so only the likeliest is made, not the smallest first.
    boolean large = schedules.largest(routes.cycle()) > LARGE_BUFFER;
    List<List<Flow>> attempts = new ArrayList<>();
    if (!large || schedules.hasTimeForBursts(routes)) {
      attempts.add(schedules.timedBursts(routes));
    }
    for (int entrances : large ? List.of(MOST_ENTRANCES) : List.of(1, MOST_ENTRANCES)) {
      List<CycleRoute> longest = routes.longest(entrances);
      if (longest.stream().mapToInt(CycleRoute::waits).sum() > routes.cycle().size()) {
        attempts.add(schedules.flood(longest, routes.cycle()));
      }
    }
    return attempts.stream()
        .map(trials::run)
        .flatMap(Optional::stream)
        .findFirst()
        .or(() -> closeDespiteSpreading(routes));
  }

  /** No port number keeps such packets on a route, so it takes more of them, or rivals too. */
  private Optional<Deadlock> closeDespiteSpreading(CycleRoutes routes) {
    if (spread == Spread.FLOW || plan.routes().groups() == 0) {
      return Optional.empty();
    }
    List<CycleRoute> longest = routes.longest(MOST_ENTRANCES);
    return trials
        .run(schedules.spreadFlood(longest, routes.cycle()))
        .or(
            () ->
                spread == Spread.PACKET
                    ? Optional.empty()
                    : trials.run(
                        schedules.crowdedFlood(longest, routes.cycle(), rivalsOf(longest))));
  }

  /** Flows that crowd the routes' other ports, which makes adaptive packets keep to the routes. */
  private List<Flow> rivalsOf(List<CycleRoute> routes) {
    Set<Integer> wanted =
        routes.stream().flatMap(route -> route.upToLastWait().stream()).collect(Collectors.toSet());
    return routes.stream()
        .flatMap(route -> search.alternativesTo(route).stream())
        .distinct()
        .filter(channel -> !wanted.contains(channel))
        .flatMap(this::flowsOver)
        .toList();
  }

  private Stream<Flow> flowsOver(int channel) {
    Topology topology = plan.topology();
    int[] destinations = causes.endpointsNear(topology.head(channel)).limit(RIVALS_NEAR).toArray();
    Predicate<Flow> crosses =
        flow -> search.shareOver(channel, flow.source(), flow.destination()) > 0;
    return causes
        .endpointsNear(topology.tail(channel))
        .limit(RIVALS_NEAR)
        .boxed()
        .flatMap(
            from ->
                Arrays.stream(destinations)
                    .filter(to -> to != from)
                    .mapToObj(to -> Flow.of(from, to, 1))
                    .filter(crosses)
                    .limit(1))
        .limit(topology.hasHosts() ? MOST_ENTRANCES : 1);
  }
}
