package frond.topologies.model;

import frond.topologies.support.BadInputException;
import java.util.stream.DoubleStream;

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

  /** What each channel weighs under this metric. Refuses delay where nothing gives one. */
  public double[] valuesOf(Topology topology) {
    if (this == DELAY && topology.linkCount() > 0 && !LinkProperties.hasDelays(topology)) {
      throw BadInputException.in(
          topology.name(), "`metric` delay needs link delays or node coordinates; it has neither");
    }
    return switch (this) {
      case HOPS -> DoubleStream.generate(() -> 1).limit(topology.channelCount()).toArray();
      case COST -> LinkProperties.weights(topology);
      case DELAY -> LinkProperties.delays(topology);
      case BANDWIDTH -> LinkProperties.bandwidthCosts(topology);
    };
  }
}
