package frond.emulator.provoke;

import frond.emulator.hardware.Dimensions;
import frond.emulator.traffic.Flow;
import frond.plan.Buffer;
import frond.plan.request.BufferModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Turns routes into flows: how many packets each sends, when and how fast. */
final class Schedules {
  /** How many times over a flood can fill the cycle's largest buffer. */
  private static final int FILLS = 24;

  /** A load that fills a switch's own pool before its first packet has left. */
  private static final double BURST_LOAD = 100_000;

  /** How many times as long as usual a flood may go on. */
  private static final int MOST_STRETCH = 256;

  private static final int COPIES_OF_A_RIVAL = 8;

  private final Dimensions dimensions;
  private final BufferModel model;
  private final RouteSearch search;
  private final double bytes;

  Schedules(Dimensions dimensions, BufferModel model, RouteSearch search) {
    this.search = search;
    this.dimensions = dimensions;
    this.model = model;
    bytes = dimensions.hardware().packetSizes().mean();
  }

  /**
   * A burst for each buffer, timed to claim all of it just before the packets from the buffer
   * behind it arrive. This closes any cycle whose links are long beside its buffers.
   */
  List<Flow> timedBursts(CycleRoutes routes) {
    List<CycleRoute> nearest = routes.nearest();
    int count = nearest.size();
    double[] slack = new double[count];
    Arrays.setAll(slack, at -> slack(routes, at));
    double meanSlack = Arrays.stream(slack).average().orElseThrow();
    double[] starts = new double[count];
    double claimsAt = 0;
    for (int at = 0; at < count; at++) {
      // In perfect step, two pools would hand each freed buffer to the other for ever.
      double outOfStep =
          model == BufferModel.NODE ? sending(nearest.get(at).onward()) / (4 * count) : 0;
      claimsAt += slack[at] - meanSlack + outOfStep;
      starts[at] =
          claimsAt - nearest.get(at).approach(model).stream().mapToDouble(this::crossing).sum();
    }
    double earliest = Arrays.stream(starts).min().orElseThrow();
    return IntStream.range(0, count)
        .mapToObj(
            at -> {
              long packets = 2L * dimensions.capacity(routes.cycle().get(at)) + 2;
              return flow(nearest.get(at), packets, Math.round(starts[at] - earliest));
            })
        .toList();
  }

  boolean hasTimeForBursts(CycleRoutes routes) {
    return IntStream.range(0, routes.cycle().size()).mapToDouble(at -> slack(routes, at)).sum()
        >= 0;
  }

  /** How much later than the burst before it a buffer's burst may start. */
  private double slack(CycleRoutes routes, int at) {
    if (model == BufferModel.NODE) {
      return 0; // a switch fills its own pool at once
    }
    int count = routes.cycle().size();
    int feeder = routes.nearest().get(Math.floorMod(at - 1, count)).onward();
    int feederBefore = routes.nearest().get(Math.floorMod(at - 2, count)).onward();
    return crossing(feederBefore)
        - (dimensions.capacity(routes.cycle().get(at)) - 1) * sending(feeder);
  }

  /** All these routes at once, for long enough that a cycle which gains packets fills up. */
  List<Flow> flood(List<CycleRoute> routes, List<Buffer> buffers) {

    long longest = routes.stream().mapToInt(CycleRoute::hops).max().orElseThrow();
    long packets = (FILLS + 2 * longest) * (largest(buffers) + 2L);
    return routes.stream().map(route -> flow(route, packets, 0)).distinct().toList();
  }

  /**
   * A flood for packets that are spread. Its sources fill all their links, and go on for long
   * enough that the rarest route carries as many packets as it would alone.
   */
  List<Flow> spreadFlood(List<CycleRoute> routes, List<Buffer> buffers) {
    double rarest = routes.stream().mapToDouble(CycleRoute::share).min().orElseThrow();
    long times = Math.min(MOST_STRETCH, Math.round(1 / rarest));
    return flood(routes, buffers).stream()
        .map(flow -> flow.withPackets(times * flow.packets()).withLoad(BURST_LOAD))
        .toList();
  }

  /** A flood beside rivals, which keep longer queues than it can. */
  List<Flow> crowdedFlood(List<CycleRoute> routes, List<Buffer> buffers, List<Flow> rivals) {
    List<Flow> flood = flood(routes, buffers);
    List<Flow> all = new ArrayList<>();
    for (Flow rival : rivals) {
      Flow burst = rival.withPackets(flood.get(0).packets()).withLoad(BURST_LOAD);
      all.addAll(Collections.nCopies(COPIES_OF_A_RIVAL, burst));
    }
    all.addAll(flood);
    return all;
  }

  int largest(List<Buffer> buffers) {
    return buffers.stream().mapToInt(dimensions::capacity).max().orElseThrow();
  }

  private Flow flow(CycleRoute route, long packets, long start) {
    boolean intoOwnPool = model == BufferModel.NODE && route.joinsAt() == 0;
    OptionalDouble load = intoOwnPool ? OptionalDouble.of(BURST_LOAD) : OptionalDouble.empty();
    return new Flow(
        route.source(), route.destination(), packets, start, load, search.portFor(route));
  }

  private double crossing(int channel) {
    return sending(channel) + (double) dimensions.delay(channel);
  }

  private double sending(int channel) {
    return Math.rint(bytes * dimensions.timePerByte(channel));
  }
}
