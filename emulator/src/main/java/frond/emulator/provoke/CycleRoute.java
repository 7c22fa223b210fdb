package frond.emulator.provoke;

import frond.plan.Buffer;
import frond.plan.Plan;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import java.util.List;
import java.util.Optional;

/**
 * How one route runs along a cycle, from one of its buffers on.
 *
 * @param joinsAt the place in the route's path where it takes that buffer
 * @param waits how many of the cycle's waits in a row it then causes
 */
record CycleRoute(Trace trace, int destination, int joinsAt, int waits) {
  /**
   * The stretch from buffer {@code first}; empty if the route does not make it wait for the next.
   */
  static Optional<CycleRoute> along(
      Plan plan, List<Buffer> cycle, int first, int source, int destination) {
    Trace trace = Trace.of(plan, source, destination);
    int joinsAt = trace.path().indexOf(cycle.get(first).node());
    int held = 0;
    while (joinsAt >= 0
        && joinsAt + held < trace.path().size()
        && holds(plan, trace, joinsAt + held, cycle.get((first + held) % cycle.size()))) {
      held++;
    }
    return held < 2 || trace.outcome() == Trace.Outcome.LOOP
        ? Optional.empty()
        : Optional.of(new CycleRoute(trace, destination, joinsAt, held - 1));
  }

  private static boolean holds(Plan plan, Trace trace, int place, Buffer buffer) {
    Topology topology = plan.topology();
    return trace.path().get(place) == buffer.node()
        && trace.classes().get(place) == buffer.lane()
        && (plan.buffers() == BufferModel.NODE
            || (place > 0 && topology.portIn(trace.channels().get(place - 1)) == buffer.port()));
  }

  int source() {
    return trace.path().get(0);
  }

  int hops() {
    return trace.channels().size();
  }

  /** The channels that it crosses before it competes for room in its first buffer of the cycle. */
  List<Integer> approach(BufferModel model) {
    return trace.channels().subList(0, model == BufferModel.LINK ? joinsAt - 1 : joinsAt);
  }

  /** The channel by which it leaves that buffer. */
  int onward() {
    return trace.channels().get(joinsAt);
  }
}
