package frond.emulator.traffic;

import frond.emulator.hardware.Dimensions;
import frond.topologies.support.BadInputException;
import java.util.List;
import java.util.SplittableRandom;

/** The packets that a run offers to the network. */
public sealed interface Traffic permits SteadyTraffic, FlowTraffic, CollectiveTraffic {
  /** A number of packets that only the run's duration limits. */
  long ENDLESS = Long.MAX_VALUE;

  double MOST_LOAD = 1e6;

  /** The most packets to inject, over all sources. */
  long packets();

  /** Fresh generators for one run. Each draws on a generator of its own, split from this one. */
  List<Generator> generators(Dimensions dimensions, SplittableRandom random);

  static void checkLoad(double load) {
    if (!(load > 0 && load <= MOST_LOAD)) {
      throw new BadInputException("a load must be above 0 and at most 1,000,000, not " + load);
    }
  }

  static void checkPackets(long packets) {
    if (packets < 0) {
      throw new BadInputException("the number of packets must be 0 or more, not " + packets);
    }
  }

  static void checkFlowsPerPair(int flows) {
    if (flows < 1) {
      throw new BadInputException("a pair needs at least 1 flow, not " + flows);
    }
  }

  /** Poisson arrivals, each packet for any endpoint that its source can reach. */
  static SteadyTraffic uniform(double load, long packets) {
    return new SteadyTraffic(Patterns.uniform(), new Arrivals.Poisson(), load, packets);
  }

  static FlowTraffic flows(List<Flow> flows) {
    return new FlowTraffic(flows);
  }
}
