package frond.emulator;

import frond.emulator.engine.Packet;
import frond.plan.Plan;
import frond.plan.Trace;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Accepts the packets that a plan's tables would send round a circle for ever. */
final class LoopingPackets implements Predicate<Packet> {
  private record Pair(int node, int destination) {}

  private final Plan plan;
  private final Map<Pair, Boolean> known = new HashMap<>();

  LoopingPackets(Plan plan) {
    this.plan = plan;
  }

  @Override
  public boolean test(Packet packet) {
    int node = packet.node();
    return known.computeIfAbsent(
        new Pair(node, packet.destination()),
        pair -> Trace.of(plan, node, pair.destination()).outcome() == Trace.Outcome.LOOP);
  }
}
