package frond.emulator.provoke;

import frond.emulator.engine.Spreader;
import frond.emulator.hardware.Spread;
import frond.emulator.traffic.Flow;
import frond.plan.Buffer;
import frond.plan.Forwarder;
import frond.plan.Forwarder.State;
import frond.plan.Plan;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Searches all of a pair's choices for routes that run along a cycle. */
final class RouteSearch {
  /** A route is followed no further once so little of its pair's traffic goes that way. */
  private static final double LEAST_SHARE = 8.0 / Flow.PORTS;

  /** The end of a path, and the share of its pair's traffic that takes that path. */
  private static final class Step {
    final State state;
    final int lane;
    final double share;
    final @Nullable Step before;

    Step(State state, int lane, double share, @Nullable Step before) {
      this.state = state;
      this.lane = lane;
      this.share = share;
      this.before = before;
    }
  }

  private final Plan plan;
  private final Spread spread;
  private final Topology topology;
  private final Forwarder forwarder;

  RouteSearch(Plan plan, Spread spread) {
    this.plan = plan;
    this.spread = spread;
    topology = plan.topology();
    forwarder = new Forwarder(plan);
  }

  /**
   * The pair's routes that make buffer {@code first} wait for the next, one for each way into it.
   * Those that then must loop are left out, since the emulator drops their packets.
   */
  List<CycleRoute> along(List<Buffer> cycle, int first, int source, int destination) {
    return search(start(source, destination), destination, step -> holds(step, cycle.get(first)))
        .stream()
        .flatMap(joined -> follow(cycle, first, joined, source, destination).stream())
        .toList();
  }

  private Optional<CycleRoute> follow(
      List<Buffer> cycle, int first, Step joined, int source, int destination) {
    Set<State> passed = new HashSet<>();
    Step last = joined;
    int waits = 0;
    double meanWaits = 0;
    double share = 1;
    while (passed.add(last.state)) {
      Buffer needed = cycle.get((first + waits + 1) % cycle.size());
      Step next =
          after(last, destination).stream().filter(s -> holds(s, needed)).findFirst().orElse(null);
      if (next == null || (waits > 0 && next.share < LEAST_SHARE)) {
        break;
      }
      last = next;
      waits++;
      meanWaits += spread == Spread.FLOW ? 1 : next.share / joined.share;
      share = spread == Spread.FLOW || waits > 1 ? share : next.share;
    }
    List<Step> ends =
        waits == 0 ? List.of() : search(last, destination, end -> ask(end, destination) == 0);
    return ends.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new CycleRoute(
                source,
                destination,
                channelsTo(ends.get(0)),
                channelsTo(joined).size(),
                waits,
                meanWaits,
                share));
  }

  /** At least so much of a pair's traffic crosses the channel; 0 if none can. */
  double shareOver(int channel, int source, int destination) {
    return search(start(source, destination), destination, step -> channelTo(step) == channel)
        .stream()
        .mapToDouble(step -> step.share)
        .sum();
  }

  /** The channels that the route's packets could take in its place, up to its last wait. */
  List<Integer> alternativesTo(CycleRoute route) {
    List<Integer> others = new ArrayList<>();
    Step at = start(route.source(), route.destination());
    for (int channel : route.upToLastWait()) {
      for (Step next : after(at, route.destination())) {
        if (channelTo(next) == channel) {
          at = next;
        } else {
          others.add(channelTo(next));
        }
      }
    }
    return others;
  }

  /** A source port that hashes a flow onto the route, where that takes one and there is one. */
  OptionalInt portFor(CycleRoute route) {
    return spread == Spread.FLOW && plan.routes().groups() > 0
        ? IntStream.range(0, Flow.PORTS).filter(port -> hashesOnto(route, port)).findFirst()
        : OptionalInt.empty();
  }

  private boolean hashesOnto(CycleRoute route, int port) {
    long key = Spreader.flowKey(route.source(), route.destination(), port);
    List<Integer> wanted = route.upToLastWait();
    Set<State> passed = new HashSet<>();
    Step at = start(route.source(), route.destination());
    for (int hop = 0; ask(at, route.destination()) > 0; hop++) {
      at = step(at, Spreader.choiceOfFlow(forwarder, key, at.state.node()));
      if (!passed.add(at.state) || (hop < wanted.size() && channelTo(at) != wanted.get(hop))) {
        return false;
      }
    }
    return true;
  }

  /** The steps that are goals, nearest first. The search goes past none, and no state twice. */
  private List<Step> search(Step from, int destination, Predicate<Step> isGoal) {
    List<Step> goals = new ArrayList<>();
    List<Step> queue = new ArrayList<>(List.of(from));
    Set<State> seen = new HashSet<>();
    for (int at = 0; at < queue.size(); at++) {
      Step step = queue.get(at);
      if (isGoal.test(step)) {
        goals.add(step);
      } else if (seen.add(step.state)) {
        queue.addAll(after(step, destination));
      }
    }
    return goals;
  }

  private Step start(int source, int destination) {
    int tag = forwarder.firstTag(source, plan.routes().label(destination));
    State state = new State(source, Forwarder.SOURCE, tag);
    return new Step(state, forwarder.firstLane(source, tag), 1, null);
  }

  private int ask(Step step, int destination) {
    State at = step.state;
    boolean ends = at.node() == destination || (step.before != null && topology.isHost(at.node()));
    return ends ? 0 : forwarder.ask(at, plan.routes().label(destination));
  }

  private List<Step> after(Step step, int destination) {
    return IntStream.range(0, ask(step, destination)).mapToObj(at -> step(step, at)).toList();
  }

  private Step step(Step before, int choice) {
    int channel = topology.channel(before.state.node(), forwarder.port(choice));
    return new Step(
        State.after(topology, channel, forwarder.tag(choice)),
        forwarder.lane(choice),
        before.share * forwarder.weight(choice) / (double) forwarder.totalWeight(),
        before);
  }

  private boolean holds(Step step, Buffer buffer) {
    return step.state.node() == buffer.node()
        && step.lane == buffer.lane()
        && (plan.buffers() == BufferModel.NODE
            || (step.before != null && step.state.portIn() == buffer.port()));
  }

  /** The channel that a step crosses, or -1 at the source. */
  private int channelTo(Step step) {
    return step.before == null
        ? -1
        : topology.reverse(topology.channel(step.state.node(), step.state.portIn()));
  }

  private List<Integer> channelsTo(Step end) {
    List<Integer> channels = new ArrayList<>();
    for (Step step = end; step.before != null; step = step.before) {
      channels.add(channelTo(step));
    }
    Collections.reverse(channels);
    return channels;
  }
}
