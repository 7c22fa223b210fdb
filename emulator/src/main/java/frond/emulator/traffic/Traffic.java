package frond.emulator.traffic;

import frond.emulator.hardware.Dimensions;
import java.util.List;
import java.util.SplittableRandom;

/** The packets that a run offers to the network. */
public sealed interface Traffic permits SteadyTraffic, FlowTraffic {
  /** A number of packets that only the run's duration limits. */
  long ENDLESS = Long.MAX_VALUE;

  /** The most packets to inject, over all sources. */
  long packets();

  /** Fresh feeds for one run. Each draws on a generator of its own, split from this one. */
  List<Feed> feeds(Dimensions dimensions, SplittableRandom random);

  /** Poisson arrivals, each packet for any endpoint that its source can reach. */
  static SteadyTraffic uniform(double load, long packets) {
    return new SteadyTraffic(Patterns.uniform(), new Arrivals.Poisson(), load, packets);
  }

  static FlowTraffic flows(List<Flow> flows) {
    return new FlowTraffic(flows);
  }
}
