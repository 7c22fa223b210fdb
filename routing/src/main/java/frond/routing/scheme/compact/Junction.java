package frond.routing.scheme.compact;

import frond.topologies.model.Topology;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A node that alone joins so many parts of a network, each with a destination in it. However long
 * routes may be, its table needs an entry for each part.
 */
public record Junction(int node, int parts) {
  /** The node that joins the most parts; not known where links go one way. */
  public static Optional<Junction> largest(Topology topology) {
    if (!topology.workingChannels().allMatch(topology::carries)) {
      return Optional.empty();
    }
    int[] parts = new int[topology.nodeCount()];
    for (Block block : new BlockTree(topology).blocks()) {
      long destinations = IntStream.range(0, block.size()).filter(block::isDestination).count();
      for (int local = 0; local < block.size(); local++) {
        parts[block.node(local)] += destinations > (block.isDestination(local) ? 1 : 0) ? 1 : 0;
      }
    }
    return IntStream.range(0, parts.length)
        .mapToObj(node -> new Junction(node, parts[node]))
        .reduce((most, other) -> other.parts() > most.parts() ? other : most);
  }
}
