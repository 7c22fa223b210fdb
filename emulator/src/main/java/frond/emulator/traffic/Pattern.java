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
   * @param flowsPerPair how many flows share its packets for each destination
   * @param destinations gives each packet's destination in turn
   */
  record Talker(
      int node,
      OptionalDouble share,
      long packets,
      int flowsPerPair,
      ToIntFunction<RandomGenerator> destinations) {
    /**
     * The flows of each pair, where a node talks to many. With one, a hash would overload the same
     * few links for a whole run, which the many short connections of such traffic do not.
     */
    public static final int MANY_FLOWS = 16;

    /** A node that sends to many, at the common rate, for as long as the run lasts. */
    public static Talker of(int node, ToIntFunction<RandomGenerator> destinations) {
      return new Talker(node, OptionalDouble.empty(), Traffic.ENDLESS, MANY_FLOWS, destinations);
    }

    /** A node that sends one flow to one partner. */
    public static Talker to(int node, int partner, long packets) {
      return new Talker(node, OptionalDouble.empty(), packets, 1, any -> partner);
    }

    Talker withFlowsPerPair(int flows) {
      return new Talker(node, share, packets, flows, destinations);
    }
  }

  /** The same pattern, with each pair's packets shared among so many flows. */
  default Pattern withFlowsPerPair(int flows) {
    Traffic.checkFlowsPerPair(flows);
    return (topology, packets, random) ->
        talkers(topology, packets, random).stream()
            .map(talker -> talker.withFlowsPerPair(flows))
            .toList();
  }

  /** Fresh talkers for a run of this many packets. None sends to a node that it cannot reach. */
  List<Talker> talkers(Topology topology, long packets, RandomGenerator random);
}
