package frond.emulator.engine;

import frond.plan.Forwarder;
import frond.plan.Plan;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Forwards by a plan's {@link Forwarder}, and by nothing else. Of several choices a packet takes
 * one by a hash of its flow and the node, so a flow keeps to one path and nodes choose apart.
 */
public final class PlanForwarding implements Forwarding {
  private final Topology topology;
  private final Forwarder forwarder;
  private final Forwarder watching; // for the few packets that meet a port that is down
  private final int[] labels;
  private final @Nullable Reachability afterFailures;
  private final Int2ObjectMap<IntPredicate> sourcesByDestination = new Int2ObjectOpenHashMap<>();

  public PlanForwarding(Plan plan) {
    topology = plan.topology();
    forwarder = Forwarder.forManyPackets(plan);
    watching = new Forwarder(plan);
    labels = plan.routes().labels();
    afterFailures = topology.linksDown().isEmpty() ? null : new Reachability(topology);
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
    return take(forwarder, choose(forwarder, node, portIn, packet.tag, packet), packet);
  }

  @Override
  public int portRound(int node, int portIn, int tag, Packet packet, IntPredicate down) {
    watching.watch(down);
    return take(watching, choose(watching, node, portIn, tag, packet), packet);
  }

  private static int take(Forwarder asked, int choice, Packet packet) {
    if (choice == NO_ROUTE) {
      return NO_ROUTE;
    }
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

  /** A flow leaves a node by one port whenever it comes, so a second visit means a loop. */
  @Override
  public boolean loops(Packet packet) {
    if (isDiverted(packet)) {
      return false;
    }
    IntSet visited = new IntOpenHashSet();
    int node = packet.node();
    int portIn = packet.cameBy == null ? Forwarder.SOURCE : packet.cameBy.portIn;
    while (visited.add(node)) {
      boolean ends = node == packet.destination || (topology.isHost(node) && visited.size() > 1);
      int choice = ends ? NO_ROUTE : choose(forwarder, node, portIn, packet.tag, packet);
      if (choice == NO_ROUTE) {
        return false;
      }
      int channel = topology.channel(node, forwarder.port(choice));
      node = topology.head(channel);
      portIn = topology.portIn(channel);
    }
    return true;
  }

  /** Which of the forwarder's choices the packet takes, or {@link #NO_ROUTE}. */
  private static int choose(Forwarder forwarder, int node, int portIn, int tag, Packet packet) {
    int choices = forwarder.ask(node, portIn, packet.label, tag);
    if (choices <= 1) {
      return choices == 1 ? 0 : NO_ROUTE;
    }
    long pair = ((long) packet.source << Integer.SIZE) | packet.destination;
    long flow = HashCommon.murmurHash3(pair) + packet.sender.flowId();
    long hash = HashCommon.murmurHash3(HashCommon.murmurHash3(flow) + node);
    long left = Long.remainderUnsigned(hash, forwarder.totalWeight());
    int choice = 0;
    while (left >= forwarder.weight(choice)) {
      left -= forwarder.weight(choice++);
    }
    return choice;
  }
}
