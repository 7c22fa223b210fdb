package frond.routing.compare;

import frond.routing.distributed.ChandyMisraLengths;
import frond.routing.path.Destinations;
import frond.routing.plan.Costs;
import frond.routing.plan.Metric;
import frond.routing.scheme.Scheme;
import frond.topologies.model.Topology;
import org.jspecify.annotations.Nullable;

/**
 * Runs the distributed algorithms behind the schemes, each at most once, to count their messages.
 */
final class MessageCounter {
  private static final long MOST_STEPS = 2_000_000;

  private final Topology topology;
  private final Metric metric;
  private @Nullable Messages distances;

  MessageCounter(Topology topology, Metric metric) {
    this.topology = topology;
    this.metric = metric;
  }

  Messages of(Scheme scheme) {
    if (scheme == Scheme.TREE || scheme == Scheme.ILS) {
      return traversal();
    }
    if (distances == null) {
      distances = allDistances();
    }
    return distances;
  }

  /** The token crosses each link once in each direction, and only one message is ever under way. */
  private Messages traversal() {
    long count = 2 * topology.links().stream().filter(link -> link.backward() != null).count();
    return new Messages(count, count, false);
  }

  private Messages allDistances() {
    ChandyMisraLengths protocol = new ChandyMisraLengths(new Costs(topology, metric));
    int[] sample = Destinations.atMost(topology, 1 + MOST_STEPS / Destinations.stepsEach(topology));
    long[] lengths = new long[topology.nodeCount()];
    long count = 0;
    int rounds = 0;
    for (int destination : sample) {
      count += protocol.towards(destination, lengths);
      rounds = Math.max(rounds, protocol.rounds());
    }
    int all = topology.endpoints().length;
    return new Messages(count * all / Math.max(1, sample.length), rounds, sample.length < all);
  }
}
