package frond.emulator.traffic;

import frond.topologies.model.Topology;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;

/** Who sends to whom. {@link Patterns} and {@link Permutations} hold the usual ones. */
@FunctionalInterface
public interface Pattern {
  /**
   * A node that sends.
   *
   * @param share its rate over the mean of all that send, where the pattern fixes their
   *     proportions; else each offers the same part of its own link
   * @param packets the most that it sends
   * @param destinations gives each packet's destination in turn
   */
  record Talker(
      int node, OptionalDouble share, long packets, ToIntFunction<RandomGenerator> destinations) {
    /** A node that sends at the common rate for as long as the run lasts. */
    public static Talker of(int node, ToIntFunction<RandomGenerator> destinations) {
      return new Talker(node, OptionalDouble.empty(), Traffic.ENDLESS, destinations);
    }
  }

  /** Fresh talkers for a run of this many packets. None sends to a node that it cannot reach. */
  List<Talker> talkers(Topology topology, long packets, RandomGenerator random);
}
