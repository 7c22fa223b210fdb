package frond.plan.verify;

import frond.plan.HostGroups;
import frond.plan.IntervalTable;
import frond.plan.Plan;
import frond.plan.verify.BackupVerdict.Unserved;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Tells which pairs are behind the packets that a failure loses, and if any is still joined. */
record Losses(Plan plan, Exposure exposure) {
  Optional<Unserved> without(int link, List<DetourWalk.Loss> losses) {
    if (losses.isEmpty()) {
      return Optional.empty();
    }
    Topology topology = plan.topology();
    HostGroups groups = exposure.groups();
    Reachability left =
        new Reachability(topology.withLinksDown(any -> any == link || topology.isDown(any)));
    long pairs = 0;
    Flow example = null;
    for (DetourWalk.Loss loss : losses) {
      BitSet labels = exposure.labelsAt(loss.start()).get(loss.from(), loss.to());
      for (int offset : labels.stream().toArray()) {
        int destination = plan.routes().nodeWithLabel(loss.from() + offset);
        IntPredicate joined = left.towards(destination);
        for (int source : sourcesThrough(loss.start(), destination).filter(joined).toArray()) {
          pairs += (long) groups.size(source) * groups.size(destination);
          example = example == null ? new Flow(source, destination) : example;
        }
      }
    }
    return example == null ? Optional.empty() : Optional.of(new Unserved(link, pairs, example));
  }

  /** The leaders whose packets for the destination can come to a node, the nearest first. */
  IntStream sourcesThrough(int start, int destination) {
    Topology topology = plan.topology();
    IntArrayList queue = IntArrayList.of(start);
    IntOpenHashSet seen = new IntOpenHashSet(new int[] {start, destination});
    for (int at = 0; at < queue.size(); at++) {
      int node = queue.getInt(at);
      for (int port = 0;
          port < topology.degree(node) && (at == 0 || !topology.isHost(node));
          port++) {
        int channel = topology.reverse(topology.channel(node, port));
        if (takes(channel, destination) && seen.add(topology.tail(channel))) {
          queue.add(topology.tail(channel));
        }
      }
    }
    return queue.intStream().filter(node -> exposure.groups().size(node) > 0);
  }

  private boolean takes(int channel, int destination) {
    Topology topology = plan.topology();
    int node = topology.tail(channel);
    int hop = plan.routes().port(node, destination);
    return topology.carries(channel)
        && (IntervalTable.isGroup(hop)
            ? plan.routes().table(node).group(hop).contains(topology.portOut(channel))
            : hop == topology.portOut(channel));
  }
}
