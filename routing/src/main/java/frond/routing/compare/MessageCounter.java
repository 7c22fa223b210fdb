package frond.routing.compare;

import frond.plan.Routes;
import frond.plan.request.Scheme;
import frond.routing.compare.Comparison.Messages;
import frond.routing.distributed.DistributedRouter;
import frond.routing.distributed.DistributedRouter.TableAlgorithm;
import frond.routing.distributed.DistributedRouter.TableShape;
import frond.routing.distributed.DistributedRoutes;
import frond.routing.path.Destinations;
import frond.routing.path.Distances;
import frond.topologies.model.Components;
import frond.topologies.model.Reachability;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the distributed algorithms behind the schemes to count their messages. */
final class MessageCounter {

  private static final long MOST_STEPS_TO_TRAVERSE = 200_000;

  private final Topology topology;
  private final Distances distances;
  private @Nullable Messages forDistances;

  MessageCounter(Distances distances) {
    this.distances = distances;
    topology = distances.costs().topology();
  }

  Messages of(Scheme scheme, Routes routes) {

    if (scheme.hasRoot()) {
      return traversal(
          routes, scheme == Scheme.TREE ? TableShape.TREE : TableShape.TREE_WITH_FRONDS);
    }
    if (forDistances == null) {
      Distances.Work work = distances.chandyMisraWork();
      forDistances = new Messages(work.messages(), work.rounds(), !distances.isDistributed());
    }
    return forDistances;
  }

  private Messages traversal(Routes routes, TableShape shape) {
    // The protocol elects its own tree, which need not reach hosts that have several links.
    if (Destinations.stepsEach(topology) > MOST_STEPS_TO_TRAVERSE
        || !new Reachability(topology).followsComponents()) {
      // A token crosses each link both ways, and then a count goes up and down the tree.
      long count =
          2L
              * (topology.workingLinkCount()
                  + topology.nodeCount()
                  - new Components(topology).count());
      return new Messages(count, count, true);
    }
    OptionalInt root =
        IntStream.range(0, topology.nodeCount()).map(routes::nodeWithLabel).findFirst();
    DistributedRoutes run =
        DistributedRouter.route(
            distances.costs(), TableAlgorithm.CHANDY_MISRA, shape, root, Progress.NONE);
    return new Messages(run.messages(), run.rounds(), false);
  }
}
