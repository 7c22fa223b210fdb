package frond.routing.compare;

import frond.plan.Costs;
import frond.plan.Routes;
import frond.plan.request.Metric;
import frond.plan.request.Scheme;
import frond.routing.distributed.ChandyMisraLengths;
import frond.routing.distributed.DistributedRouter;
import frond.routing.distributed.DistributedRoutes;
import frond.routing.distributed.TableAlgorithm;
import frond.routing.distributed.TableShape;
import frond.routing.path.Destinations;
import frond.topologies.model.Components;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the distributed algorithms behind the schemes to count their messages. */
final class MessageCounter {
  private static final long MOST_STEPS = 2_000_000;
  private static final long MOST_STEPS_TO_TRAVERSE = 200_000;

  private final Topology topology;
  private final Metric metric;
  private @Nullable Messages distances;

  MessageCounter(Topology topology, Metric metric) {
    this.topology = topology;
    this.metric = metric;
  }

  Messages of(Scheme scheme, Routes routes) {
    if (scheme.hasRoot()) {
      return traversal(
          routes, scheme == Scheme.TREE ? TableShape.TREE : TableShape.TREE_WITH_FRONDS);
    }
    if (distances == null) {
      distances = allDistances();
    }
    return distances;
  }

  private Messages traversal(Routes routes, TableShape shape) {
    // The protocol elects its own tree, which need not reach hosts that have several links.
    if (Destinations.stepsEach(topology) > MOST_STEPS_TO_TRAVERSE
        || !new Reachability(topology).followsComponents()) {
      // A token crosses each link both ways, and then a count goes up and down the tree.
      long count =
          topology.channelCount() + 2L * (topology.nodeCount() - new Components(topology).count());
      return new Messages(count, count, true);
    }
    OptionalInt root =
        IntStream.range(0, topology.nodeCount()).map(routes::nodeWithLabel).findFirst();
    DistributedRoutes run =
        DistributedRouter.route(
            new Costs(topology, metric), TableAlgorithm.CHANDY_MISRA, shape, root, Progress.NONE);
    return new Messages(run.messages(), run.rounds(), false);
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
