package frond.emulator.traffic;

import frond.emulator.hardware.Dimensions;
import frond.topologies.model.Topology;
import frond.topologies.support.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/**
 * One collective among all endpoints that have a peer, ranked in {@link RackOrder}.
 *
 * <p>A shift's step starts when all messages of the last have arrived, and an all-reduce's when the
 * rank's own last part and the one sent to it have. Messages are rounded up to whole packets of
 * mean size. A network that is in pieces is refused.
 *
 * @param bytes the size of each message of a shift, or of the vector of an all-reduce; without it,
 *     the messages share {@code packets} evenly, or have the usual size if that is endless
 * @param load the most that a rank sends in a packet time; by default it fills its fastest link
 * @param packets the most to inject
 */
public record CollectiveTraffic(
    Collective collective, OptionalLong bytes, int flowsPerPair, OptionalDouble load, long packets)
    implements Traffic {
  public CollectiveTraffic {
    if (bytes.orElse(1) < 1) {
      throw new BadInputException("a message has at least 1 byte");
    }
    Traffic.checkPackets(packets);
    Traffic.checkFlowsPerPair(flowsPerPair);
    load.ifPresent(Traffic::checkLoad);
  }

  /** The whole collective at full speed, with one flow for each pair. */
  public static CollectiveTraffic of(Collective collective, long bytes) {
    return new CollectiveTraffic(
        collective, OptionalLong.of(bytes), 1, OptionalDouble.empty(), ENDLESS);
  }

  /** The packets of one message. Bytes are rounded up to whole packets of mean size. */
  public long packetsOf(int rank, int step, int ranks, double meanBytes) {
    if (bytes.isEmpty() && packets != ENDLESS) {
      long messages = (long) ranks * collective.steps(ranks);
      boolean longer = (long) step * ranks + rank < packets % messages;
      return Math.max(1, packets / messages + (longer ? 1 : 0));
    }
    double inAStep = collective.bytesInAStep(bytes.orElse(collective.usualBytes()), ranks);
    return (long) Math.ceil(inAStep / meanBytes);
  }

  /** One generator for each rank, in their order, with nothing to send until it is given some. */
  @Override
  public List<Generator> generators(Dimensions dimensions, SplittableRandom random) {
    return Arrays.stream(ranks(dimensions.topology()))
        .mapToObj(node -> generator(node, dimensions, random.split()))
        .toList();
  }

  private Generator generator(int node, Dimensions dimensions, SplittableRandom random) {
    Generator generator =
        new Generator(
            Pattern.Talker.to(node, node, 0).withFlowsPerPair(flowsPerPair),
            Generator.Pace.even(dimensions, node, load, /* closedLoop= */ true),
            dimensions.hardware().packetSizes(),
            random);
    generator.startAt(0);
    return generator;
  }

  private static int[] ranks(Topology topology) {
    Peers peers = new Peers(topology);
    int[] ranks =
        Arrays.stream(RackOrder.of(topology))
            .filter(node -> peers.around(node).size() > 0)
            .toArray();
    if (ranks.length < 2) {
      throw BadInputException.in(topology.name(), "a collective needs two connected endpoints");
    }
    for (int node : ranks) {
      for (int at = 0; peers.around(node).size() != ranks.length - 1 && at < ranks.length; at++) {
        if (ranks[at] != node && !peers.connects(node, ranks[at])) {
          throw BadInputException.in(
              topology.name(),
              "a collective joins all endpoints, but " + peers.whyUnconnected(node, ranks[at]));
        }
      }
    }
    return ranks;
  }
}
