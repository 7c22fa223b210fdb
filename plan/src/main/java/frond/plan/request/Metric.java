package frond.plan.request;

import frond.topologies.model.LinkProperties;
import frond.topologies.model.Topology;

/** What makes a route short. */
public enum Metric {
  HOPS,
  COST,
  DELAY,
  BANDWIDTH;

  /** Cost where the network has link weights, else hops. */
  public static Metric defaultFor(Topology topology) {
    return LinkProperties.hasWeights(topology) ? COST : HOPS;
  }
}
