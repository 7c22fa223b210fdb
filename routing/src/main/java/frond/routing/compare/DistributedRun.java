package frond.routing.compare;

import frond.plan.Costs;
import frond.routing.distributed.DistributedRouter;
import frond.routing.distributed.DistributedRouter.TableAlgorithm;
import frond.routing.distributed.DistributedRoutes;
import frond.routing.distributed.DistributedRoutes.Stage;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.support.Progress;
import java.util.Arrays;
import java.util.List;

/** All that one algorithm sends to make shortest-path tables with no central step. */
public record DistributedRun(String algorithm, long messages, long rounds, List<Stage> stages) {
  private static final long MOST_STEPS_UNNOTICED = 20_000;

  /** Whether {@link #all} takes only a moment: up to about 70 nodes of degree 4. */
  public static boolean isQuick(Topology topology) {
    return (long) topology.nodeCount() * topology.channelCount() <= MOST_STEPS_UNNOTICED;
  }

  /** Runs every algorithm, message by message. */
  public static List<DistributedRun> all(Topology topology, Metric metric, Progress progress) {
    Costs costs = new Costs(topology, metric);
    return Arrays.stream(TableAlgorithm.values())
        .map(
            algorithm -> {
              DistributedRoutes run = DistributedRouter.route(costs, algorithm, progress);
              return new DistributedRun(
                  algorithm.toString(), run.messages(), run.rounds(), run.stages());
            })
        .toList();
  }
}
