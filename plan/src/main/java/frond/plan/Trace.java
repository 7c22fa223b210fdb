package frond.plan;

import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.List;

/**
 * What becomes of one packet.
 *
 * @param path the nodes visited; a loop ends with the first node that repeats
 * @param channels the channels between them, one fewer
 * @param classes the packet's class at each node of the path
 */
public record Trace(
    Outcome outcome, List<Integer> path, List<Integer> channels, List<Integer> classes) {
  /** How the path ends. */
  public enum Outcome {
    DELIVERED,
    /** The last node has no entry for the label, or one whose port cannot send. */
    NO_ROUTE,
    /** The last node is a host that the packet is not for, and hosts never forward. */
    WRONG_HOST,
    LOOP
  }

  /** Walks the plan's tables as a packet would. */
  public static Trace of(Plan plan, int source, int destination) {
    Topology topology = plan.topology();
    IntArrayList path = IntArrayList.of(source);
    IntArrayList channels = new IntArrayList();
    IntArrayList classes = IntArrayList.of(plan.classes().first(plan.routes().label(destination)));
    IntOpenHashSet visited = new IntOpenHashSet();
    int node = source;
    int portIn = ClassRule.SOURCE;
    while (node != destination) {
      if (!channels.isEmpty() && topology.isHost(node)) {
        return new Trace(Outcome.WRONG_HOST, path, channels, classes);
      }
      if (!visited.add(node)) {
        return new Trace(Outcome.LOOP, path, channels, classes);
      }
      int port = plan.routes().port(node, destination);
      if (port == IntervalTable.NO_PORT || !topology.carries(topology.channel(node, port))) {
        return new Trace(Outcome.NO_ROUTE, path, channels, classes);
      }
      int channel = topology.channel(node, port);
      classes.add(plan.classes().next(node, portIn, port, classes.topInt()));
      channels.add(channel);
      node = topology.head(channel);
      portIn = topology.portIn(channel);
      path.add(node);
    }
    return new Trace(Outcome.DELIVERED, path, channels, classes);
  }

  public boolean delivered() {
    return outcome == Outcome.DELIVERED;
  }
}
