package frond.emulator.provoke;

import frond.plan.Buffer;
import frond.plan.Plan;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.topologies.model.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Every state that a tiny connected network of switches can reach with buffers of one packet, in
 * any order of events. A packet is the list of its hops ahead, each a set of buffers to choose
 * from.
 */
final class StateSpace {
  private final Set<List<Set<Buffer>>> newPackets = new HashSet<>();
  private final Set<Set<Buffer>> stuckSets = new HashSet<>();

  StateSpace(Plan plan) {
    int nodes = plan.topology().nodeCount();
    for (int pair = 0; pair < nodes * nodes; pair++) {
      if (pair / nodes != pair % nodes) {
        newPackets.add(hops(plan, Trace.of(plan, pair / nodes, pair % nodes)));
      }
    }
    Set<Map<Buffer, List<Set<Buffer>>>> seen = new HashSet<>();
    Queue<Map<Buffer, List<Set<Buffer>>>> open = new ArrayDeque<>(List.of(Map.of()));
    while (!open.isEmpty()) {
      Map<Buffer, List<Set<Buffer>>> state = open.remove();
      stuckSets.add(stuck(state));
      successors(state).stream().filter(seen::add).forEach(open::add);
    }
    stuckSets.remove(Set.<Buffer>of());
  }

  private static List<Set<Buffer>> hops(Plan plan, Trace trace) {
    Topology topology = plan.topology();
    boolean pooled = plan.buffers() == BufferModel.NODE;
    List<Set<Buffer>> hops = new ArrayList<>();
    for (int at = pooled ? 0 : 1; at < trace.path().size(); at++) {
      int node = trace.path().get(at);
      int port = pooled ? Buffer.NODE_POOL : topology.portIn(trace.channels().get(at - 1));
      int own = trace.classes().get(at);
      hops.add(
          new HashSet<>(
              IntStream.rangeClosed(plan.classes().allowsLowerClasses() ? 0 : own, own)
                  .mapToObj(level -> new Buffer(node, port, level))
                  .toList()));
    }
    return hops;
  }

  private List<Map<Buffer, List<Set<Buffer>>>> successors(Map<Buffer, List<Set<Buffer>>> state) {
    List<Map<Buffer, List<Set<Buffer>>>> next = new ArrayList<>();
    newPackets.forEach(packet -> advance(packet, state, next));
    state.forEach(
        (held, packet) -> {
          Map<Buffer, List<Set<Buffer>>> rest = new HashMap<>(state);
          rest.remove(held);
          advance(packet, rest, next);
        });
    return next;
  }

  private static void advance(
      List<Set<Buffer>> packet,
      Map<Buffer, List<Set<Buffer>>> others,
      Collection<Map<Buffer, List<Set<Buffer>>>> statesOut) {
    for (Buffer choice : packet.get(0)) {
      if (!others.containsKey(choice)) {
        Map<Buffer, List<Set<Buffer>>> state = new HashMap<>(others);
        if (packet.size() > 1) { // at its destination it is consumed
          state.put(choice, packet.subList(1, packet.size()));
        }
        statesOut.add(state);
      }
    }
  }

  /** The largest set of buffers whose packets all wait only for each other. */
  private static Set<Buffer> stuck(Map<Buffer, List<Set<Buffer>>> state) {
    Map<Buffer, List<Set<Buffer>>> left = new HashMap<>(state);
    for (boolean freed = true; freed; ) {
      Set<Buffer> full = new HashSet<>(left.keySet());
      freed = left.values().removeIf(packet -> !full.containsAll(packet.get(0)));
    }
    return left.keySet();
  }

  /** For each reachable deadlock, the buffers that are stuck in it. */
  Set<Set<Buffer>> stuckSets() {
    return stuckSets;
  }
}
