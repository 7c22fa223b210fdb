package frond.emulator.engine;

import frond.emulator.hardware.Spread;
import frond.plan.Forwarder;
import frond.plan.Forwarder.State;
import frond.plan.Plan;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Forwards by a plan's {@link Forwarder}, and picks among its choices as a {@link Spread} says. */
public final class PlanForwarding implements Forwarding {
  private final Topology topology;
  private final Spread spread;
  private final boolean keepsOrder;
  private final Forwarder forwarder;
  private final Forwarder watching; // for the few packets that meet a port that is down
  private final int[] labels;
  private final @Nullable Reachability afterFailures;
  private final Int2ObjectMap<IntPredicate> sourcesByDestination = new Int2ObjectOpenHashMap<>();
  private @Nullable Spreader spreader;

  public PlanForwarding(Plan plan, Spread spread) {
    this.spread = spread;
    keepsOrder = spread == Spread.FLOW || plan.routes().groups() == 0;
    topology = plan.topology();
    forwarder = Forwarder.forManyPackets(plan);
    watching = new Forwarder(plan);
    labels = plan.routes().labels();
    afterFailures = topology.linksDown().isEmpty() ? null : new Reachability(topology);
  }

  @Override
  public void attach(Engine engine) {
    spreader = new Spreader(spread, engine.fabric);
  }

  @Override
  public boolean keepsOrder() {
    return keepsOrder;
  }

  @Override
  public void admit(Packet packet) {
    packet.label = labels[packet.destination];
    int tag = forwarder.firstTag(packet.source, packet.label);
    packet.setNext(tag, forwarder.firstLane(packet.source, tag));
  }

  @Override
  public int portOut(int node, int portIn, Packet packet) {
    if (node == packet.destination) {
      return DELIVER;
    }
    if (portIn == Forwarder.SOURCE && isCutOff(node, packet.destination)) {
      return NO_ROUTE;
    }
    return take(forwarder, node, portIn, packet.tag, packet);
  }

  @Override
  public int portRound(int node, int portIn, int tag, Packet packet, IntPredicate down) {
    watching.watch(down);
    return take(watching, node, portIn, tag, packet);
  }

  private int take(Forwarder asked, int node, int portIn, int tag, Packet packet) {
    int choices = asked.ask(node, portIn, packet.label, tag);
    if (choices == 0) {
      return NO_ROUTE;
    }
    int choice =
        choices == 1
            ? 0
            : Objects.requireNonNull(spreader)
                .choose(asked, choices, node, packet, asked == watching);
    packet.setNext(asked.tag(choice), asked.lane(choice));
    return asked.port(choice);
  }

  @Override
  public boolean isDiverted(Packet packet) {
    return forwarder.isDiverted(packet.tag);
  }

  /** An interval may span a label that a failure has cut off, so the table alone cannot tell. */
  private boolean isCutOff(int source, int destination) {
    return afterFailures != null
        && !sourcesByDestination.computeIfAbsent(destination, afterFailures::towards).test(source);
  }

  @Override
  public int likelyPort(int node, Packet packet) {
    return forwarder.likelyPort(node, packet.label);
  }

  /** A flow has one way on. Any other packet loops only if none of its choices leads to an end. */
  @Override
  public boolean loops(Packet packet, int node, int portIn) {
    Set<State> seen = new HashSet<>();
    Deque<State> open = new ArrayDeque<>(List.of(new State(node, portIn, packet.tag)));
    while (!open.isEmpty()) {
      State at = open.pop();
      boolean ends = at.node() == packet.destination || topology.isHost(at.node());
      int choices = ends ? 0 : forwarder.ask(at, packet.label);
      if (choices == 0) {
        return false;
      }
      for (int choice = 0; choice < choices; choice++) {
        if (spread != Spread.FLOW
            || choice == Spreader.choiceOfFlow(forwarder, packet.flow, at.node())) {
          int channel = topology.channel(at.node(), forwarder.port(choice));
          State next = State.after(topology, channel, forwarder.tag(choice));
          if (seen.add(next)) {
            open.push(next);
          }
        }
      }
    }
    return true;
  }
}
