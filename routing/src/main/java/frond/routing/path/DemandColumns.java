package frond.routing.path;

import frond.topologies.model.Demands;
import frond.topologies.model.Demands.Demand;
import frond.topologies.model.Topology;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The traffic towards each destination: as demanded, or else one unit from every endpoint. */
public final class DemandColumns {
  private final Topology topology;
  private final @Nullable Map<Integer, List<Demand>> byDestination;

  public DemandColumns(Topology topology, @Nullable Demands demands) {
    this.topology = topology;
    byDestination =
        demands == null
            ? null
            : demands.pairs().stream().collect(Collectors.groupingBy(Demand::destination));
  }

  /** Writes what each node sends to the destination. */
  public void towards(int destination, double[] amountsOut) {
    if (byDestination == null) {
      for (int node = 0; node < amountsOut.length; node++) {
        amountsOut[node] = node != destination && topology.isEndpoint(node) ? 1 : 0;
      }
    } else {
      Arrays.fill(amountsOut, 0);
      for (Demand demand : byDestination.getOrDefault(destination, List.of())) {
        amountsOut[demand.source()] += demand.amount();
      }
    }
  }
}
