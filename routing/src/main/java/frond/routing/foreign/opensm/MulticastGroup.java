package frond.routing.foreign.opensm;

import frond.plan.Buffer;
import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.ServiceLevels;
import frond.plan.verify.Dependency;
import frond.topologies.model.Topology;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A multicast LID and its tree. A switch copies a packet to all of the group's ports but the one by
 * which it came, and holds its buffer until every copy has left.
 *
 * @param portsBySwitch the group's ports, as the topology counts them
 */
public record MulticastGroup(int lid, int level, Map<Integer, BitSet> portsBySwitch) {
  private record Packet(Buffer holds, int source) {}

  /**
   * What the groups' packets wait for, each pair of buffers once. They take the lanes of the plan's
   * {@link ServiceLevels}, and under any other rule lane 0.
   */
  public static List<Dependency> dependencies(List<MulticastGroup> groups, Plan plan) {
    Map<List<Buffer>, Dependency> found = new LinkedHashMap<>();
    Set<MulticastGroup> trees = new HashSet<>();
    for (MulticastGroup group : groups) {
      if (trees.add(new MulticastGroup(0, group.level, group.portsBySwitch))) {
        group.follow(plan, found);
      }
    }
    return List.copyOf(found.values());
  }

  public MulticastGroup onLevel(int other) {
    return new MulticastGroup(lid, other, portsBySwitch);
  }

  /** Starts at every host on the tree's switches, since one that only sends has no port in it. */
  private void follow(Plan plan, Map<List<Buffer>, Dependency> found) {
    Topology topology = plan.topology();
    String name = "multicast group 0x%04x".formatted(lid);
    Deque<Packet> packets = new ArrayDeque<>();
    for (int node : portsBySwitch.keySet()) {
      topology
          .workingChannels(node)
          .filter(channel -> topology.isHost(topology.head(channel)))
          .forEach(
              channel ->
                  packets.add(
                      new Packet(
                          new Buffer(node, topology.portOut(channel), 0), topology.head(channel))));
    }
    Set<Buffer> reached = new HashSet<>();
    for (Packet packet; (packet = packets.poll()) != null; ) {
      Buffer held = packet.holds();
      // Nothing waits for the buffer on a host's link, so it lies on no cycle.
      boolean fromSwitch = !topology.isHost(topology.neighbour(held.node(), held.port()));
      for (int out : portsBySwitch.getOrDefault(held.node(), new BitSet()).stream().toArray()) {
        int channel = topology.channel(held.node(), out);
        int lane =
            plan.classes() instanceof ServiceLevels rule
                ? rule.lane(held.node(), held.port(), out, level)
                : 0;
        if (out == held.port()
            || lane == ClassRule.NO_LANE
            || !topology.carries(channel)
            || topology.isHost(topology.head(channel))) {
          continue;
        }
        Buffer needed = new Buffer(topology.head(channel), topology.portIn(channel), lane);
        if (fromSwitch) {
          found.putIfAbsent(
              List.of(held, needed), new Dependency(held, needed, packet.source(), name));
        }
        if (reached.add(needed)) {
          packets.add(new Packet(needed, packet.source()));
        }
      }
    }
  }
}
