package frond.plan;

import frond.plan.request.BufferModel;
import frond.plan.request.Metric;
import frond.topologies.model.Topology;
import java.util.Collections;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * All that a network needs to forward packets. The verifier, the emulator and the controller read
 * the same plan, so what is proved is what runs.
 *
 * @param scheme the name of what made the routes, for people only
 * @param metric what the routes were meant to keep short
 */
public record Plan(
    String scheme, Metric metric, Routes routes, BufferModel buffers, ClassRule classes) {
  /** A network whose tables are all empty. */
  public static Plan unrouted(String scheme, Topology topology, BufferModel buffers) {
    int nodes = topology.nodeCount();
    Routes routes =
        new Routes(
            topology,
            IntStream.range(0, nodes).toArray(),
            Collections.nCopies(nodes, IntervalTable.EMPTY));
    return new Plan(scheme, Metric.HOPS, routes, buffers, new ClassRule.Single());
  }

  public Topology topology() {
    return routes.topology();
  }

  public Plan withClasses(BufferModel newBuffers, ClassRule newClasses) {
    return new Plan(scheme, metric, routes, newBuffers, newClasses);
  }

  /** The same tables, while just the links whose index is accepted are down. */
  public Plan withLinksDown(IntPredicate failed) {
    return new Plan(scheme, metric, routes.on(topology().withLinksDown(failed)), buffers, classes);
  }
}
