package frond.emulator.provoke;

import frond.plan.Buffer;
import frond.plan.Plan;
import frond.plan.verify.Causes;
import frond.plan.verify.Flow;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The routes that load one cycle.
 *
 * <p>Fair arbitration lets one new packet onto a link for each that passes through, so flows that
 * each cause a single wait keep the number of packets in the cycle level. It grows where a route
 * stays on the cycle for longer, or where routes join by more than one port.
 */
final class CycleRoutes {
  private static final int MOST_NEAR = 32;
  private static final int TRACES_PER_CYCLE = 40_000;
  private static final int FROM_SOURCE = -1;
  private static final Comparator<CycleRoute> LONGEST_THEN_SHORTEST_ROUTE =
      Comparator.comparingDouble((CycleRoute route) -> -route.meanWaits())
          .thenComparingInt(CycleRoute::hops);

  private final Plan plan;
  private final RouteSearch search;
  private final List<Buffer> cycle;
  private final List<CycleRoute> nearest = new ArrayList<>();
  private final List<List<CycleRoute>> byEntrance =
      new ArrayList<>(); // for each buffer, best first

  private CycleRoutes(Plan plan, RouteSearch search, List<Buffer> cycle) {
    this.plan = plan;
    this.search = search;
    this.cycle = cycle;
  }

  /** Empty if some wait is caused only by packets that loop, which the emulator drops. */
  static Optional<CycleRoutes> of(
      Plan plan, Causes causes, RouteSearch search, List<Buffer> cycle) {
    CycleRoutes routes = new CycleRoutes(plan, search, cycle);
    int near =
        Math.max(4, Math.min(MOST_NEAR, (int) Math.sqrt(TRACES_PER_CYCLE / (double) cycle.size())));
    for (int at = 0; at < cycle.size(); at++) {
      List<Flow> flows = causes.flows(cycle.get(at), cycle.get((at + 1) % cycle.size()), near);
      if (!routes.add(
          at, flows, causes.endpointsNear(cycle.get(at).node()).limit(near).toArray())) {
        return Optional.empty();
      }
    }
    return Optional.of(routes);
  }

  private boolean add(int at, List<Flow> flows, int[] otherSources) {
    List<CycleRoute> found = new ArrayList<>();
    for (Flow flow : flows) {
      found.addAll(search.along(cycle, at, flow.source(), flow.destination()));
    }
    if (found.isEmpty()) {
      return false;
    }
    nearest.add(found.stream().min(Comparator.comparingInt(CycleRoute::joinsAt)).orElseThrow());
    for (Flow flow : flows) {
      for (int source : otherSources) {
        found.addAll(search.along(cycle, at, source, flow.destination()));
      }
    }
    found.sort(LONGEST_THEN_SHORTEST_ROUTE);
    Map<Integer, CycleRoute> best = new LinkedHashMap<>();
    found.forEach(route -> best.putIfAbsent(entrance(route), route));
    // A route that is on the cycle already adds nothing here.
    Buffer before = cycle.get(Math.floorMod(at - 1, cycle.size()));
    List<CycleRoute> joining = new ArrayList<>(best.values());
    joining.removeIf(route -> comesFrom(route, before));
    byEntrance.add(joining.isEmpty() ? List.of(nearest.get(at)) : joining);
    return true;
  }

  private int entrance(CycleRoute route) {
    List<Integer> approach = route.approach(plan.buffers());
    return approach.isEmpty() ? FROM_SOURCE : approach.get(approach.size() - 1);
  }

  private boolean comesFrom(CycleRoute route, Buffer buffer) {
    Topology topology = plan.topology();
    int entrance = entrance(route);
    return entrance != FROM_SOURCE
        && (buffer.port() == Buffer.NODE_POOL
            ? topology.tail(entrance) == buffer.node()
            : topology.head(entrance) == buffer.node()
                && topology.portIn(entrance) == buffer.port());
  }

  List<Buffer> cycle() {
    return cycle;
  }

  /** For each buffer, a route that reaches it soonest. */
  List<CycleRoute> nearest() {
    return nearest;
  }

  /** For each buffer, the routes that stay longest, through at most so many of its entrances. */
  List<CycleRoute> longest(int entrances) {
    return byEntrance.stream().flatMap(routes -> routes.stream().limit(entrances)).toList();
  }
}
